import { words } from "../../shell/commands/words.js";
import { isReservedVariable, isSafeVariable } from "../../shell/variables.js";

/** Lowercase names that programs or zsh act on. */
const ACTIVE =
  /_proxy$|^(?:npm|yarn|pnpm|pip|uv|cargo|bundle|git|ld|dyld)_|^(?:cd|f|man|module_|mail)?path$|^(?:argv|prompt|histchars|auto_resume)$/;

/** Words that scripts build their own uppercase names from. */
const NOUNS = new Set(
  words(`ARG ARGS BRANCH CHANGED CODE COMMIT COUNT CURRENT DATE DEST DIR DST END EXIT FILE FILES FLAG ID ITEM LAST LINE
  LIST LOG MESSAGE MSG NAME NEW NOW NUM OLD OUT OUTPUT PATTERN PKG RC REF REPLY RESULT SHA SRC START STATUS STEP TAG
  TARGET TARGETS TASK TEST TESTS TOTAL VALUE VAR VERSION`),
);

/**
 * Whether setting this variable can change only what the line itself expands. Any name may already be exported, so
 * uppercase ones, which programs read, pass only if they are plainly a script's own.
 */
export function isHarmlessVariable(name: string): boolean {
  if (name === name.toLowerCase()) return !ACTIVE.test(name);
  return /^[A-Z]\d?$/.test(name) || isSafeToExport(name) || name.split("_").every((word) => NOUNS.has(word));
}

export function isSafeToExport(name: string): boolean {
  return isSafeVariable(name) && !isReservedVariable(name);
}
