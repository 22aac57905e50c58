import type { WrittenRule } from "../context/rules.js";
import { code } from "../findings/spelling.js";
import { LIST, type Mistake, quotedMistake, REGEX, unquoted } from "./mistake.js";

/** `exists` says whether the project has a file of this very name. */
export function inPath(rule: WrittenRule, content: string, exists: (name: string) => boolean): Mistake | undefined {
  if (!rule.isNative && content.endsWith(":*")) {
    const meant = content.slice(0, -":*".length);
    return { why: "`:*` belongs in native Bash rules only", help: `write ${code(meant)}`, meant };
  }
  const mistake = quotedPath(content) ?? regexOrList(content, exists);
  return mistake && !exists(content.replace(/\/\*{0,2}$/, "")) ? { ...mistake, mayBeLiteral: true } : undefined;
}

function quotedPath(content: string): Mistake | undefined {
  const inner = unquoted(content);
  return inner === undefined ? undefined : quotedMistake(inner);
}

/** An anchor, or `.*` and `.+` beside an escaped dot. As a glob, `.*` is a dot and then any text. */
const REGEX_SYNTAX = /^\^|\.\w+\$$|\.\*\\\.|(?:^|\/)\.\+/;

function regexOrList(content: string, exists: (name: string) => boolean): Mistake | undefined {
  if (/^\[["']/.test(content) && /["']\]$/.test(content)) return LIST;
  if (REGEX_SYNTAX.test(content)) return REGEX;
  // What is escaped or in brackets is meant as it is.
  const bare = content.replaceAll(/\\.|\[[^[\]]*\]/g, "x");
  if (/\([^()|]*\|/.test(bare)) return REGEX;
  if (/\{[^{}|;]*[|;]/.test(bare)) {
    return { why: "commas part the choices in braces", help: "write `{a,b}` in a policy, or a rule for each" };
  }
  // A pattern such as `*;*` is about the names that hold that character.
  if (bare.split(/[|;]/).filter((part) => /[\p{L}\d]/u.test(part)).length > 1) return LIST;
  if (bare.includes("{")) return undefined;
  return /, ?(?:\*+[./]|\.[\w/]|~\/)/.test(bare) || isSpacedList(bare, exists) ? LIST : undefined;
}

const ENDS_PATTERN = /\.\w+\*?$|\/\*?$/;
const STARTS_PATTERN = /^(?:\*?\.\w|\/)/;

/** A name may hold spaces and commas, so it takes the end of one pattern beside the start of another, or the disk. */
function isSpacedList(content: string, exists: (name: string) => boolean): boolean {
  const parts = content.split(/[ ,]+/).filter((part) => part !== "and" && part !== "or");
  const isBreak = (right: string, at: number) => {
    const left = parts[at] ?? "";
    if (/^(?:\*\*|~|\.)\//.test(right) || /\/(?:\*\*)?$/.test(left)) return true;
    return ENDS_PATTERN.test(left) && STARTS_PATTERN.test(right);
  };
  return parts.length > 1 && (parts.slice(1).some(isBreak) || parts.every((part) => part !== "" && exists(part)));
}
