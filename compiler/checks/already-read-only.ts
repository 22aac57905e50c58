import { readsOnly } from "../../runtime/shell/allowance.js";
import { readLine } from "../../runtime/shell/syntax/read.js";
import { type Check, eachRule } from "./check.js";
import { code } from "./findings/spelling.js";
import { bashPattern, exampleCommand } from "./scene/examples.js";
import { PLACES } from "./scene/scene.js";

export const alreadyReadOnly: Check = {
  slug: "already-read-only",
  summary: "An allow rule names a command that the client approves without one.",
  run: eachRule((rule) => {
    const pattern = rule.effect === "allow" ? bashPattern(rule) : undefined;
    if (!pattern || !(pattern.form === "exact" || pattern.glob.optionalTail)) return undefined;
    const { text, plain, commands } = readLine(exampleCommand(pattern), PLACES.home);
    const [command] = commands;
    if (!plain || command?.text !== text || !readsOnly(command)) return undefined;
    return {
      severity: "info",
      message: `${code(text)} is read-only, so it needs no rule`,
      help: "the rule adds only the forms that are not read-only, and lines that the client finds complex",
    };
  }),
};
