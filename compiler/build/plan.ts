import { existsSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Scope } from "../../runtime/table/format.js";
import type { Compiled } from "../compile.js";
import { type Diagnostic, hasErrors, startOfFile } from "../diagnostics/diagnostic.js";
import { error, overLimit } from "../diagnostics/reporter.js";
import { tableText } from "../emit/table-text.js";
import { type ExportedSettings, toSettings } from "../emit/to-settings.js";
import { readText } from "../host.js";
import { MOST_FILE_BYTES } from "../limits.js";
import { readSettingsFile } from "../native/settings/file.js";
import { SourceText } from "../source-text.js";
import { type MergeReport, mergeSettings } from "./merge.js";
import { hasHook, registerHook, removeHook, writeHook } from "./hook.js";
import { type Claim, claimsOf, withClaims } from "./ownership.js";
import { readNeighbours, readPreviousTable } from "./previous.js";
import { SettingsDocument } from "./settings-document.js";
import { findTarget, type Target } from "./target.js";
import { type FileChange, requireReplaceable } from "./write-files.js";

export interface BuildOptions {
  /** In place of the scope's settings file. */
  readonly out?: string;
  /** Drop rules and replace values that no build wrote. */
  readonly force?: boolean;
  /** Rules to treat as the last build's, because the policy has taken them over. */
  readonly owned?: ExportedSettings;
  /** The settings file's text, in place of what is on disk. */
  readonly settingsText?: string;
}

export interface BuildPlan extends MergeReport {
  readonly target: Target;
  /** The settings file as it was found. */
  readonly source: SourceText;
  /** In the order to apply them. Empty if there is an error, or if all is up to date. */
  readonly changes: readonly FileChange[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Works out what a build would write. It reads files and writes none. */
export function planBuild({ files, policy, table, root }: Compiled, options: BuildOptions = {}): BuildPlan {
  const { force = false } = options;
  const target = findTarget(files.at(-1)?.path ?? "", policy.scope, root, options.out);
  const onDisk = readSettingsText(target.settings);
  const source = new SourceText(target.settings, options.settingsText ?? onDisk);
  const previous = readPreviousTable(target.table, force);
  const diagnostics = [...previous.diagnostics, ...findObstacles(source, policy.scope)];
  const nothing = { target, source, changes: [], diagnostics, added: [], removed: [], kept: [], conflicts: [] };
  if (hasErrors(diagnostics)) return nothing;

  const adopted: Claim[] = options.owned ? [{ target: target.key, settings: options.owned }] : [];
  const claims = [...claimsOf(previous.table), ...adopted];
  const owned = claims.filter((claim) => claim.target === target.key);
  const document = new SettingsDocument(source.text);
  const next = toSettings(table, target.hook);
  const shared = force ? [] : readNeighbours(target);
  const report = mergeSettings(document, { next, owned: owned.map(settingsOf), shared: shared.map(settingsOf), force });
  const isHookTaken = shared.some((claim) => claim.hook);
  if (policy.hook && isHookTaken) report.conflicts.push("another policy in this folder has built its hook for it");
  diagnostics.push(...report.conflicts.map((conflict) => conflictIn(source, conflict)));
  if (hasErrors(diagnostics)) return { ...nothing, conflicts: report.conflicts };

  const dropsHook = !policy.hook && !isHookTaken && (force || owned.some((claim) => claim.hook));
  if (policy.hook || dropsHook) registerHook(document, next.hooks?.PreToolUse[0]);
  else if (hasHook(document)) report.kept.push({ list: "hooks", text: basename(target.hook) });

  if (Buffer.byteLength(document.text) > MOST_FILE_BYTES) {
    return { ...nothing, diagnostics: [...diagnostics, tooLarge(source)] };
  }

  const store = (earlier: readonly Claim[]) => ({
    path: target.table,
    text: tableText(withClaims(table, target.key, earlier)),
  });
  const finished = store(claims.filter((claim) => !owned.includes(claim)));
  const writes = [
    ...(policy.hook ? writeHook(table, target.hook) : []),
    ...(document.text === onDisk ? [] : [{ path: target.settings, text: document.text }]),
    ...(dropsHook ? removeHook(target.hook) : []),
  ];
  // Until the settings are replaced the table claims the old rules too, so a build that is killed loses track of none.
  if (document.text !== onDisk) return { ...nothing, ...report, changes: [store(claims), ...writes, finished] };
  const isStored = isDeepStrictEqual(JSON.parse(finished.text), previous.table);
  return { ...nothing, ...report, changes: isStored ? writes : [...writes, finished] };
}

function readSettingsText(path: string): string {
  requireReplaceable(path);
  return existsSync(path) ? readText(path) : "";
}

function settingsOf({ settings }: Claim): ExportedSettings {
  return settings;
}

/** What makes a file unsafe to edit, or would make the client ignore the rules written to it. */
function findObstacles({ file, text }: SourceText, scope: Scope): Diagnostic[] {
  // Read as a user's file even in managed scope, where the client is more lenient about wrong values than an edit can be.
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

function conflictIn({ file }: SourceText, conflict: string): Diagnostic {
  const help = "make the two agree, or let the policy win with `--force`";
  return {
    ...error("settings-conflict", `the settings file is left alone, since ${conflict}`, help),
    ...startOfFile(file),
  };
}
