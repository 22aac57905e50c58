import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import type { Span } from "./ast.js";
import { CONTEXTUAL_KEYWORDS, EFFECTS, isName, KEYWORDS, SUBJECTS } from "./keywords.js";

const QUOTES = "\"'`\u2018\u2019\u201A\u201C\u201D\u201E";
const ODD_SPACES = "\u00A0\u00AD\u1680\u2000-\u200F\u2028-\u202F\u205F-\u2069\u3000";

const abstract = (name: string, categories: TokenType[] = []) => createToken({ name, pattern: Lexer.NA, categories });
const concrete = (name: string, pattern: RegExp | string) => createToken({ name, pattern, line_breaks: false });
const aside = (name: string, pattern: RegExp, group: string) =>
  createToken({ name, pattern, group, line_breaks: false });

/** Any run of other characters. The lexer then narrows it to a keyword or a name; what stays is `std/git`, `input.x` or a mistake. */
export const Word = concrete("Word", new RegExp(`(?:[^ \\t-\\r\uFEFF${ODD_SPACES}${QUOTES}#,=!<>[\\]{}]+|!)`));
export const NameWord = abstract("Name");
export const EffectWord = abstract("Effect");
export const SubjectWord = abstract("Subject");
export const BooleanWord = abstract("Boolean");
export const Quoted = createToken({ name: "String", pattern: matchString, line_breaks: false });
export const OpenList = concrete("OpenList", "[");
export const CloseList = concrete("CloseList", "]");
export const OpenBlock = concrete("OpenBlock", "{");
export const CloseBlock = concrete("CloseBlock", "}");
export const Comma = concrete("Comma", ",");
export const Equals = concrete("Equals", "=");
export const NotEquals = concrete("NotEquals", "!=");
export const Comparison = concrete("Comparison", /[<>]=?/);
export const OddSpace = aside("OddSpace", new RegExp(`[${ODD_SPACES}]+`), "strays");

export const LEXER_TOKENS = [
  aside("Space", /[ \t-\r\uFEFF]+/, Lexer.SKIPPED),
  aside("Comment", /#[^\r\n]*/, "comments"),
  aside("ForeignComment", /\/\/(?=[\s/]|$)[^\r\n]*|\/\*+\s[\s\S]*?(?:\*\/|$)/, "strays"),
  OddSpace,
  Quoted,
  OpenList,
  CloseList,
  OpenBlock,
  CloseBlock,
  Comma,
  Equals,
  NotEquals,
  Comparison,
  Word,
];

const keywordTypes = new Map([
  ...KEYWORDS.map((word) => [word, abstract(word, categoriesOf(word))] as const),
  ...CONTEXTUAL_KEYWORDS.map((word) => [word, abstract(word, [NameWord])] as const),
]);

export const PARSER_TOKENS = [
  ...LEXER_TOKENS,
  NameWord,
  EffectWord,
  SubjectWord,
  BooleanWord,
  ...keywordTypes.values(),
];

/** The token type of a word. */
export function word(text: string): TokenType {
  return keywordTypes.get(text) ?? (isName(text) ? NameWord : Word);
}

export function spanOf(token: IToken): Span {
  return { start: token.startOffset, end: token.startOffset + token.image.length };
}

function categoriesOf(keyword: string): TokenType[] {
  if (EFFECTS.some((effect) => effect === keyword)) return [EffectWord];
  if (SUBJECTS.some((subject) => subject === keyword)) return [SubjectWord];
  return keyword === "true" || keyword === "false" ? [BooleanWord] : [];
}

/** Takes a string to its closing quote or the end of its line, so that a wrong or missing quote spoils one token only. */
function matchString(source: string, start: number): [string] | null {
  const open = source.charAt(start);
  if (!QUOTES.includes(open)) return null;
  const closers = closersOf(open);
  let end = start + 1;
  for (let escaped = false; end < source.length && source[end] !== "\n" && source[end] !== "\r";) {
    const character = source.charAt(end++);
    if (!escaped && closers.includes(character)) break;
    escaped = !escaped && open === '"' && character === "\\";
  }
  return [source.slice(start, end)];
}

function closersOf(open: string): string {
  if ("\"'`".includes(open)) return open;
  return "\u2018\u2019\u201A".includes(open) ? "'\u2018\u2019" : '"\u201C\u201D';
}
