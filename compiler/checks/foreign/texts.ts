// Foreign syntax in names and in the values of conditions, where only `*` is special.
import type { Condition } from "../../policy/policy.js";
import { code } from "../findings/spelling.js";
import { LIST, type Mistake, quotedMistake, REGEX, unquoted } from "./mistake.js";

/** The names of fields that hold search patterns, prose, lists or secrets, in which any character may be meant. */
const FREE_TEXT =
  /pattern|regex|grep|query|search|filter|expr|match|command|prompt|description|message|content|(?<!con)text|body|string|source|sql|key|token|secret|passw|^-\w$/i;

/** `env.$CI`, as a shell would spell the variable. */
export function inField({ field, name: [name = ""] = [] }: Condition): Mistake | undefined {
  if (field !== "env" || !name.startsWith("$")) return undefined;
  return { why: "`$` is no part of a variable's name", help: `write ${code(`env.${name.slice(1)}`)}` };
}

/** A value that is matched as text with stars. */
export function inText({ field, name = [] }: Condition, value: string): Mistake | undefined {
  if (field === "branch") return inBranch(value);
  if (field === "mode" || field === "target" || name.some((it) => FREE_TEXT.test(it))) return undefined;
  const mistake = inWords(value);
  return mistake && { ...mistake, mayBeLiteral: true };
}

/** The name of a subagent or a skill. */
export function inName(name: string): Mistake | undefined {
  const inner = unquoted(name);
  return inner === undefined ? inWords(name.replaceAll(/,(?! )/g, ", ")) : quotedMistake(inner);
}

/** A comma without a space is left alone, since options and variables often hold such lists. */
function inWords(value: string): Mistake | undefined {
  if (/^\^[\w(]/.test(value) && /(?:\$|\.\*)$/.test(value)) return REGEX;
  const parts = value.replace(/^[({](.*)[)}]$/s, "$1").split(/ ?\|\|? ?|, /);
  return parts.length > 1 && parts.every((part) => /^[\w./*-]+$/.test(part) && /\w/.test(part)) ? LIST : undefined;
}

/** Git refuses some of these characters in a branch's name, and people avoid the others. */
function inBranch(value: string): Mistake | undefined {
  const inner = unquoted(value);
  if (inner !== undefined) return { ...quotedMistake(inner), mayBeLiteral: true };
  if (value.startsWith("!")) return { why: "`!` does not negate a value", help: "write `!=`", mayBeLiteral: true };
  if (/[\^?[\\]|(?:^|\/)\./.test(value)) return REGEX;
  if (/[ ,|;]/.test(value)) return value.includes(" ") ? LIST : { ...LIST, mayBeLiteral: true };
  if (/\$$|[-_]\.[*+]/.test(value)) return { ...REGEX, mayBeLiteral: true };
  if (!/[:~]|\.\.|\/$/.test(value)) return undefined;
  return { why: "git allows no such name for a branch", help: "write the name alone, with `*` for any text" };
}
