import { join, resolve } from "node:path";
import { EFFECTS } from "../../runtime/call.js";
import { planBuild } from "../build/plan.js";
import { SettingsDocument } from "../build/settings-document.js";
import { settingsPath } from "../emit/places.js";
import { isCompiled } from "../compile.js";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.js";
import type { ExportedSettings } from "../emit/to-settings.js";
import { importSettings } from "../native/import/index.js";
import { DEFAULT_POLICY, scopeOfFile } from "../project.js";
import type { SourceText } from "../source-text.js";
import { readStd, type StdFile } from "../std.js";
import { acceptable, draft } from "./draft.js";
import { type Proposal, readIfPresent, Refusal } from "./outcome.js";
import { findStack, type Fit } from "./stack.js";

/** Which of the standard files that fit are added. */
export type StdChoice = "all" | "guards" | "none";

export interface Start extends Proposal {
  readonly used: readonly (Fit & StdFile)[];
  /** They fit the stack, but cannot be built together with the imported rules. */
  readonly skipped: readonly Fit[];
  readonly original: SourceText;
  /** From importing `original`. */
  readonly diagnostics: readonly Diagnostic[];
}

const HEADER =
  "# What Claude Code may do here. After a change, run `permc build` to update settings.json.\n" +
  "# Deny beats ask, and ask beats allow, in any order. `permc std` lists what else you can use.\n";

/** Works out a first policy for a folder that has none. It reads files and writes none. */
export function planInit(root: string, choice: StdChoice): Start | Refusal {
  const path = join(root, DEFAULT_POLICY);
  const scope = scopeOfFile(path);
  const original = readIfPresent(settingsPath(scope, root));
  const { source: imported, diagnostics } = importSettings(original.text, { scope, path: original.file });
  if (hasErrors(diagnostics)) return new Refusal(diagnostics, [original]);

  const fitting = chooseFiles(root, choice);
  const draftWith = (files: readonly StdFile[]) => draft(policyText(files, imported), path);
  const used = acceptable(fitting, draftWith);
  const final = draftWith(used);
  if (!isCompiled(final.compilation)) return Refusal.ofDraft(final);

  const build = planBuild(final.compilation, { owned: listsOf(original) });
  if (hasErrors(build.diagnostics)) return new Refusal(build.diagnostics, [build.source]);
  const skipped = fitting.filter((file) => !used.includes(file));
  const changes = [{ path, text: final.source }, ...build.changes];
  return { compiled: final.compilation, build, changes, used, skipped, original, diagnostics };
}

function chooseFiles(root: string, choice: StdChoice): (Fit & StdFile)[] {
  const files = choice === "none" ? [] : findStack(resolve(root)).map((fit) => ({ ...fit, ...readStd(fit.name) }));
  return files.filter(({ kind }) => choice === "all" || kind === "guard");
}

function policyText(files: readonly StdFile[], imported: string): string {
  const uses = (kind: StdFile["kind"], heading: string) => {
    const lines = files.filter((file) => file.kind === kind).map(({ name }) => `use ${name}\n`);
    return lines.length > 0 ? `# ${heading}\n${lines.join("")}` : "";
  };
  const parts = [HEADER, uses("guard", "These deny or ask."), uses("convenience", "These allow."), imported];
  return parts.filter(Boolean).join("\n");
}

/** The policy has taken over every entry: respelled, as it was, or as a comment. */
function listsOf({ text }: SourceText): ExportedSettings {
  const document = new SettingsDocument(text);
  return {
    permissions: Object.fromEntries(EFFECTS.map((it) => [it, (document.get(["permissions", it]) ?? []) as string[]])),
  };
}
