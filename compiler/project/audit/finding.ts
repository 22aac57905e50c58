import type { Call, Decision } from "../../../runtime/call.js";
import type { Effect } from "../../../runtime/core/index.js";
import { describeExample } from "../../analysis/describe.js";
import type { Example } from "../../analysis/examples.js";
import { placeOf } from "../../text.js";

/** What each kind of finding says. These words are permc's own: text from a repository goes in other fields. */
const MESSAGES = {
  unreadable: "This repository could not be audited",
  "voided-file": "Claude Code ignores the whole of this file, so it is void",
  "hook-disabled": "The hook is switched off",
  "hook-missing": "The baseline needs the hook, and none enforces it here",
  "hook-untrusted": "The hook is not as this version of permc writes it, so its rules do not count",
  "not-denied": "The baseline denies what this repository does not",
  "not-asked": "The baseline has an ask rule that this repository lacks",
  "never-violated": "A never of the baseline does not hold",
  unproved: "A part of the baseline could not be proved",
  "weaker-setting": "A setting is weaker than the baseline's",
  drift: "The built files have drifted from the policy",
  "broken-policy": "The policy does not compile",
  "unguarded-agent": "This coding agent is configured but unguarded",
  "expired-waiver": "A waiver has expired",
  "missing-package": "The policy uses a package that is not installed, so its last build stands in for it",
  "approving-hook": "Another hook is able to approve what the baseline stops",
  "approving-definition": "A subagent or a subfolder's skill may approve what the baseline stops",
} as const;

export type Code = keyof typeof MESSAGES;

/** They are worth an auditor's look, but do not make a repository fall short. */
const WARNINGS: readonly Code[] = ["missing-package", "approving-hook", "approving-definition", "expired-waiver"];

/** A call, and what the repository does with it. */
export interface Evidence {
  /** As an `expect` spells it. */
  readonly text: string;
  readonly call: Call;
  readonly decision?: Effect | undefined;
  /** The repository's rule that decides, with its place. */
  readonly rule?: string | undefined;
}

export interface Finding {
  readonly code: Code;
  readonly severity: "error" | "warning";
  readonly message: string;
  /** The rule, setting or file that it is about. */
  readonly subject: string;
  readonly details: readonly string[];
  readonly example?: Evidence | undefined;
}

export function finding(code: Code, subject: string, details: readonly string[] = [], example?: Evidence): Finding {
  const severity = WARNINGS.includes(code) ? "warning" : "error";
  return { code, severity, message: MESSAGES[code], subject, details, example };
}

export function evidenceOf(example: Example, decision?: Decision): Evidence {
  const rule = decision?.rule && `${decision.rule.effect} ${decision.rule.native} at ${placeOf(decision.rule)}`;
  return { text: describeExample(example), call: example.call, decision: decision?.decision, rule };
}

/** Causes come before their effects. */
export function inReadingOrder(findings: readonly Finding[]): Finding[] {
  const codes = Object.keys(MESSAGES);
  return findings.toSorted((a, b) => codes.indexOf(a.code) - codes.indexOf(b.code));
}
