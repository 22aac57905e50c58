import type { Effect, Subject } from "./ast.js";

export const EFFECTS: readonly Effect[] = ["allow", "ask", "deny"];

export const SUBJECTS: readonly Subject[] = [
  "bash",
  "powershell",
  "read",
  "edit",
  "fetch",
  "mcp",
  "agent",
  "skill",
  "tool",
  "native",
];

export const STATEMENT_KEYWORDS: readonly string[] = [
  ...EFFECTS,
  "let",
  "use",
  "waive",
  "mode",
  "directory",
  "runner",
  "disable",
  "set",
  "enforce",
  "target",
  "never",
  "test",
];

export const CLAUSE_KEYWORDS: readonly string[] = ["because", "with", "except", "when", "that", "waivable"];

export const WAIVER_KEYWORDS: readonly string[] = ["from", "until", "by"];

/** Words that mean something in one place and are ordinary names everywhere else. */
export const CONTEXTUAL_KEYWORDS: readonly string[] = [
  "runner",
  "target",
  "hook",
  "observe",
  "log",
  "input",
  "that",
  "waive",
  "waivable",
  ...WAIVER_KEYWORDS,
];

const OTHER_KEYWORDS = ["expect", "and", "in", "as", "all", "true", "false"];

/** The words that cannot be names. */
export const KEYWORDS: readonly string[] = [
  ...STATEMENT_KEYWORDS.filter((word) => !CONTEXTUAL_KEYWORDS.includes(word)),
  ...SUBJECTS,
  ...CLAUSE_KEYWORDS.filter((word) => !CONTEXTUAL_KEYWORDS.includes(word)),
  ...OTHER_KEYWORDS,
];

const ASCII_NAME = /^[A-Za-z][\w-]*$/;

export function isName(text: string): boolean {
  // Unicode classes are slow to compile, so only a word that needs them pays.
  const wellFormed = ASCII_NAME.test(text) || (!isPlainAscii(text) && /^\p{L}[\p{L}\p{M}\p{Nd}_-]*$/u.test(text));
  return wellFormed && !KEYWORDS.includes(text);
}

export function isPlainAscii(text: string): boolean {
  return !/[^ -~]/.test(text);
}
