// The places where the parser, unbash, needs a guard or disagrees with bash.
import type { Redirection, Statement, Word } from "unbash";

/** Substitutions that nest deeper are not parsed. */
export const MAX_NESTING = 64;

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

/** Parsers disagree on control characters and on a word that is continued on the next line, and this one accepts `$[`. */
export function hasDisputedText(line: string): boolean {
  return /[^\t\n -~\xa0-\uffff]|\S\\\n|\$\[/.test(line) || line.endsWith("\\");
}

const SEMICOLON = /[ \t]*;(?![;&])/y;
const TWO_SEMICOLONS = /[ \t]*;[ \t]+;(?![;&])/y;

/** Before `done` or `fi`, the parser accepts a semicolon that ends no command, as in `make &; done`. */
export function precedesStraySemicolon({ end, background }: Statement, source: string): boolean {
  const stray = background ? SEMICOLON : TWO_SEMICOLONS;
  stray.lastIndex = end;
  return stray.test(source);
}
