import type { Effect, Rule } from "../../../runtime/call.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import type { Fault } from "./shape.js";

type Cause = Pick<Fault, "cause" | "help">;

const MOST_NAMED = 5;

export function voidedFile({ cause, help }: Cause, rules: readonly Rule[]): Problem {
  const message = `${cause} makes the client ignore this whole file${lostDenyRules(rules)}`;
  return { severity: "error", code: "voided-file", message, help };
}

function lostDenyRules(rules: readonly Rule[]): string {
  const lost = rules.filter(({ effect }) => effect === "deny");
  if (lost.length === 0) return "";
  const named = lost.slice(0, MOST_NAMED).map(({ native }) => `\`${native}\``);
  const more = lost.length > MOST_NAMED ? ` and ${lost.length - MOST_NAMED} more` : "";
  return `, and with it the deny ${lost.length === 1 ? "rule" : "rules"} ${named.join(", ")}${more}`;
}

export function stopsClient({ cause, help }: Cause): Problem {
  return { severity: "error", code: "voided-file", message: `${cause} stops the client from starting`, help };
}

export function wrongManagedValue({ cause, help }: Cause): Problem {
  const message = `${cause} makes the client drop that setting, or turn it on if it is a restriction`;
  return { severity: "error", code: "invalid-setting", message, help };
}

export function malformedRule(effect: Effect, written: string, help: string): Problem {
  return {
    severity: effect === "allow" ? "warning" : "error",
    code: "malformed-rule",
    message: `the client skips the malformed ${effect} rule \`${written}\``,
    help,
  };
}

export function duplicateKey(key: string): Problem {
  const message = `the client ignores this \`${key}\`, since the key is written again further down`;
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
