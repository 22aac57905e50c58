import type * as ast from "../../grammar/ast.js";
import { ACTIVITIES, type Activity } from "../../runtime/core/index.js";
import type { Location, Problem } from "../diagnostics/diagnostic.js";
import { resolveCondition } from "./conditions.js";
import type { ResolveContext } from "./context.js";
import type { Located, PolicyRule, Selector } from "./policy.js";
import { problems } from "./problems.js";
import { resolvePatterns, resolveTarget } from "./selectors.js";

type Clauses = Pick<PolicyRule, "with" | "except" | "when" | "that" | "waivable" | "reason">;

/** A word of `with` may come first or later, and last or not. */
const RULES_PER_WORD = 4;

export function resolveRule(written: ast.RuleStatement, context: ResolveContext): PolicyRule[] {
  const rule = withTrailingClause(written, context);
  const selectors = resolveTarget(rule.target, context);
  const clauses = resolveClauses(rule, context);
  const statement = context.file.source.locate(rule);
  charge(selectors, clauses, statement, context);
  return selectors.map((selector) => ({
    ...selector,
    ...clauses,
    except: qualify(clauses.except, rule.target, selector),
    effect: rule.effect.text,
    statement,
  }));
}

/** In `deny mcp "db" waivable`, the last word is the clause, unless a `let` makes it the server's tools. */
function withTrailingClause(rule: ast.RuleStatement, { expander, file }: ResolveContext): ast.RuleStatement {
  const { tools, ...target } = rule.target;
  if (tools?.kind !== "name" || tools.text !== "waivable" || expander.isDefined(tools.text, file)) return rule;
  return { ...rule, target, clauses: [{ kind: "waivable", start: tools.start, end: tools.end }, ...rule.clauses] };
}

/** Every value of a clause counts as a rule of its own, for every pattern. */
function charge(
  selectors: readonly Selector[],
  clauses: Clauses,
  statement: Location,
  { budget }: ResolveContext,
): void {
  const words = clauses.with.flat();
  const values = [
    ...clauses.except.map(({ value }) => value),
    ...clauses.when.flatMap(({ name = [], values: some }) => some.map((value) => name.join(".") + value)),
  ];
  for (const { pattern = "" } of selectors) {
    const spend = (text: string, copies = 1) => budget.spendRule(pattern + text, statement, clauses.reason, copies);
    if (words.length + values.length === 0) spend("");
    for (const word of words) spend(word, RULES_PER_WORD);
    for (const value of values) spend(value);
  }
}

function resolveClauses(rule: ast.RuleStatement, context: ResolveContext): Clauses {
  const words: string[][] = [];
  let clauses: Clauses = { with: words, except: [], when: [] };
  const seen = new Set<string>();
  for (const clause of rule.clauses) {
    const misfit =
      seen.has(clause.kind) && clause.kind !== "with" ? problems.repeatedClause(clause.kind) : findMisfit(clause, rule);
    seen.add(clause.kind);
    if (misfit) context.reporter.report(misfit, context.file.source.locate(clause));
    else if (clause.kind === "because") clauses = { ...clauses, reason: clause.text.text };
    else if (clause.kind === "when")
      clauses = { ...clauses, when: clause.conditions.flatMap((it) => resolveCondition(it, rule, context) ?? []) };
    else if (clause.kind === "waivable") clauses = { ...clauses, waivable: true };
    else if (clause.kind === "that") clauses = { ...clauses, that: resolveActivities(clause.value, context) };
    else if (clause.kind === "with") words.push(resolveWords(clause.value, context));
    else clauses = { ...clauses, except: resolvePatterns(rule.target.subject.text, clause.value, context) };
  }
  return clauses;
}

function findMisfit({ kind }: ast.Clause, { effect, target }: ast.RuleStatement): Problem | undefined {
  if (kind === "because") return undefined;
  if (target.subject.text === "native") return problems.clauseOnNative(kind);
  if (kind === "that" && target.subject.text !== "bash") return problems.misplacedThat();
  if (kind === "waivable" && effect.text === "allow") return problems.waivableAllow();
  return kind === "with" && target.subject.text !== "bash" ? problems.misplacedWith() : undefined;
}

/** The words of a `that` are the language's own, and never `let` names. */
export function resolveActivities(value: ast.Value, { file, reporter }: ResolveContext): Activity[] {
  return (value.kind === "list" ? value.items : [value]).flatMap((item) => {
    const activity = ACTIVITIES.find((it) => it === item.text);
    if (!activity) reporter.report(problems.unknownActivity(item.text), file.source.locate(item));
    return activity ?? [];
  });
}

function resolveWords(value: ast.Value, { expander, file, reporter }: ResolveContext): string[] {
  return expander.expand(value, file, "argument").map(({ value: word, location }) => {
    if (!/^\S+$/.test(word)) reporter.report(problems.notOneWord(word), location);
    return word;
  });
}

/** The exceptions of `mcp all` are servers; those of any other `mcp` rule are tools of its server. */
export function qualify(
  except: readonly Located<string>[],
  target: ast.Target,
  { subject, pattern }: Selector,
): readonly Located<string>[] {
  if (subject !== "mcp") return except;
  const server = target.value.kind === "all" ? "*" : pattern?.split("__")[1];
  return except.map(({ value, location }) => ({
    value: pattern ? `mcp__${server}__${value}` : `mcp__${value}__*`,
    location,
  }));
}
