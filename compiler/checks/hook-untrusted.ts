import { getNodeValue } from "jsonc-parser";
import { hookVariablesIn } from "../policy/hook-variables.js";
import { at, type Check } from "./check.js";
import { code, place } from "./findings/spelling.js";
import { hookLocation } from "./hooks-disabled.js";

export const hookUntrusted: Check = {
  slug: "hook-untrusted",
  summary: "A settings file sets a variable that can turn off or replace the hook that enforces a policy.",
  run: (context) =>
    context.layers.flatMap((layer) => {
      const location = hookLocation(layer, context);
      if (!location) return [];
      // A user's own variables are like those of their shell, which no project's policy answers for.
      const causes = context.keys
        .filter(({ name, inPermissions, document }) => name === "env" && !inPermissions && !document.voided)
        .filter(({ source }) => source === "project" || source === "local" || source === layer.source)
        .flatMap((key) => hookVariablesIn(key.json && getNodeValue(key.json)).map((name) => ({ name, key })));
      const cause = causes.find(({ key }) => key.source === layer.source || key.source === "project") ?? causes[0];
      if (!cause) return [];
      const { name, key } = cause;
      return at(location, {
        severity: key.source === "local" && layer.source !== "local" ? "warning" : "error",
        message: `${code(`env.${name}`)} (${place(key.location, location)}) can turn this hook off or replace its program`,
        help: "remove that variable, and set it in the commands that need it",
      });
    }),
};
