import { join } from "node:path";
import { formatPolicySync } from "../../grammar/format/format.js";
import type { Rule } from "../../runtime/call.js";
import { claimsOf } from "../build/ownership.js";
import { planBuild } from "../build/plan.js";
import { readPreviousTable } from "../build/previous.js";
import { SettingsDocument } from "../build/settings-document.js";
import { tablePath } from "../build/target.js";
import { settingsPath } from "../emit/places.js";
import type { FileChange } from "../build/write-files.js";
import { type Compiled, isCompiled } from "../compile.js";
import { hasErrors } from "../diagnostics/diagnostic.js";
import { spell, type Spelling } from "../native/import/spelling.js";
import { writeStatements } from "../native/import/statements.js";
import { readSettingsFile, type SettingsFile } from "../native/settings/file.js";
import { DEFAULT_POLICY } from "../project.js";
import type { SourceText } from "../source-text.js";
import { buildTable } from "../table/build.js";
import { acceptable, type Draft, draft } from "./draft.js";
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

type Candidate = Spelling & { readonly native: string };

const HEADING = "# Approvals moved here by `permc adopt`.\n";

/** Works out which approvals move to the team's policy, or to the personal one. It reads files and writes none. */
export function planAdopt(root: string, isShared: boolean): Adoption | Refusal {
  const policy = readIfPresent(join(root, isShared ? DEFAULT_POLICY : LOCAL_POLICY));
  const saved = readIfPresent(settingsPath("local", root));
  const local = readSettingsFile(saved.text, { file: saved.file, source: "local" });
  const obstacles = local.diagnostics.filter(({ code }) => code === "voided-file" || code === "duplicate-key");
  if (obstacles.length > 0) return new Refusal(obstacles, [saved]);
  const before = draft(policy.text, policy.file);
  if (!isCompiled(before.compilation) || hasErrors(before.diagnostics)) return Refusal.ofDraft(before);

  const approvals = approvalsIn(local, root);
  const reasons = triage(approvals, { table: standingRules(before.compilation, local), root, isShared });
  const candidates = spelled(approvals.filter((_, at) => reasons[at] === undefined));
  const draftWith = (rules: readonly Candidate[]) => draft(extended(policy.text, write(rules)), policy.file);
  const accepted = acceptable(candidates, draftWith);
  const moved = new Set(accepted.map(({ native }) => native));
  const left = approvals.flatMap((rule, at) => (moved.has(rule) ? [] : [{ rule, reason: reasons[at] ?? "conflict" }]));
  const adoption = { policy: policy.file, moved: [...moved], statements: write(accepted), left };
  if (moved.size === 0) return adoption;
  const proposal = propose(draftWith(accepted), policy.file, saved, moved);
  return proposal instanceof Refusal ? proposal : { ...adoption, proposal };
}

function spelled(natives: readonly string[]): Candidate[] {
  return [...spell(natives, { effect: "allow", scope: "local" })].map(([native, it]) => ({ ...it, native }));
}

function write(rules: readonly Candidate[]): string {
  return formatPolicySync(writeStatements("allow", rules).join("\n"));
}

/** The allow rules that no build of the personal policy wrote. */
function approvalsIn({ rules }: SettingsFile, root: string): string[] {
  const claims = claimsOf(readPreviousTable(tablePath(join(root, LOCAL_POLICY)), true).table);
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
  const { file, text } = readIfPresent(settingsPath("project", root));
  const project = readSettingsFile(text, { file, source: "project" });
  const others = table.scope === "local" && !project.voided ? project.rules : [];
  const lists: (readonly Rule[])[] = [table.rules, others, local.rules.filter(({ effect }) => effect !== "allow")];
  return buildTable(
    lists.flatMap((rules, list) => rules.map((rule) => ({ ...rule, list }))),
    table.settings,
  );
}

function extended(policy: string, statements: string): string {
  const gap = policy.trim() === "" ? "" : policy.endsWith("\n") ? "\n" : "\n\n";
  return policy + `${gap}${HEADING}${statements}`.replaceAll("\n", policy.includes("\r\n") ? "\r\n" : "\n");
}

/** The approvals leave the local settings last, so that a run that is killed loses none. */
function propose(final: Draft, path: string, saved: SourceText, moved: ReadonlySet<string>): Proposal | Refusal {
  const { compilation: compiled, source } = final;
  if (!isCompiled(compiled)) return Refusal.ofDraft(final);
  const isLocal = compiled.policy.scope === "local";
  const build = planBuild(compiled, isLocal ? { owned: { permissions: { allow: [...moved] } } } : {});
  if (hasErrors(build.diagnostics)) return new Refusal(build.diagnostics, [build.source]);
  return {
    compiled,
    build,
    changes: [{ path, text: source }, ...build.changes, ...(isLocal ? [] : [without(moved, saved)])],
  };
}

function without(moved: ReadonlySet<unknown>, { file, text }: SourceText): FileChange {
  const document = new SettingsDocument(text);
  const rest = (document.get(["permissions", "allow"]) as unknown[]).filter((entry) => !moved.has(entry));
  document.set(["permissions", "allow"], rest);
  return { path: file, text: document.text };
}
