import type { Shell } from "../../runtime/matcher.js";
import type { CommandPattern } from "./pattern.js";

/** Reads what stands between the parentheses of `Bash(…)` or `PowerShell(…)`. */
export function readCommandPattern(shell: Shell, written: string): CommandPattern {
  const content = shell === "Bash" ? written : written.toLowerCase();
  if (content.length > 2 && content.endsWith(":*")) {
    const prefix = content.slice(0, -2).replaceAll(/[ \t]+/g, " ");
    return { kind: "command", shell, form: "prefix", glob: { literals: [`${prefix} `, ""], optionalTail: true } };
  }
  const literals = splitAtStars(content.trim().replaceAll(/[ \t]+/g, " "));
  if (literals.length === 1) return { kind: "command", shell, form: "exact", glob: { literals: [content] } };
  const optionalTail = literals.length === 2 && literals[1] === "" && literals[0]?.endsWith(" ");
  return { kind: "command", shell, form: "wildcard", glob: optionalTail ? { literals, optionalTail } : { literals } };
}

function splitAtStars(pattern: string): string[] {
  const literals = [""];
  for (const [token] of pattern.matchAll(/\\[*\\]|\*|[^*\\]+|\\/g)) {
    if (token === "*") literals.push("");
    else literals[literals.length - 1] += /^\\./.test(token) ? token.slice(1) : token;
  }
  return literals;
}
