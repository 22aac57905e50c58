import type { IToken } from "chevrotain";
import type { StringLiteral, SyntaxProblem } from "../ast.js";
import { isPlainAscii } from "../keywords.js";
import { escapeUnits, shown } from "../quote.js";
import { badEscape, lookAlikes, nestedChoice } from "../strings.js";
import { OddSpace, spanOf } from "../tokens.js";
import { problem } from "./problem.js";

const STRAIGHT_QUOTES = "use straight quotes, `\"` or `'`";

/** A file that was not UTF-8. Nothing else in it is worth reporting, and a rule with a lost letter would never match. */
export function encodingProblem(source: string): SyntaxProblem | undefined {
  const nul = source.indexOf("\0");
  const start = nul >= 0 ? nul : source.indexOf("\uFFFD");
  if (start < 0) return undefined;
  const message =
    nul >= 0 ? "the file holds NUL bytes, so it is UTF-16 or not text" : "the file holds bytes that are not UTF-8";
  return problem("bad-encoding", { start, end: start + 1 }, message, "save it as UTF-8");
}

export function strayProblem(token: IToken): SyntaxProblem {
  if (token.tokenType !== OddSpace) {
    return problem(
      "foreign-comment",
      spanOf(token),
      `${shown(token.image.slice(0, 2))} does not start a comment`,
      "start each line of a comment with `#`",
    );
  }
  const character = token.image.charAt(0);
  return problem(
    "invisible-character",
    spanOf(token),
    `${kindOf(character)} ${shown(character)} outside a string`,
    "replace it with an ordinary space, or delete it",
  );
}

function kindOf(character: string): string {
  if (/[\p{Pd}\u2212]/u.test(character)) return "typographic dash";
  return "\u00A0\u2007\u202F".includes(character) ? "non-breaking space" : "invisible character";
}

export function stringProblem(token: IToken): SyntaxProblem | undefined {
  const { image } = token;
  const open = image.charAt(0);
  if (open === "`") return problem("missing-quotes", spanOf(token), "backticks do not make a string", STRAIGHT_QUOTES);
  if (open !== '"' && open !== "'") return curlyQuote(token, 0);
  return isClosed(image) ? escapeProblem(token) : unclosedString(token);
}

/** For a string that is a pattern or a value, in which braces expand. */
export function patternProblem(literal: StringLiteral): SyntaxProblem | undefined {
  return lookAlikeProblem(literal) ?? nestingProblem(literal);
}

function lookAlikeProblem({ raw, start }: StringLiteral): SyntaxProblem | undefined {
  const [found] = isPlainAscii(raw) ? [] : raw.matchAll(lookAlikes());
  if (!found) return undefined;
  const { 0: character, index } = found;
  const escape = escapeUnits(character);
  return problem(
    "look-alike",
    { start: start + index, end: start + index + character.length },
    `${kindOf(character)} ${shown(character)} in a pattern`,
    `type it again with a plain space or \`-\`; if it is meant, write \`${escape}\` in double quotes`,
  );
}

function nestingProblem(literal: StringLiteral): SyntaxProblem | undefined {
  const span = nestedChoice(literal);
  if (!span) return undefined;
  const braces = literal.raw.slice(span.start - literal.start, span.end - literal.start);
  return problem(
    "nested-braces",
    span,
    `braces do not nest: ${shown(braces)}`,
    "use a list; for literal braces write `\\{` or a raw string, `'…'`",
  );
}

function isClosed(image: string): boolean {
  if (image.length < 2 || !image.endsWith(image.charAt(0))) return false;
  let backslashes = 0;
  while (image[image.length - 2 - backslashes] === "\\") backslashes++;
  return image.startsWith("'") || backslashes % 2 === 0;
}

function unclosedString(token: IToken): SyntaxProblem {
  const curly = token.image.search(token.image.startsWith("'") ? /[\u2018\u2019]/ : /[\u201C\u201D]/);
  if (curly >= 0) return curlyQuote(token, curly);
  const help = token.image.endsWith('\\"')
    ? '`\\"` is a quote inside the string; write `\\\\` for a backslash'
    : `close it with ${shown(token.image.charAt(0))} on the same line, or look for a missing quote before it`;
  return problem("unclosed-string", spanOf(token), `the string ${shown(token.image)} has no closing quote`, help);
}

function curlyQuote({ image, startOffset }: IToken, index: number): SyntaxProblem {
  const start = startOffset + index;
  return problem(
    "curly-quote",
    { start, end: start + 1 },
    `curly quote ${shown(image.charAt(index))} in place of a straight one`,
    STRAIGHT_QUOTES,
  );
}

function escapeProblem({ image, startOffset }: IToken): SyntaxProblem | undefined {
  const span = badEscape(image, startOffset);
  if (!span) return undefined;
  const escape = image.slice(span.start - startOffset, span.end - startOffset);
  const help = "write `\\\\` for a backslash, or use a raw string, `'…'`";
  return problem(
    "bad-escape",
    span,
    `unknown escape ${shown(escape)}`,
    escape === "\\u" ? `\`\\u\` takes four hex digits; ${help}` : help,
  );
}
