import type { Source } from "../../runtime/core/index.js";
import type { Location } from "../diagnostics/diagnostic.js";
import { at, type Check, type Finding } from "./check.js";
import type { CheckContext } from "./context/context.js";
import type { WrittenKey } from "./context/documents.js";
import type { Layer } from "./context/layers.js";
import { code, place } from "./findings/spelling.js";

export const hooksDisabled: Check = {
  slug: "hooks-disabled",
  summary: "A settings source turns off the hook that enforces a policy.",
  run: (context) => context.layers.flatMap((layer) => [...inClaude(layer, context), ...inOtherTargets(layer, context)]),
};

const LAPSE = "so the rules that only it enforces lapse";

function inClaude(layer: Layer, context: CheckContext): Finding[] {
  const cause = switchAgainst(layer.source, context);
  const location = cause && hookLocation(layer, context);
  if (!location) return [];
  const message = `${code(cause.name)} (${place(cause.location, location)}) turns this hook off, ${LAPSE}`;
  const help = `remove that setting, or ${cause.source === "managed" ? "keep to rules that need no hook" : "build the policy into managed scope"}`;
  return [at(location, { severity: "warning", message, help })];
}

function inOtherTargets({ compiled }: Layer, { switches }: CheckContext): Finding[] {
  const location = compiled?.policy.hook?.location;
  if (!location) return [];
  return switches
    .filter(({ target }) => compiled.policy.targets.includes(target))
    .map(({ title, file, text }) => {
      const message = `${code(text)} (${file}) turns this hook off in ${title}, ${LAPSE}`;
      return at(location, { severity: "warning", message, help: "remove that setting" });
    });
}

/** Only managed settings can turn a managed hook off. */
function switchAgainst(source: Source, { keys, settings }: CheckContext): WrittenKey | undefined {
  const turnedOn = (name: "disableAllHooks" | "allowManagedHooksOnly") =>
    keys.find((key) => settings[name] && key.name === name && key.json?.value === true && !key.document.voided);
  const all = turnedOn("disableAllHooks");
  if (source === "managed") return all?.source === "managed" ? all : undefined;
  return all ?? turnedOn("allowManagedHooksOnly");
}

/** The `enforce hook` statement or, where the policy is not among the sources, the registration that its build wrote. */
export function hookLocation({ compiled, keys, source }: Layer, { layers }: CheckContext): Location | undefined {
  if (compiled) return compiled.policy.hook?.location;
  if (layers.some((layer) => layer.source === source && layer.compiled?.policy.hook)) return undefined;
  const registers = ({ name, json, document }: WrittenKey) =>
    name === "hooks" && json && document.text.text.slice(json.offset, json.offset + json.length).includes(".hook.cjs");
  return keys.find(registers)?.location;
}
