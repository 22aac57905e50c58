export type Severity = "error" | "warning" | "info";

/** A place in a file. Lines and columns count from 1; `start` and `end` are UTF-16 offsets into the text. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly start: number;
  readonly end: number;
}

/** Replaces a range of the diagnostic's file. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

/** What went wrong, apart from where. */
export interface Problem {
  readonly severity: Severity;
  readonly code: string;
  /** One lowercase line, with the input in backticks. */
  readonly message: string;
  /** What to do about it. */
  readonly help?: string;
}

export interface Diagnostic extends Problem, Location {
  /** Present only where applying it unseen is safe. */
  readonly fix?: Fix;
}

export function startOfFile(file: string): Location {
  return { file, line: 1, column: 1, start: 0, end: 0 };
}

export function hasErrors(diagnostics: readonly Problem[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}
