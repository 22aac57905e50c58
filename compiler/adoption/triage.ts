/* Which saved approvals are worth keeping in a policy. The client saves whatever was on screen, so most are not. */
import { containsSecret } from "../../runtime/redact.js";
import type { Table } from "../../runtime/table/format.js";
import { checkSettings } from "../checks/index.js";
import { isRisky } from "../checks/tables/risks.js";
import { isNegation } from "../lower/order.js";
import { whyDead } from "../native/import/dead.js";
import { splitRule } from "../native/rule-text.js";
import { coverageBy } from "./coverage.js";

/** Why an approval stays where it is, in the order of reporting. */
export const REASONS = {
  secret: "it holds what looks like a secret; remove it and replace the secret",
  "runs-anything": "it approves any code",
  risky: "it can destroy, deploy or send out data, so write it into the policy yourself if you mean it",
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

/** The client's line markers, quotes, substitutions, URLs, scratch files, and ids such as ports, commits or pods. */
const OF_ONE_OCCASION =
  /^__NEW_LINE|["'`$\\]|:\/\/|\/(?:tmp|var\/folders)\/|(?<![\w.-])(?:\d{3,}|(?=[a-f]*\d)[\da-f]{7,})\b|-(?=[a-f]*\d)[\da-f]{8,}-/;
/** In a command with no star: an operand that names one file or package, or a program whose every use is its own. */
const ON_ONE_THING = [
  /\s[^\s-]\S*\.[a-z]\w{0,4}(?:\s|$)/,
  /^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|brew) (?:install|i|add|remove|uninstall) (?:-\S+ )*[^\s-]/,
  /^(?:rm|mv|cp|mkdir|touch|chmod|kill|cd|echo|cat|ls|export|sudo|curl)\s/,
];
const MOST_WORDS = 6;
const LONGEST = 120;
const PERSONAL_PATH = /(?:^|[\s=])(?:~\/|\/\/?(?:home|Users|mnt|media|Volumes|root|[a-z])\/|[A-Za-z]:[\\/])/;

/** For each approval, why it should stay behind, or undefined. */
export function triage(approvals: readonly string[], { table, root, isShared }: Audience): (Reason | undefined)[] {
  const findings = findingsOn(approvals, root);
  const coverage = coverageBy(table, root);
  const hasNegation = approvals.some(isNegation);
  return approvals.map((native, at) => {
    const { tool = "", content = "" } = splitRule(native) ?? {};
    const [isCommand, isPath] = [/^(?:Bash|PowerShell)$/.test(tool), /^(?:Read|Edit)$/.test(tool)];
    if (containsSecret(content)) return "secret";
    const finding = findings.get(at);
    if (finding) return finding;
    if (tool === "" || whyDead(native, { effect: "allow", scope: "local" })) return "flawed";
    if (hasNegation && isPath) return "narrowed";
    const covered = coverage(native);
    if (covered) return covered === "allow" ? "covered" : "overruled";
    if (isRisky(native)) return "risky";
    if (isCommand ? isOneOff(content) : isPath && /^\/\/(?:private\/)?(?:tmp|var)\/[^*]/.test(content))
      return "one-off";
    const isPersonal = isPath ? /^(?:\/\/(?!tmp\/)|~)/.test(content) : isCommand && PERSONAL_PATH.test(content);
    return isShared && isPersonal ? "personal" : undefined;
  });
}

function isOneOff(command: string): boolean {
  if (command.length > LONGEST || OF_ONE_OCCASION.test(command) || command.split(" ").length > MOST_WORDS) return true;
  return !command.endsWith("*") && ON_ONE_THING.some((pattern) => pattern.test(command));
}

/** The approvals are checked by themselves, one a line, since a guard that stays behind will not hold them back. */
function findingsOn(approvals: readonly string[], root: string): Map<number, Reason> {
  const text = `{"permissions":{"allow":[\n${approvals.map((native) => JSON.stringify(native)).join(",\n")}\n]}}`;
  const findings = checkSettings(text, { file: "approvals", source: "local", root });
  const rank = (reason: Reason) => Object.keys(REASONS).indexOf(reason);
  const reasons = findings
    .filter(({ severity }) => severity !== "info")
    .map(({ line, code }) => [line - 2, REASONS_BY_CHECK.get(code) ?? "flawed"] as const);
  return new Map(reasons.sort(([, a], [, b]) => rank(b) - rank(a)));
}
