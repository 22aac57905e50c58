import type { Effect, Rule } from "../../core/index.js";

/** The result of a tool's own checks, strictest first. The six steps in `steps.ts` turn it into a decision. */
export type FindingKind =
  /** Denied in every mode. */
  | "denied"
  /** Asks in every mode and past a hook's allow: an ask rule, for one. */
  | "confirm"
  /** A critical removal: as `confirm`, but in `auto` the classifier answers. */
  | "critical"
  /** A protected path: asks past allow rules and a hook's allow, but not in `bypassPermissions`. */
  | "protected"
  /** Plan mode asks, despite whole-tool allow rules and a hook's allow. */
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
  /** For an unapproved command, a `.perm` statement that would approve it, where one can. */
  readonly remedy?: string;
  /** Present if no allow rule matched a command: the text that one would have to match. */
  readonly unmatched?: string;
}

/** What was found for one command of a shell line. `start` and `end` are offsets in the line. */
export interface Part extends Finding {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The effect of a finding alone, before the mode and the hooks are applied. */
export function effectOf(kind: FindingKind): Effect {
  if (kind === "denied") return "deny";
  return kind === "allowed" || kind === "built-in" || kind === "sandboxed" ? "allow" : "ask";
}

export function ruleFinding(rule: Rule): Finding {
  const kind = rule.effect === "deny" ? "denied" : rule.effect === "ask" ? "confirm" : "allowed";
  return { kind, rule, reason: rule.reason ?? `matches the ${rule.effect} rule \`${rule.native}\`` };
}

/** A piece of the line for a message, cut short. */
export function quote(text: string): string {
  const line = text.slice(0, 60).split("\n", 1)[0] ?? "";
  return `\`${line}${line.length < text.length ? "…" : ""}\``;
}

const STRICTNESS: Readonly<Record<FindingKind, number>> = {
  denied: 8,
  confirm: 7,
  critical: 6,
  protected: 5,
  planned: 4,
  unapproved: 3,
  allowed: 2,
  "built-in": 1,
  sandboxed: 0,
};

/** The first wins a tie. */
export function stricter<First extends Finding | undefined>(
  first: First,
  second: Finding | undefined,
): First | Finding {
  return second && (!first || STRICTNESS[second.kind] > STRICTNESS[first.kind]) ? second : first;
}

/** Whether the finding holds whatever the mode, a hook or the sandbox says. */
export function isFinal({ kind }: Finding): boolean {
  return STRICTNESS[kind] >= STRICTNESS.critical;
}

export function isApproval({ kind }: Finding): boolean {
  return STRICTNESS[kind] < STRICTNESS.unapproved;
}

export function unapproved(reason: string, remedy?: string): Finding {
  return remedy === undefined ? { kind: "unapproved", reason } : { kind: "unapproved", reason, remedy };
}

/** A `.perm` statement that allows `pattern`. */
export function allowStatement(subject: "read" | "edit", pattern: string): string {
  return `allow ${subject} ${JSON.stringify(pattern).replaceAll("{", "\\{")}`;
}
