import { type Hover, MarkupKind } from "vscode-languageserver/node";
import type { Expectation, RuleStatement, Span, WaiveStatement } from "../../grammar/ast.js";
import { createEngine } from "../../runtime/node.js";
import { describeSelector, nameRule } from "../analysis/describe.js";
import { placesOf } from "../analysis/testing/verify.js";
import { isCompiled } from "../compile.js";
import type { Location } from "../diagnostics/diagnostic.js";
import { definitionOf, nameAt, touches } from "../editor/names.js";
import { wordAt } from "../editor/words.js";
import { printable } from "../text.js";
import { rangeOf } from "./positions.js";
import type { View } from "./workspace.js";

const MOST_LINES = 30;

export function hover(view: View, offset: number): Hover | undefined {
  const show = (span: Span, value: string | undefined) =>
    value === undefined
      ? undefined
      : { contents: { kind: MarkupKind.Markdown, value }, range: rangeOf(view.file.source, span) };
  const name = nameAt(view.file, offset);
  const definition = name && describeName(name.text, view);
  if (name && definition) return show(name, definition);
  const statement = view.file.tree.statements.find((it) => touches(it, offset));
  const word = statement?.kind === "rule" ? wordAt(statement, offset) : undefined;
  if (word) return show(word, word.meaning);
  if (statement?.kind === "waive") return show(statement, describeWaiver(statement, view));
  if (statement?.kind === "rule") return show(statement, describeRule(statement, view));
  if (statement?.kind === "use") return show(statement, policyBlock(view.file.uses.get(statement)?.source.text));
  const expectation = statement?.kind === "test" ? statement.expectations.find((it) => touches(it, offset)) : undefined;
  return expectation && show(expectation, describeExpectation(expectation, view));
}

function describeName(name: string, { file }: View): string | undefined {
  const definition = definitionOf(name, file);
  return policyBlock(definition?.file.source.text.slice(definition.statement.start, definition.statement.end));
}

function policyBlock(text: string | undefined): string | undefined {
  return (
    text &&
    block(
      text
        .trim()
        .replaceAll("\t", "  ")
        .split(/\r\n?|\n/),
      "perm",
    )
  );
}

function describeRule(statement: RuleStatement, view: View): string | undefined {
  const { lowering, policy } = view.analysis.compilation;
  if (!lowering || !policy) return undefined;
  const lowered = lowering.lowered.filter(({ rule }) => isAt(rule.statement, statement, view));
  const list = `\`permissions.${statement.effect.text}\``;
  if (lowered.length > 0) {
    const enforcer =
      policy.hook && !policy.hook.observe ? `**settings** (${list}) and by **the hook**` : `**settings** (${list})`;
    return `Enforced by ${enforcer}:\n${block(lowered.map(({ native }) => native))}`;
  }
  if (!policy.hook || !lowering.hookOnly.some((rule) => isAt(rule.statement, statement, view)))
    return "Adds nothing to the settings: it has an error, or repeats an earlier rule.";
  return policy.hook.observe
    ? "Has no native form here, and **the hook** only observes."
    : "Has no native form here. **The hook** enforces it, so it lapses where hooks are turned off.";
}

function describeWaiver(statement: WaiveStatement, view: View): string | undefined {
  const lifted = view.analysis.compilation.policy?.rules.filter(({ except }) =>
    except.some(({ waiver }) => waiver && isAt(waiver.statement, statement, view)),
  );
  if (!lifted?.length) return lifted && "Lifts no rule.";
  const lines = lifted.map((it) => `${it.effect} ${describeSelector(it)}  ${it.statement.file}:${it.statement.line}`);
  return `Takes its calls out of:\n${block(lines)}`;
}

function describeExpectation(written: Expectation, view: View): string | undefined {
  const { compilation } = view.analysis;
  if (!isCompiled(compilation)) return undefined;
  const expectation = compilation.policy.tests
    .flatMap((test) => test.expectations)
    .find((it) => isAt(it.location, written, view));
  if (!expectation) return undefined;
  const engine = createEngine(compilation.table, placesOf(compilation));
  const { decision, step, mode, reason, rule, parts } = engine.explain(expectation.call, {
    ...expectation,
    ...expectation.given,
  });
  const lines = [
    reason,
    ...(rule ? [`${nameRule(rule, compilation.table)}  ${rule.file}:${rule.line}`] : []),
    ...(parts.length > 1 ? parts.map((part) => `${part.text}: ${part.reason}`) : []),
  ];
  const verdict = decision === expectation.decision ? "as expected" : `not ${expectation.decision}`;
  return `**${decision}**, ${verdict}, at the ${step} step in ${mode} mode\n${block(lines)}`;
}

function isAt(location: Location, { start }: Span, { file }: View): boolean {
  return location.start === start && location.file === file.file;
}

/** The fence is longer than any run of backticks inside, so the policy's text cannot become Markdown. */
function block(lines: readonly string[], language = "text"): string {
  const more = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more`] : [];
  const text = [...lines.slice(0, MOST_LINES).map(printable), ...more].join("\n");
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}${language}\n${text}\n${fence}`;
}
