import type { Effect, Rule } from "../../../../runtime/core/index.js";
import type { Problem } from "../../../diagnostics/diagnostic.js";
import type { Fault } from "./shape.js";

type Cause = Pick<Fault, "cause" | "help">;

const MAX_NAMED = 5;

export function voidedFile({ cause, help }: Cause, rules: readonly Rule[]): Problem {
  const message = `${cause} makes Claude Code ignore this whole file${lostDenyRules(rules)}`;
  return { severity: "error", code: "voided-file", message, help };
}

function lostDenyRules(rules: readonly Rule[]): string {
  const lost = rules.filter(({ effect }) => effect === "deny");
  if (lost.length === 0) return "";
  const named = lost.slice(0, MAX_NAMED).map(({ native }) => `\`${native}\``);
  const more = lost.length > MAX_NAMED ? ` and ${lost.length - MAX_NAMED} more` : "";
  return `, and with it the deny ${lost.length === 1 ? "rule" : "rules"} ${named.join(", ")}${more}`;
}

export function stopsStartup({ cause, help }: Cause): Problem {
  return { severity: "error", code: "voided-file", message: `${cause} stops Claude Code from starting`, help };
}

export function wrongManagedValue({ cause, help }: Cause): Problem {
  const message = `${cause} makes Claude Code drop that setting, or turn it on if it is a restriction`;
  return { severity: "error", code: "invalid-setting", message, help };
}

export function malformedRule(effect: Effect, written: string, help: string): Problem {
  return {
    severity: effect === "allow" ? "warning" : "error",
    code: "malformed-rule",
    message: `Claude Code skips the malformed ${effect} rule \`${written}\``,
    help,
  };
}

export function duplicateKey(key: string): Problem {
  const message = `Claude Code ignores this \`${key}\`, since the key is written again further down`;
  return { severity: "warning", code: "duplicate-key", message, help: "merge the two" };
}

export function unanchoredRule(native: string): Problem {
  return {
    severity: "warning",
    code: "unanchored-rule",
    message: `\`${native}\` matches nothing: in inline settings a single leading slash is not the project root`,
    help: "start the path with `//` and give it in full, or pass the rule in `allowedTools` or `disallowedTools`",
  };
}
