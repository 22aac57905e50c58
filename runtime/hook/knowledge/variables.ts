import { words } from "../../shell/commands/words.js";
import { isReservedVariable, isSafeVariable } from "../../shell/variables.js";

/** Lowercase names that programs or zsh act on. */
const ACTIVE =
  /_proxy$|^(?:npm|yarn|pnpm|pip|uv|cargo|bundle|git|ld|dyld)_|^(?:cd|f|man|module_|mail)?path$|^(?:argv|prompt|histchars|auto_resume)$/;

/** Words that scripts build their own uppercase names from. */
const NOUNS = new Set(
  words(`ACTUAL AFTER ALL ARG ATTEMPT AUTHOR BASE BEFORE BODY BRANCH BUILD CHANGED CMD CODE COMMIT CONTENT COUNT CURRENT
  DATE DAY DEST DIFF DIR DOC DONE DST DURATION ELAPSED END ENTRY ERROR EXIT EXPECTED EXT FAIL FAILED FAILURE FILE FIRST
  FLAG FOLDER FOUND HASH HEAD ID INPUT ITEM LABEL LAST LATEST LIMIT LINE LIST LOG MATCH MAX MESSAGE MIN MODE MODULE MSG
  MY NAME NEW NEXT NOW NUM OK OLD OUT OUTPUT PACKAGE PASSED PATTERN PKG PREV PROJECT QUERY RC REF REMOTE REPLY REPO RESULT
  RETRIES REV ROOT RUN SCRIPT SHA SIZE SOURCE SRC STAMP START STATUS STEP SUBJECT SUFFIX SUITE SUMMARY TAG TARGET TASK
  TEST TEXT TIME TIMESTAMP TITLE TODAY TOTAL TRIES TS VAL VALUE VAR VER VERSION WORD`),
);

/**
 * Whether setting this variable can change only what the line itself expands. Any name may already be exported, so
 * uppercase ones, which programs read, pass only if they are plainly a script's own.
 */
export function isHarmlessVariable(name: string): boolean {
  if (name === name.toLowerCase()) return !ACTIVE.test(name);
  return /^[A-Z]\d?$/.test(name) || isSafeToExport(name) || name.split("_").every(isNoun);
}

function isNoun(word: string): boolean {
  return NOUNS.has(word) || NOUNS.has(word.replace(/[S\d]$/, ""));
}

export function isSafeToExport(name: string): boolean {
  return isSafeVariable(name) && !isReservedVariable(name);
}
