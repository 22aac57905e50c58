import type { Rule } from "./call.js";

/** What a tool's own checks make of a call, strictest first. The six steps turn it into a decision. */
export type FindingKind =
  /** Denied in every mode. */
  | "denied"
  /** Asks in every mode and past a hook's allow: an ask rule, for one. */
  | "confirm"
  /** A critical removal: as `confirm`, but in `auto` the classifier answers. */
  | "critical"
  /** A protected path: asks past allow rules and a hook's allow, but not in `bypassPermissions`. */
  | "protected"
  /** Plan mode holds it back, past whole-tool allow rules and a hook's allow. */
  | "planned"
  /** Nothing approves it so far; a hook, `bypassPermissions` or a whole-tool allow rule still can. */
  | "unapproved"
  /** Approved by an allow rule. */
  | "allowed"
  /** Approved by the mode, with no rule. */
  | "built-in"
  /** Approved by the sandbox, even past a whole-tool ask rule. */
  | "sandboxed";

export interface Finding {
  readonly kind: FindingKind;
  /** One lowercase clause for a person, with any input in backticks. */
  readonly reason: string;
  readonly rule?: Rule;
  /** On an unapproved finding: the allow rule `Tool` approves it, but `Tool(*)` does not. */
  readonly needsBareRule?: true;
}

/** What was found for one command of a shell line. `start` and `end` are offsets in the line. */
export interface Part extends Finding {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** For an unapproved part, a `.perm` statement that would approve it, where one can. */
  readonly remedy?: string;
}

export function ruleFinding(rule: Rule): Finding {
  const kind = rule.effect === "deny" ? "denied" : rule.effect === "ask" ? "confirm" : "allowed";
  return { kind, rule, reason: rule.reason ?? `matches the ${rule.effect} rule \`${rule.native}\`` };
}
