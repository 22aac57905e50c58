/* Which saved approvals are worth keeping in a policy. Claude Code saves whatever was on screen, so most are not. */
import { nodeHost } from "../../../runtime/node.js";
import { containsSecret } from "../../../runtime/redact.js";
import type { Table } from "../../../runtime/table/format.js";
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { checkSettings } from "../../checks/index.js";
import { whyDead } from "../../checks/no-effect.js";
import { isNegation } from "../../targets/claude/lower/order.js";
import { isOneOff } from "../advice/one-off.js";
import { isSafeToOffer } from "../advice/safe.js";
import { coverageBy } from "./coverage.js";

/** Why an approval stays where it is, in the order of reporting. */
export const REASONS = {
  secret: "it holds what looks like a secret; remove it and replace the secret",
  "runs-anything": "it approves any code",
  risky: "it is not known to be safe, so write it into the policy yourself if you mean it",
  overruled: "the policy denies it or asks about it",
  conflict: "the policy would fail a test or a `never` with it, or would not compile",
  flawed: "`permc check` finds fault with it",
  narrowed: "a `!` rule in the same list may narrow it",
  personal: "it names a place on this machine; `--local` takes it",
  fragment: "it is a piece of a shell line, not a command",
  "one-off": "it fits one occasion",
  covered: "it is allowed already",
} as const;

export type Reason = keyof typeof REASONS;

export interface Audience {
  /** The rules that apply without the approvals. */
  readonly table: Table;
  readonly root: string;
  /** Other people use the policy too. */
  readonly isShared: boolean;
}

const REASONS_BY_CHECK = new Map<string, Reason>([
  ["secret-in-rule", "secret"],
  ["runs-anything", "runs-anything"],
  ["shell-fragment", "fragment"],
  ["compound-rule", "fragment"],
]);

const PERSONAL_PATH = /(?:^|[\s=])(?:~\/|\/\/?(?:home|Users|mnt|media|Volumes|root|[a-z])\/|[A-Za-z]:[\\/])/;
/** A named folder in a home, with nothing hidden on the way. */
const PERSONAL_FOLDER = /^(?:~|\/\/(?:home|Users)\/[^/]+)\/\w[^/]*(?:\/[^./][^/]*)*$/;

/** For each approval, why it should stay behind, or undefined. */
export function triage(approvals: readonly string[], { table, root, isShared }: Audience): (Reason | undefined)[] {
  const findings = findingsOn(approvals, root);
  const coverage = coverageBy(table, root);
  const hasNegation = approvals.some(isNegation);
  return approvals.map((native, at) => {
    const { tool = "", content = "" } = splitRule(native) ?? {};
    const [isCommand, isPath] = [/^(?:Bash|PowerShell)$/.test(tool), /^(?:Read|Edit)$/.test(tool)];
    if (holdsSecret(native)) return "secret";
    const finding = findings.get(at);
    if (finding) return finding;
    if (tool === "" || whyDead(native, { effect: "allow", scope: "local" })) return "flawed";
    if (hasNegation && isPath) return "narrowed";
    const covered = coverage(native);
    if (covered) return covered === "allow" ? "covered" : "overruled";
    if (isOneOff(native)) return "one-off";
    const isPersonal = isPath ? /^(?:\/\/(?!tmp\/)|~)/.test(content) : isCommand && PERSONAL_PATH.test(content);
    // Reading one's own folders concerns nobody else, so a personal policy takes it.
    if (isPersonal && tool === "Read" && PERSONAL_FOLDER.test(content)) return isShared ? "personal" : undefined;
    if (!isSafeToOffer(native)) return "risky";
    return isShared && isPersonal ? "personal" : undefined;
  });
}

/** A secret may show only once the rule's escapes are read. */
export function holdsSecret(native: string): boolean {
  return containsSecret(splitRule(native)?.content ?? native);
}

/** The approvals are checked by themselves, one a line, since a guard that stays behind will not hold them back. */
function findingsOn(approvals: readonly string[], root: string): Map<number, Reason> {
  const text = `{"permissions":{"allow":[\n${approvals.map((native) => JSON.stringify(native)).join(",\n")}\n]}}`;
  const findings = checkSettings(text, { file: "approvals", source: "local", root, host: nodeHost });
  const rank = (reason: Reason) => Object.keys(REASONS).indexOf(reason);
  const reasons = findings
    .filter(({ severity }) => severity !== "info")
    .map(({ line, code }) => [line - 2, REASONS_BY_CHECK.get(code) ?? "flawed"] as const);
  return new Map(reasons.sort(([, a], [, b]) => rank(b) - rank(a)));
}
