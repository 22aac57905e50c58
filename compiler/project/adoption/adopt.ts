import { join } from "node:path";
import { formatPolicySync } from "../../../grammar/format/format.js";
import type { Rule } from "../../../runtime/core/index.js";
import { createEngine, nodeHost } from "../../../runtime/node.js";
import { callOf } from "../../calls.js";
import { type Compiled, isCompiled } from "../../compile.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import { DEFAULT_POLICY } from "../../project-root.js";
import type { SourceText } from "../../source-text.js";
import { settingsPath } from "../../targets/claude/places.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { readSettingsFile, type SettingsFile } from "../../targets/claude/settings/file.js";
import { type ActivityRule, writeActivityRule } from "../advice/commands.js";
import { saferRuleFor } from "../advice/safe.js";
import { readPreviousTable } from "../build/previous.js";
import { SettingsDocument } from "../build/settings-document.js";
import { tablePath } from "../build/target.js";
import type { FileChange } from "../build/write-files.js";
import { spell, type Spelling } from "../import/spelling.js";
import { writeStatements } from "../import/statements.js";
import { acceptable, draft } from "../draft.js";
import { extended, planExtension } from "./extend.js";
import { type Proposal, readIfPresent, Refusal } from "./outcome.js";
import { type Reason, triage } from "./triage.js";

export const LOCAL_POLICY = ".claude/policy.local.perm";

export interface Adoption {
  readonly policy: string;
  readonly moved: readonly string[];
  /** The text that the policy gains. */
  readonly statements: string;
  /** They stay in the local settings. */
  readonly left: readonly { readonly rule: string; readonly reason: Reason }[];
  /** Absent if nothing moves. */
  readonly proposal?: Proposal;
}

/** An approval, spelled as it is or held to what its command plainly does. */
type Candidate = (Spelling | ActivityRule) & { readonly native: string };

const HEADING = "# Approvals moved here by `permc adopt`.\n";

/** Works out which approvals move to the team's policy, or to the personal one. It reads files and writes none. */
export function planAdopt(root: string, isShared: boolean): Adoption | Refusal {
  const policy = readIfPresent(join(root, isShared ? DEFAULT_POLICY : LOCAL_POLICY));
  const saved = readIfPresent(settingsPath("local", root, nodeHost));
  const local = readSettingsFile(saved.text, { file: saved.file, source: "local" });
  const obstacles = local.diagnostics.filter(({ code }) => code === "voided-file" || code === "duplicate-key");
  if (obstacles.length > 0) return new Refusal(obstacles, [saved]);
  const before = draft(policy.text, policy.file);
  if (!isCompiled(before.compilation) || hasErrors(before.diagnostics)) return Refusal.ofDraft(before);

  const approvals = approvalsIn(local, root);
  const reasons = triage(approvals, { table: standingRules(before.compilation, local), root, isShared });
  const risky = approvals.filter((_, at) => reasons[at] === "risky");
  const safe = approvals.filter((_, at) => reasons[at] === undefined);
  const candidates = [...spelled(safe), ...heldToActivities(risky, before.compilation)];
  const draftWith = (rules: readonly Candidate[]) => draft(extended(policy.text, HEADING + write(rules)), policy.file);
  const accepted = acceptable(candidates, draftWith);
  const moved = new Set(accepted.map(({ native }) => native));
  const left = approvals.flatMap((rule, at) => (moved.has(rule) ? [] : [{ rule, reason: reasons[at] ?? "conflict" }]));
  const adoption = { policy: policy.file, moved: [...moved], statements: write(accepted), left };
  if (moved.size === 0) return adoption;
  const proposal = propose(policy, adoption.statements, saved, moved, isShared);
  return proposal instanceof Refusal ? proposal : { ...adoption, proposal };
}

function spelled(natives: readonly string[]): Candidate[] {
  return [...spell(natives, { effect: "allow", scope: "local" })].map(([native, it]) => ({ ...it, native }));
}

/** Only the hook can enforce `that`. A rule whose plain use the policy already decides would add nothing. */
function heldToActivities(natives: readonly string[], { policy, table, root }: Compiled): Candidate[] {
  if (policy.hook?.observe !== false) return [];
  const engine = createEngine(table, { cwd: root });
  return natives.flatMap((native) => {
    const rule = saferRuleFor(native);
    const plain = rule && engine.decide(callOf("bash", rule.pattern.slice(0, -2)), { mode: "default" });
    return rule && plain?.decision !== "allow" && !plain?.rule ? [{ ...rule, native }] : [];
  });
}

function write(rules: readonly Candidate[]): string {
  const plain = writeStatements(
    "allow",
    rules.filter((it) => "head" in it),
  );
  const held = new Set(rules.filter((it) => "that" in it).map(writeActivityRule));
  return formatPolicySync([...plain, ...held].join("\n"));
}

/** The allow rules that no build of the personal policy wrote. */
function approvalsIn({ rules }: SettingsFile, root: string): string[] {
  const { claims } = readPreviousTable(tablePath(join(root, LOCAL_POLICY)), true);
  const built = new Set(
    claims.flatMap(({ target, settings }) => (target === "local" && settings.permissions.allow) || []),
  );
  return [
    ...new Set(
      rules.filter(({ effect, native }) => effect === "allow" && !built.has(native)).map(({ native }) => native),
    ),
  ];
}

/** What decides without the approvals: the policy, the project's settings, and the local guards. */
function standingRules({ table, root }: Compiled, local: SettingsFile) {
  const { file, text } = readIfPresent(settingsPath("project", root, nodeHost));
  const project = readSettingsFile(text, { file, source: "project" });
  const others = table.scope === "local" && !project.voided ? project.rules : [];
  const lists: (readonly Rule[])[] = [table.rules, others, local.rules.filter(({ effect }) => effect !== "allow")];
  return buildTable(
    lists.flatMap((rules, list) => rules.map((rule) => ({ ...rule, list }))),
    table.settings,
  );
}

/** The approvals leave the local settings last, so that a run that is killed loses none. */
function propose(
  policy: SourceText,
  statements: string,
  saved: SourceText,
  moved: ReadonlySet<string>,
  isShared: boolean,
): Proposal | Refusal {
  const owned = { permissions: { allow: [...moved] } };
  const proposal = planExtension(policy, HEADING + statements, isShared ? {} : { owned });
  if (proposal instanceof Refusal) return proposal;
  const basis = [...proposal.basis, { path: saved.file, text: saved.text }];
  return { ...proposal, basis, changes: [...proposal.changes, ...(isShared ? [withoutApprovals(moved, saved)] : [])] };
}

export function withoutApprovals(moved: ReadonlySet<unknown>, { file, text }: SourceText): FileChange {
  const document = new SettingsDocument(text);
  const rest = (document.get(["permissions", "allow"]) as unknown[]).filter((entry) => !moved.has(entry));
  document.set(["permissions", "allow"], rest);
  return { path: file, text: document.text };
}
