import type { Finding, FindingKind } from "../finding.js";

/** A finding about one command, with the `.perm` statement that would change it where there is one. */
export interface Verdict extends Finding {
  readonly remedy?: string;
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
export function stricter<First extends Verdict | undefined>(
  first: First,
  second: Verdict | undefined,
): First | Verdict {
  return second && (!first || STRICTNESS[second.kind] > STRICTNESS[first.kind]) ? second : first;
}

/** Whether it stands whatever the mode, a hook or the sandbox says. */
export function isFinal({ kind }: Finding): boolean {
  return STRICTNESS[kind] >= STRICTNESS.critical;
}

export function isApproval({ kind }: Finding): boolean {
  return STRICTNESS[kind] < STRICTNESS.unapproved;
}

export function unapproved(reason: string, remedy?: string): Verdict {
  return remedy === undefined ? { kind: "unapproved", reason } : { kind: "unapproved", reason, remedy };
}

/** A `.perm` statement that allows `pattern`. */
export function allowStatement(subject: "bash" | "read" | "edit", pattern: string): string {
  return `allow ${subject} ${JSON.stringify(pattern).replaceAll("{", "\\{")}`;
}
