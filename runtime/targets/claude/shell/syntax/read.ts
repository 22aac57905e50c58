import { MAX_LINE_LENGTH } from "../limits.js";
import type { Line, Objection } from "./line.js";
import { readPlainLine } from "./plain.js";
import { suspicion } from "./suspicious.js";
import { readTree } from "./tree.js";

const TOO_LONG: Objection = {
  reason: `it is over ${MAX_LINE_LENGTH} characters long`,
  sandboxApproves: false,
  rejectsExactRule: true,
};

/** Reads a shell line as Claude Code does. `home` is the value of `$HOME`. Never throws. */
export function readLine(text: string, home: string, cwd?: string): Line {
  if (text.length > MAX_LINE_LENGTH) return { ...readTree(text, { home, cwd }), cannotApprove: TOO_LONG };
  const suspect = suspicion(text);
  return (suspect === undefined ? readPlainLine(text) : undefined) ?? readTree(text, { home, cwd }, suspect);
}
