import type { Span, SyntaxProblem } from "../ast.js";

export type SyntaxCode =
  | "bad-encoding"
  | "bad-escape"
  | "bad-name"
  | "curly-quote"
  | "empty-list"
  | "foreign-comment"
  | "invisible-character"
  | "json-policy"
  | "keyword-as-name"
  | "look-alike"
  | "missing-comma"
  | "missing-quotes"
  | "native-syntax"
  | "nested-braces"
  | "repeated-clause"
  | "too-many-errors"
  | "unclosed-block"
  | "unclosed-list"
  | "unclosed-string"
  | "unexpected-token"
  | "unknown-keyword"
  | "unknown-subject";

export function problem(code: SyntaxCode, { start, end }: Span, message: string, help: string): SyntaxProblem {
  return { code, message, help, start, end };
}
