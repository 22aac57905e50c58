import { parse, type ParsedScript, type Redirection, type Word } from "unbash";
import { MAX_NESTING, MAX_PARSED_LENGTH } from "../limits.js";

/**
 * Parses a line and hands the tree to `use`. Gives undefined if the line is too long or nests too deeply.
 * Words are parsed lazily, so the tree is only safe inside `use`. Check `errors` on every script, since those
 * of a substitution do not reach the root.
 */
export function withParsed<Result>(text: string, use: (script: ParsedScript) => Result): Result | undefined {
  if (text.length > MAX_PARSED_LENGTH || nestsTooDeeply(text)) return undefined;
  try {
    return use(parse(text));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** A quick count, blind to quotes. The parser reads a substitution again for each one around it. */
export function nestsTooDeeply(text: string): boolean {
  if (text.length < 2 * MAX_NESTING) return false;
  let depth = 0;
  for (const [token] of text.matchAll(/\$[({]|[)}]/g)) {
    depth = token.length === 2 ? depth + 1 : Math.max(depth - 1, 0);
    if (depth > MAX_NESTING) return true;
  }
  return false;
}

/** In `<2>&1` the parser finds a file named 2. Bash finds the next redirect's descriptor, and so no target. */
export function lacksTarget(node: Redirection, source: string): boolean {
  if (node.type === "HereDoc" || !node.target) return node.type !== "HereDoc";
  const descriptor = node.operator.endsWith("&") ? /^\{\w+\}$/ : /^(?:\d+|\{\w+\})$/;
  return descriptor.test(node.target.text) && /[<>]/.test(source.charAt(node.end));
}

const OPENING = /(?:[ \t]|\\\n)*\(/y;

/** The parser drops a parenthesis after a command's name, where it looked for a function's. */
export function precedesParenthesis(name: Word, source: string): boolean {
  OPENING.lastIndex = name.end;
  return OPENING.test(source);
}
