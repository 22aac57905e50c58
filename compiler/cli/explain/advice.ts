import type { Call, Rule } from "../../../runtime/call.js";
import type { Explanation } from "../../../runtime/engine.js";
import { compilePolicy } from "../../compile.js";
import { remediesFor, workspaceAt } from "../../remedies.js";
import type { Session } from "../session.js";
import { statementOf } from "./statement.js";

export interface Advice {
  readonly text: string;
  /** Statements to add to the policy, or without one, rules to add to the settings. */
  readonly additions: readonly string[];
}

/** What to change to get the other answer. */
export function advise(call: Call, explanation: Explanation, session: Session): Advice | undefined {
  const { rule } = explanation;
  if (explanation.step === "hook" && explanation.decision !== "allow" && !rule) return undefined;
  if (rule && rule.effect !== "allow") return { text: narrow(rule, session), additions: [] };
  const statements = remediesFor(call, explanation, workspaceAt(session.root), session.options.cwd);
  if (statements.length === 0) return undefined;
  if (session.compiled) return { text: "to allow it, add to the policy:", additions: statements };
  const natives = compilePolicy(statements.join("\n")).table?.rules.map(({ native }) => JSON.stringify(native)) ?? [];
  return natives.length > 0 ? { text: "to allow it, add to `permissions.allow`:", additions: natives } : undefined;
}

function narrow(rule: Rule, { compiled }: Session): string {
  const { effect, file } = rule;
  const lead = `no allow rule overrides ${effect === "ask" ? "an ask" : "a deny"} rule`;
  if (!compiled) return `${lead}: narrow or remove that one`;
  const standard = /^std\/(.*)\.perm$/.exec(file ?? "")?.[1];
  if (standard) return `${lead}: in place of \`use\`, copy what you need from \`permc std ${standard}\``;
  const hasExcept = statementOf(rule, compiled)?.statement.clauses.some(({ kind }) => kind === "except");
  return `${lead}: narrow its pattern, or ${hasExcept ? "add to its" : "give it an"} \`except\``;
}
