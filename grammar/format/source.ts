import type { SyntaxProblem, SyntaxTree } from "../ast.js";
import { LineIndex, type Position } from "../lines.js";
import { parse } from "../parse.js";

/** A policy fit to be formatted. The tree is wrapped so that prettier leaves its comments to our printer. */
export interface ParsedPolicy {
  readonly source: string;
  readonly tree: SyntaxTree;
}

/** The first problem of a policy that the formatter refuses. Prettier draws its code frame from `loc`. */
export class PolicySyntaxError extends SyntaxError {
  readonly problem: SyntaxProblem;
  readonly loc: { readonly start: Position; readonly end: Position };

  constructor(problem: SyntaxProblem, lines: LineIndex) {
    const start = lines.position(problem.start);
    super(`${problem.message} (${start.line}:${start.column})`);
    this.problem = problem;
    this.loc = { start, end: lines.position(problem.end) };
  }
}

export function parseOrThrow(source: string): ParsedPolicy {
  const { tree, problems } = parse(source);
  if (problems[0]) throw new PolicySyntaxError(problems[0], new LineIndex(source));
  return { source, tree };
}
