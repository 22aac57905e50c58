import { MAX_LINE_LENGTH } from "../limits.js";
import type { Line, Obstacle } from "./line.js";
import { readPlainLine } from "./plain.js";
import { suspicion } from "./suspicious.js";
import { readTree } from "./tree.js";

const TOO_LONG: Obstacle = { reason: `it is over ${MAX_LINE_LENGTH} characters long`, confined: false, absolute: true };

/** Reads a shell line as the client does. `home` is the value of `$HOME`. Never throws. */
export function readLine(text: string, home: string, cwd?: string): Line {
  if (text.length > MAX_LINE_LENGTH) return { ...readTree(text, { home, cwd }), obstacle: TOO_LONG };
  const suspect = suspicion(text);
  return (suspect === undefined ? readPlainLine(text) : undefined) ?? readTree(text, { home, cwd }, suspect);
}
