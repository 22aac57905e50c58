import type { SyntaxProblem, SyntaxTree } from "./ast.js";
import { lex } from "./lexer.js";
import { PolicyParser } from "./parser/policy.js";
import { MAX_PROBLEMS } from "./parser/recovery.js";
import { encodingProblem, strayProblem } from "./problems/lexical.js";
import { problem } from "./problems/problem.js";

let parser: PolicyParser | undefined;

/** Never throws. With problems, the tree holds only the statements that parsed whole. */
export function parse(source: string): { tree: SyntaxTree; problems: SyntaxProblem[] } {
  const empty: SyntaxTree = { kind: "policy", statements: [], comments: [], start: 0, end: source.length };
  const unreadable = encodingProblem(source);
  if (unreadable) return { tree: empty, problems: [unreadable] };

  const { tokens, comments, strays } = lex(source);
  parser ??= new PolicyParser();
  const { statements, problems } = parser.read(source, tokens);
  const all = [...problems, ...strays.slice(0, MAX_PROBLEMS + 1).map(strayProblem)];
  return { tree: { ...empty, statements, comments }, problems: capped(all.toSorted((a, b) => a.start - b.start)) };
}

function capped(problems: SyntaxProblem[]): SyntaxProblem[] {
  const next = problems[MAX_PROBLEMS];
  if (!next) return problems;
  const last = problem(
    "too-many-errors",
    next,
    `stopped after ${MAX_PROBLEMS} syntax errors`,
    "fix those above, then run again",
  );
  return [...problems.slice(0, MAX_PROBLEMS), last];
}
