import type { Call } from "../../../runtime/call.js";
import type { Rule } from "../../../runtime/core/index.js";
import type { Explanation } from "../../../runtime/engine.js";
import { nodeHost, nodeWorkspace } from "../../../runtime/node.js";
import { compilePolicy } from "../../compile.js";
import { statementOf } from "../../editor/statement.js";
import { filesFrom } from "../../policy/load.js";
import { isSafeStatement, remediesFor } from "../../project/advice/remedies.js";
import type { Session } from "../session.js";

export interface Advice {
  readonly text: string;
  /** Statements to add to the policy, or without one, rules to add to the settings. */
  readonly additions: readonly string[];
}

/** permc spells out only the rules that it knows to be safe. For any other, it says which kind of rule is missing. */
function describeUnsafe(statements: readonly string[]): string {
  const kinds = [...new Set(statements.map((it) => `an \`${it.split(" ", 2).join(" ")}\` rule`))].join(" and ");
  return `permc knows no safe rule for this; if you trust it, write ${kinds} for just this call`;
}

/** What to change to get the other answer. */
export function advise(call: Call, explanation: Explanation, session: Session): Advice | undefined {
  const { rule } = explanation;
  if (explanation.step === "hook" && explanation.decision !== "allow" && !rule) return undefined;
  if (rule && rule.effect !== "allow") return waive(rule, session) ?? { text: narrow(rule, session), additions: [] };
  const { engine, options, compiled, root } = session;
  const approves = (it: Call) => engine.decide(it, options).decision === "allow";
  const hookApproves = compiled?.policy.hook?.observe === false ? approves : undefined;
  const statements = remediesFor(call, explanation, nodeWorkspace({ cwd: root }), options.cwd, hookApproves);
  if (statements.length === 0) return undefined;
  if (!statements.every(isSafeStatement)) return { text: describeUnsafe(statements), additions: [] };
  if (session.compiled) return { text: "to allow it, add to the policy:", additions: statements };
  const natives =
    compilePolicy(statements.join("\n"), { host: nodeHost }).table?.rules.map(({ native }) => JSON.stringify(native)) ??
    [];
  return natives.length > 0 ? { text: "to allow it, add to `permissions.allow`:", additions: natives } : undefined;
}

/** A rule of another file cannot be edited, but the policy may have the right to waive it. */
function waive(rule: Rule, { compiled }: Session): Advice | undefined {
  const found = statementOf(rule, compiled)?.statement;
  const uses = [...(compiled?.files.at(-1)?.uses ?? [])].filter(([, used]) =>
    [...filesFrom(used)].some(({ name }) => name === rule.file),
  );
  if (!found || uses.length === 0) return undefined;
  const isMarked = found.clauses.some(({ kind }) => kind === "waivable");
  const keeper = isMarked ? undefined : uses.find(([, used]) => !used.isStd)?.[0].source.text;
  if (keeper)
    return { text: `this rule is not \`waivable\`, so only the owner of \`${keeper}\` can lift it`, additions: [] };
  const additions = uses.map(([{ source }]) => {
    const from = source.kind === "name" ? source.text : source.raw;
    return `waive ${found.target.subject.text} "PATTERN" from ${from} because "REASON"`;
  });
  return { text: "no allow rule overrides this one, but a waiver takes calls out of it:", additions };
}

function narrow(rule: Rule, { compiled }: Session): string {
  const { effect } = rule;
  const lead = `no allow rule overrides ${effect === "ask" ? "an ask" : "a deny"} rule`;
  if (!compiled) return `${lead}: narrow or remove that one`;
  const hasExcept = statementOf(rule, compiled)?.statement.clauses.some(({ kind }) => kind === "except");
  return `${lead}: narrow its pattern, or ${hasExcept ? "add to its" : "give it an"} \`except\``;
}
