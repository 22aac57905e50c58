import { type IToken, Lexer } from "chevrotain";
import type { Comment } from "./ast.js";
import { LEXER_TOKENS, spanOf, Word, word } from "./tokens.js";

export interface Lexed {
  readonly tokens: IToken[];
  readonly comments: Comment[];
  /** Odd spaces and other languages' comments: mistakes that the parser can read past. */
  readonly strays: IToken[];
}

let lexer: Lexer | undefined;

/** Never fails: every character belongs to some token. */
export function lex(source: string): Lexed {
  // Safe mode skips an analysis of the patterns that costs more at start-up than it saves on a dozen token types.
  lexer ??= new Lexer(LEXER_TOKENS, { positionTracking: "onlyOffset", safeMode: true, skipValidations: true });
  const { tokens, groups } = lexer.tokenize(source);
  for (const token of tokens) if (token.tokenType === Word) narrow(token);
  const comments = (groups["comments"] ?? []).map((token) => ({ text: token.image, ...spanOf(token) }));
  return { tokens, comments, strays: groups["strays"] ?? [] };
}

function narrow(token: IToken): void {
  token.tokenType = word(token.image);
  token.tokenTypeIdx = token.tokenType.tokenTypeIdx ?? token.tokenTypeIdx;
}
