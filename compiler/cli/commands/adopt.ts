import type { Command } from "commander";
import { redactSecrets } from "../../../runtime/redact.js";
import { projectRootOf } from "../../project-root.js";
import { type Adoption, LOCAL_POLICY, planAdopt } from "../../project/adoption/adopt.js";
import { Refusal } from "../../project/adoption/outcome.js";
import { REASONS } from "../../project/adoption/triage.js";
import { writeFiles } from "../../project/build/write-files.js";
import { plural, printable } from "../../text.js";
import { describeWriting, filesOf, refuse, showRule } from "../adoption/print.js";
import { nearestProject } from "../check/targets.js";
import { action, examples } from "../command.js";
import { colors, EXIT, print, printJson, UsageError } from "../output.js";
import { displayPath, findPolicy } from "../policy-file.js";

interface Flags {
  readonly local?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

export function register(program: Command): void {
  program
    .command("adopt")
    .summary('move "don\'t ask again" approvals into the policy')
    .description(
      'Move "don\'t ask again" approvals from settings.local.json into the policy, and build. ' +
        "An approval stays where it is if it is risky, fits only one occasion, or is allowed already.",
    )
    .option("--local", `move them to your own ${LOCAL_POLICY}, and not to the team's policy`)
    .option("--dry-run", "show what would move, and write nothing")
    .option("--json", "report as JSON")
    .addHelpText("after", examples("permc adopt --dry-run", "permc adopt --local"))
    .action(action(run));
}

function run({ local = false, dryRun = false, json }: Flags): number {
  const adoption = planAdopt(findRoot(local), !local);
  if (adoption instanceof Refusal) return refuse(adoption, "adopt", json);
  const { proposal, policy, moved } = adoption;
  if (proposal && !dryRun) writeFiles(proposal.changes, proposal.basis);
  if (json) {
    const left = adoption.left.map(({ rule, reason }) => ({ rule: withoutSecret(rule, reason), reason }));
    const files = proposal ? filesOf(proposal) : [];
    printJson({ ok: true, written: files.length > 0 && !dryRun, files, policy: displayPath(policy), moved, left });
  } else print([...describeLeft(adoption), ...describeMoved(adoption, local, dryRun)].join("\n"));
  return EXIT.success;
}

function findRoot(isLocal: boolean): string {
  const policy = findPolicy();
  const root = policy && projectRootOf(policy);
  if (root) return root;
  if (!isLocal) throw new UsageError("there is no policy here or above", "run `permc init` first, or add `--local`");
  return nearestProject();
}

function describeLeft({ left }: Adoption): string[] {
  const groups = Object.entries(REASONS).flatMap(([slug, why]) => {
    const rules = left.filter(({ reason }) => reason === slug);
    const lines = rules.map(({ rule, reason }) => `    ${showRule(withoutSecret(rule, reason))}`);
    return rules.length > 0 ? [`  ${colors.yellow(slug)}: ${why}`, ...lines] : [];
  });
  const heading = `Left ${plural(left.length, "approval")} in settings.local.json:`;
  return left.length > 0 ? [colors.bold(heading), ...groups, ""] : [];
}

function describeMoved({ proposal, policy, moved, statements }: Adoption, isLocal: boolean, isDry: boolean): string[] {
  if (!proposal) return ["There is no approval to move."];
  const audience = isLocal ? "for you alone (keep it and its table out of git)" : "for everyone who uses it";
  const what = `${plural(moved.length, "approval")} to ${printable(displayPath(policy))}, ${audience}:`;
  return [
    colors.bold(`${isDry ? "Would move" : "Moved"} ${what}`),
    ...statements.split("\n").map((line) => line && `  ${printable(line)}`),
    describeWriting(proposal, !isDry),
  ];
}

/** A secret may show only once the rule's escapes are read, and then all of the pattern goes. */
function withoutSecret(rule: string, reason: string): string {
  const redacted = redactSecrets(rule);
  return reason === "secret" && redacted === rule ? rule.replace(/\(.*/s, "(…)") : redacted;
}
