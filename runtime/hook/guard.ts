import type { Rule } from "../call.js";
import type { Finding } from "../finding.js";
import { quote } from "../shell/syntax/reading.js";
import type { Case } from "./case.js";
import { hasWanted } from "./command/any-order.js";
import { type Certainty, MAYBE, NO, YES } from "./command/clauses.js";
import { isExcepted } from "./command/exceptions.js";
import { filesOf, type NamedFile } from "./command/files.js";
import type { Invocation } from "./command/invocation.js";
import { spellingsOf } from "./command/spellings.js";
import { fileStops, hasPathRules } from "./file-guard.js";
import { Budget } from "./line/budget.js";
import { fillHoles } from "./line/holes.js";
import type { Reading, Run, Span } from "./line/reading.js";
import type { Key } from "./rules.js";

/** A finding at a place in the line. `reason` is the hook's own account, without the rule's `because`. */
export interface Remarked extends Finding {
  readonly span: Span;
}

/** Everything in a line that a deny or ask rule stops, or that cannot be known. */
export function guardLine(reading: Reading, line: Span, it: Case): Remarked[] {
  const stops: Remarked[] = [];
  const budget = new Budget();
  const guardsFiles = hasPathRules(it);
  const guardFile = (named: NamedFile, cwd: string, span: Span) => {
    for (const { rule, file, certain } of fileStops(named, cwd, it, budget.spend)) {
      stops.push(stop(rule, certain, `${named.writes ? "writing" : "reading"} ${show(file)}`, span));
    }
  };
  const isDone = budget.within(() => {
    for (const run of reading.runs) stops.push(...commandStops(run, it));
    if (!guardsFiles) return;
    for (const { invocation, cwd, span } of reading.runs)
      for (const file of filesOf(invocation)) guardFile(file, cwd, span);
    for (const { file, use, cwd, span } of reading.touches) {
      if (use !== "look") guardFile({ file, writes: use === "write", assumed: false, descends: true }, cwd, span);
    }
  });
  const doubts = isDone
    ? reading.doubts
    : [...reading.doubts, { reason: "the line names too many files to check", span: line }];
  return [...stops, ...doubts.map((doubt): Remarked => ({ ...doubt, kind: "confirm" }))];
}

function commandStops({ invocation, cwd, span }: Run, it: Case): Remarked[] {
  const { home, root } = it.context.workspace;
  const effects = (["deny", "ask"] as const).filter((effect) => it.rules.has(effect, "Bash"));
  const spellings = effects.length > 0 ? spellingsOf(invocation, { cwd, root, home }) : [];
  const keys = spellings.map((text): Key => ["Bash", text]);
  return effects.flatMap((effect) => {
    const sure = new Set(it.rules.matching(effect, keys, it));
    const all = new Set([...sure, ...spellings.flatMap((text) => it.rules.possible(effect, text, it))]);
    return [...all].flatMap((hookRule) => {
      const { rule, with: lists = [], except = [] } = hookRule;
      const certainty: Certainty = Math.min(
        sure.has(hookRule) ? YES : MAYBE,
        hasWanted(invocation, hookRule, home),
        YES - isExcepted(invocation, except),
      );
      const clause = lists.map((words) => ` with ${words.map(quote).join(" or ")}`).join(" and");
      return certainty === NO ? [] : [stop(rule, certainty === YES, showCommand(invocation), span, clause)];
    });
  });
}

function stop(rule: Rule, certain: boolean, subject: string, span: Span, clause = ""): Remarked {
  const named = `the ${rule.effect} rule \`${rule.native}\`${clause}`;
  if (!certain)
    return { kind: "confirm", rule, span, reason: `${subject} is not fully known, and could match ${named}` };
  return { kind: rule.effect === "deny" ? "denied" : "confirm", rule, span, reason: `${subject} matches ${named}` };
}

export function showCommand({ words }: Invocation): string {
  return show(words.map(({ text }) => text).join(" "));
}

function show(text: string): string {
  return quote(fillHoles(text, "…").replaceAll("\uffff", "…"));
}
