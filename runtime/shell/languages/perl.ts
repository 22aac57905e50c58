// Reads a Perl program. One that only substitutes plain text does what `sed` does, and any other is code.
import { readCode } from "./code.js";
import type { LanguageReader } from "./language.js";

/** `s/a/b/` with flags that evaluate nothing, after escapes have been taken out. */
const SUBSTITUTION = /\s*s([/|#!,])((?:(?!\1)[^])*)\1((?:(?!\1)[^])*)\1[gimsx]*\s*(?:;|$)/gy;

/** What Perl evaluates inside one: an array, a block in a pattern, a subscript, any variable but a group. */
const EVALUATED = /@|[?*]\{|\$(?!(?:\d+(?!\d)|\{\d\}|[&)|])(?![[{]|->)|$)/;

export const readPerl: LanguageReader = (program) => {
  // `\c` takes the next character even if that is a backslash.
  const bare = program.replaceAll(/\\[^c]/g, "_").trimEnd();
  const parts = [...bare.matchAll(SUBSTITUTION)];
  const isPlain =
    !bare.includes("\\") &&
    parts.map(([whole]) => whole).join("") === bare &&
    parts.every(([, , pattern = "", text = ""]) => !EVALUATED.test(pattern) && !EVALUATED.test(text));
  return isPlain ? {} : readCode(program);
};
