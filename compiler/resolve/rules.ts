import type * as ast from "../../grammar/ast.js";
import type { Condition } from "../../runtime/hook/program.js";
import type { Location, Problem } from "../diagnostics/diagnostic.js";
import type { Located, PolicyRule, Selector } from "../policy.js";
import { problems } from "./problems.js";
import { resolvePatterns, resolveTarget } from "./selectors.js";
import type { Surroundings } from "./surroundings.js";

type Clauses = Pick<PolicyRule, "with" | "except" | "when" | "reason">;

/** A word of `with` may come first or later, and last or not. */
const RULES_PER_WORD = 4;

export function resolveRule(rule: ast.RuleStatement, around: Surroundings): PolicyRule[] {
  const selectors = resolveTarget(rule.target, around);
  const clauses = resolveClauses(rule, around);
  const statement = around.file.source.locate(rule);
  charge(selectors, clauses, statement, around);
  return selectors.map((selector) => ({
    ...selector,
    ...clauses,
    except: selector.subject === "mcp" ? qualify(clauses.except, rule.target, selector.pattern) : clauses.except,
    effect: rule.effect.text,
    statement,
  }));
}

/** Every value of a clause counts as a rule of its own, for every pattern. */
function charge(selectors: readonly Selector[], clauses: Clauses, statement: Location, { budget }: Surroundings): void {
  const words = clauses.with.flat();
  const values = [
    ...clauses.except.map(({ value }) => value),
    ...clauses.when.flatMap(({ input = "", values: some }) => some.map((value) => input + value)),
  ];
  for (const { pattern = "" } of selectors) {
    const spend = (text: string, copies = 1) => budget.spendRule(pattern + text, statement, clauses.reason, copies);
    if (words.length + values.length === 0) spend("");
    for (const word of words) spend(word, RULES_PER_WORD);
    for (const value of values) spend(value);
  }
}

function resolveClauses(rule: ast.RuleStatement, around: Surroundings): Clauses {
  const words: string[][] = [];
  let clauses: Clauses = { with: words, except: [], when: [] };
  const seen = new Set<string>();
  for (const clause of rule.clauses) {
    const misfit =
      seen.has(clause.kind) && clause.kind !== "with" ? problems.repeatedClause(clause.kind) : findMisfit(clause, rule);
    seen.add(clause.kind);
    if (misfit) around.reporter.report(misfit, around.file.source.locate(clause));
    else if (clause.kind === "because") clauses = { ...clauses, reason: clause.text.text };
    else if (clause.kind === "when")
      clauses = { ...clauses, when: clause.conditions.map((it) => resolveCondition(it, around)) };
    else if (clause.kind === "with") words.push(resolveWords(clause.value, around));
    else clauses = { ...clauses, except: resolvePatterns(rule.target.subject.text, clause.value, around) };
  }
  return clauses;
}

function findMisfit({ kind }: ast.Clause, { effect, target }: ast.RuleStatement): Problem | undefined {
  if (kind === "because") return undefined;
  if (target.subject.text === "native") return problems.clauseOnNative(kind);
  return kind === "with" && (target.subject.text !== "bash" || effect.text === "allow")
    ? problems.misplacedWith()
    : undefined;
}

function resolveWords(value: ast.Value, { expander, file, reporter }: Surroundings): string[] {
  return expander.expand(value, file).map(({ value: word, location }) => {
    if (!/^\S+$/.test(word)) reporter.report(problems.notOneWord(word), location);
    return word;
  });
}

function resolveCondition(
  { field, operator, value }: ast.Condition,
  { expander, file, reporter }: Surroundings,
): Condition {
  const input = field.text === "agent" ? undefined : field.text.replace(/^input\./, "");
  if (!/^(?:agent|input\.[^.]+)$/.test(field.text))
    reporter.report(problems.unknownField(field.text), file.source.locate(field));
  const values = value.kind === "boolean" ? [String(value.value)] : expander.expand(value, file).map((it) => it.value);
  return { input, negated: operator === "!=", values };
}

/** The exceptions of `mcp all` are servers; those of any other `mcp` rule are tools of its server. */
function qualify(
  except: readonly Located<string>[],
  target: ast.Target,
  pattern: string | undefined,
): Located<string>[] {
  const server = target.value.kind === "all" ? "*" : pattern?.split("__")[1];
  return except.map(({ value, location }) => ({
    value: pattern ? `mcp__${server}__${value}` : `mcp__${value}__*`,
    location,
  }));
}
