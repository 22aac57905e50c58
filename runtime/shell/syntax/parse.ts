import { parse, type ParsedScript } from "unbash";
import { MAX_PARSED_LENGTH } from "../limits.js";

/**
 * Parses a line and hands the tree to `use`. Gives undefined if the line is too long or nests deeply enough to overflow
 * the stack. Words are parsed lazily, so the tree is only safe inside `use`. Check `errors` on every script, since those
 * of a substitution do not reach the root.
 */
export function withParsed<Result>(text: string, use: (script: ParsedScript) => Result): Result | undefined {
  if (text.length > MAX_PARSED_LENGTH) return undefined;
  try {
    return use(parse(text));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
