import type { RuleStatement } from "../../grammar/ast.js";
import type { Rule } from "../../runtime/core/index.js";
import type { Compiled } from "../compile.js";

/** The statement that a rule comes from, and the text of its file. */
export function statementOf(
  rule: Rule,
  compiled: Compiled | undefined,
): { statement: RuleStatement; text: string } | undefined {
  const file = compiled?.files.find(({ name }) => name === rule.file);
  const statement = file?.tree.statements.find((it) => it.kind === "rule" && file.source.locate(it).line === rule.line);
  return file && statement?.kind === "rule" ? { statement, text: file.source.text } : undefined;
}
