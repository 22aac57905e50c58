import type { Diagnostic, Fix, Location, Severity } from "../diagnostics/diagnostic.js";
import type { CheckContext } from "./context/context.js";
import type { WrittenRule } from "./context/rules.js";
import { Secrecy } from "./findings/secrecy.js";

/** A diagnostic before it has its check's slug. */
export type Finding = Omit<Diagnostic, "code">;

export interface Check {
  /** Names the check in diagnostics, in `permc-ignore` and in the docs. */
  readonly slug: string;
  /** One sentence on what it finds. */
  readonly summary: string;
  /** What it finds is a rule that does not work at all, about which the other checks then keep quiet. */
  readonly isConclusive?: true;
  run(context: CheckContext): readonly Finding[];
}

/** What is wrong with a rule or a key, apart from where it stands. */
export interface Fault {
  readonly severity: Severity;
  readonly message: string;
  readonly help: string;
  readonly fix?: Fix;
}

export function at(location: Location, { fix, ...fault }: Fault): Finding {
  return { ...fault, ...location, ...(fix && { fix }) };
}

type Judge = (rule: WrittenRule, context: CheckContext) => Fault | undefined;

/** Runs a check that looks at the user's own rules one at a time. */
export function eachRule(judge: Judge): Check["run"] {
  return (context) => judgeAll(context.ownRules, judge, context);
}

/** Runs a check of how a pattern is spelled, which looks at the values of conditions too. */
export function eachPattern(judge: Judge): Check["run"] {
  return (context) => judgeAll(context.ownPatterns, judge, context);
}

function judgeAll(rules: readonly WrittenRule[], judge: Judge, context: CheckContext): Finding[] {
  return rules.flatMap((rule) => {
    const fault = judge(rule, context);
    return fault ? [at(rule.location, fault)] : [];
  });
}

/** A guard that does nothing lets calls through, while an allow rule that does nothing only costs a prompt. */
export function deadSeverity({ effect }: WrittenRule): Severity {
  return effect === "allow" ? "warning" : "error";
}

/** A check whose findings come from reading a settings file. */
export function whileReading(slug: string, summary: string): Check {
  const run = ({ readingFaults, documents }: CheckContext) => {
    const secrecy = new Secrecy(documents.map(({ text }) => text));
    return readingFaults.filter(({ code }) => code === slug).map((fault) => secrecy.censor(fault));
  };
  return { slug, summary, run };
}
