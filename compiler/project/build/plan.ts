import { existsSync } from "node:fs";
import { basename, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Scope } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { checkTable } from "../../../runtime/table/load.js";
import { describeInvariant } from "../../analysis/describe.js";
import { parseJsonObject } from "../../calls.js";
import type { Compiled } from "../../compile.js";
import { distinct } from "../../collections.js";
import { type Diagnostic, hasErrors, startOfFile } from "../../diagnostics/diagnostic.js";
import { error, overLimit } from "../../diagnostics/reporter.js";
import { readText } from "../../host.js";
import { MOST_FILE_BYTES } from "../../limits.js";
import { toPosix } from "../../policy/locate.js";
import { SourceText } from "../../source-text.js";
import { tableText } from "../../table/text.js";
import { readSettingsFile } from "../../targets/claude/settings/file.js";
import type { ExportedSettings } from "../../targets/claude/to-settings.js";
import { agree, sidesOf } from "./conflicts.js";
import { isEmpty } from "./entries.js";
import { planExports, type TargetReport } from "./exports.js";
import { hasHook, registerHook, removeHook, writeHook } from "./hook.js";
import { claimsInHook, isForeignHook } from "./installed-hook.js";
import { type Entry, type MergeReport, mergeSettings } from "./merge.js";
import { type Neighbours, readNeighbours } from "./neighbours.js";
import { type Claim, type FileClaim, settingsToBuild, withClaims } from "./ownership.js";
import { readPreviousTable } from "./previous.js";
import { requireReadBack } from "./read-back.js";
import { SettingsDocument } from "./settings-document.js";
import { removeSwitch, type SwitchOff } from "./switches.js";
import { findTarget, type Destination } from "./target.js";
import { type FileChange, requireReplaceable, type Snapshot } from "./write-files.js";

export interface BuildOptions {
  /** In place of the scope's settings file. */
  readonly out?: string;
  /** Drop rules and replace values that no build wrote. */
  readonly force?: boolean;
  /** Rules to treat as the last build's, because the policy has taken them over. */
  readonly owned?: ExportedSettings;
  /** The plan is only to be compared with what is on disk. */
  readonly check?: boolean;
}

export interface BuildPlan extends MergeReport {
  readonly target: Destination;
  /** The settings file as it was found. */
  readonly source: SourceText;
  /** The settings file as the changes leave it. */
  readonly text: string;
  /** The files that the changes were worked out from, less the policy itself. */
  readonly basis: readonly Snapshot[];
  /** In the order to apply them. Empty if there is an error, or if all is up to date. */
  readonly changes: readonly FileChange[];
  readonly diagnostics: readonly Diagnostic[];
  /** How the policy holds in each target but Claude Code. */
  readonly targets: readonly TargetReport[];
  /** The settings that the changes leave in place, and that turn the hook off in one of those. */
  readonly switches: readonly SwitchOff[];
}

const HOOK_TAKEN = "another policy has built its hook for it";

/** Works out what a build would write. It reads files and writes none. */
export function planBuild(compiled: Compiled, options: BuildOptions = {}): BuildPlan {
  const { files, policy, table, root } = compiled;
  const { force = false } = options;
  const target = findTarget(files.at(-1)?.path ?? "", policy.scope, root, options.out);
  const source = new SourceText(target.settings, readSettingsText(target.settings));
  const previous = readPreviousTable(target.table, force);
  const neighbours = readNeighbours(compiled, target);
  const exports = planExports(compiled, target, previous.exports, force);
  const basis = [
    ...exports.basis,
    { path: source.file, text: source.text },
    previous.file,
    ...neighbours.basis,
    ...files.slice(0, -1).map(snapshotOf),
  ];
  const refuse = (problems: readonly Diagnostic[], conflicts: string[] = []): BuildPlan => ({
    target,
    source,
    text: source.text,
    basis,
    changes: [],
    added: [],
    removed: [],
    kept: [],
    widening: [],
    conflicts,
    targets: exports.reports,
    switches: force ? [] : exports.switches,
    diagnostics: [...previous.diagnostics, ...problems],
  });
  if (exports.problems.length > 0)
    return refuse(
      exports.problems,
      exports.problems.map(({ message }) => message),
    );
  const [ours, ...theirs] = sidesOf(source.text);
  const isEditable = [ours, ...theirs].every(
    (text) => findObstacles(new SourceText(source.file, text), policy.scope).length === 0,
  );
  if (!isEditable && theirs.length > 0) return refuse([unmerged(source)]);
  if (!isEditable || hasErrors(previous.diagnostics)) return refuse(findObstacles(source, policy.scope));

  // The hook's file speaks only for a settings file that registers it.
  const asksHook = previous.claims.length === 0 && hasHook(new SettingsDocument(ours));
  const claims = distinct([
    ...(asksHook ? claimsInHook(compiled, target) : previous.claims),
    ...(options.owned ? [{ target: target.key, settings: options.owned }] : []),
  ]);
  const owned = claims.filter((claim) => claim.target === target.key);
  const next = settingsToBuild(table, target.hook);
  const isForClaude = policy.targets.includes("claude");
  // Another target may heed a switch in Claude Code's settings, which the merge for Claude Code has dealt with.
  const switches = exports.switches.filter(({ file }) => !isForClaude || file !== target.settings);
  const merge = (text: string) => {
    const input = { compiled, target, next, owned, neighbours, force };
    return withSwitches((isForClaude ? mergeInto : withdrawFrom)(text, input), switches, input);
  };
  const { report, dropsHook, document } = merge(ours);
  const text =
    isForClaude || !isEmpty(document.get([]))
      ? document.text
      : isEmpty(new SettingsDocument(ours).get([]))
        ? source.text
        : "";
  if (report.conflicts.length > 0)
    return refuse(
      report.conflicts.map((conflict) => conflictIn(source, conflict)),
      report.conflicts,
    );
  if (policy.hook && neighbours.hasHook)
    return refuse(
      [conflictIn(source, HOOK_TAKEN, "keep `enforce hook` in one, which can `use` the other")],
      [HOOK_TAKEN],
    );
  // A merge conflict is settled if its sides differ only in what builds wrote.
  if (theirs.some((side) => !agree(document, merge(side).document))) return refuse([unmerged(source)]);
  if (Buffer.byteLength(text) > MOST_FILE_BYTES) return refuse([tooLarge(source)]);

  const own = compiled.files.at(-1)?.file;
  const proved = policy.invariants.filter(({ statement }) => statement.file !== own).map(describeInvariant);
  const recorded = { ...table, ...(proved.length > 0 && { proved }) };
  const store = (earlier: readonly Claim[], others: readonly FileClaim[]) => ({
    path: target.table,
    text: tableText(withClaims(recorded, target.key, earlier, others)),
  });
  const finished = store(
    claims.filter((claim) => !owned.includes(claim)),
    exports.claims,
  );
  const stored: unknown = JSON.parse(finished.text);
  requireReadBack("the table", () => settingsToBuild(checkTable(parseJsonObject(finished.text)), target.hook), next);
  const writes = [
    ...(options.check ? [] : neighbours.changes),
    ...(policy.hook ? writeHook(table, target.hook) : []),
    ...(text === source.text ? [] : [{ path: target.settings, text: text || undefined }]),
    ...exports.changes,
    ...(dropsHook && !policy.hook ? removeHook(target.hook) : []),
  ];
  const plan = { ...refuse([]), ...report, text };
  // Until the settings are replaced the table claims the old rules too, so a build that is killed loses track of none.
  const during = store(claims, distinct([...previous.exports, ...exports.claims]));
  if (text !== source.text || exports.changes.length > 0) return { ...plan, changes: [during, ...writes, finished] };
  return { ...plan, changes: isDeepStrictEqual(stored, previous.table) ? writes : [...writes, finished] };
}

interface Merge {
  readonly compiled: Compiled;
  readonly target: Destination;
  readonly next: ExportedSettings;
  readonly owned: readonly Claim[];
  readonly neighbours: Neighbours;
  readonly force: boolean;
}

/** Brings the rules, the values and the hook's registration in a settings text up to date. */
function mergeInto(text: string, { compiled, target, next, owned, neighbours, force }: Merge) {
  const document = new SettingsDocument(text);
  const shared = neighbours.claims.map(settingsOf);
  const report = mergeSettings(document, { next, owned: owned.map(settingsOf), shared, force });
  if (next.hooks) registerHook(document, next.hooks.PreToolUse[0]);
  if (next.hooks || neighbours.hasHook) return { document, report, dropsHook: false };
  // Only a build writes a hook, so one that is no other policy's is left over from this one, whatever the table says.
  const isRegistered = hasHook(document);
  const dropsHook = owned.some(({ hook }) => hook) || (isRegistered && (force || !isForeignHook(compiled, target)));
  if (isRegistered) {
    const entry = { list: "hooks", text: basename(target.hook) } as const;
    for (const entries of dropsHook ? [report.removed] : [report.kept, report.widening]) entries.push(entry);
  }
  if (dropsHook) registerHook(document, undefined);
  return { document, report, dropsHook };
}

/** For a policy without Claude Code among its targets: takes out what its builds wrote, and minds nothing else. */
function withdrawFrom(text: string, merge: Merge): ReturnType<typeof mergeInto> {
  const { document, report, dropsHook } = mergeInto(text, { ...merge, force: false });
  const original = new SettingsDocument(text);
  if (isEmpty(document.get(["permissions"])) && !isEmpty(original.get(["permissions"])))
    document.set(["permissions"], undefined);
  const isSame = isDeepStrictEqual(document.get([]), original.get([]));
  return { document: isSame ? original : document, report: { ...report, kept: [], widening: [] }, dropsHook };
}

/** The other targets' switches count as `disableAllHooks` does: they allow more than the policy, and stay unless by force. */
function withSwitches(merged: ReturnType<typeof mergeInto>, switches: readonly SwitchOff[], merge: Merge) {
  const { document, report } = merged;
  const { compiled, target, force } = merge;
  for (const { file, text, hookSwitch } of switches) {
    const name = compiled.policy.scope === "user" ? file : toPosix(relative(compiled.root, file));
    const entry: Entry = { list: "set", text: `${text} in ${name}` };
    for (const entries of force ? [report.removed] : [report.kept, report.widening]) entries.push(entry);
    if (force && file === target.settings) removeSwitch(document, hookSwitch);
  }
  return merged;
}

export function snapshotOf({ path, source }: Compiled["files"][number]): Snapshot {
  return { path, text: source.text };
}

function readSettingsText(path: string): string {
  requireReplaceable(path);
  return existsSync(path) ? readText(path, nodeHost) : "";
}

function settingsOf({ settings }: Claim): ExportedSettings {
  return settings;
}

/** What makes a file unsafe to edit, or would make Claude Code ignore the rules written to it. */
function findObstacles({ file, text }: SourceText, scope: Scope): Diagnostic[] {
  // Read as a user's file even in managed scope, where Claude Code is more lenient about wrong values than an edit can be.
  const { voided, diagnostics } = readSettingsFile(text, { file, source: scope === "managed" ? "user" : scope });
  return diagnostics
    .filter(({ code }) => code === "duplicate-key" || (voided && code === "voided-file"))
    .map((diagnostic) => ({ ...diagnostic, severity: "error" }));
}

/** The next build could not read it. */
function tooLarge({ file }: SourceText): Diagnostic {
  const location = startOfFile(file);
  const { problem } = overLimit("the file would have too many bytes", MOST_FILE_BYTES, "use fewer rules", location);
  return { ...problem, ...location };
}

function conflictIn(
  { file }: SourceText,
  conflict: string,
  help = "make the two agree, or let the policy win with `--force`",
): Diagnostic {
  return {
    ...error("settings-conflict", `the settings file is left alone, since ${conflict}`, help),
    ...startOfFile(file),
  };
}

function unmerged(source: SourceText): Diagnostic {
  return conflictIn(
    source,
    "it has a merge conflict in text that no build wrote",
    "resolve that conflict, and build again",
  );
}
