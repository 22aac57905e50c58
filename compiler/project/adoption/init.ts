// A first policy: the settings that are there, imported and tidied, with the standard files and a few tests.
import { dirname, join, relative, resolve } from "node:path";
import { quote } from "../../../grammar/index.js";
import { EFFECTS } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { type Compiled, isCompiled } from "../../compile.js";
import { type Diagnostic, hasErrors } from "../../diagnostics/diagnostic.js";
import { toPosix } from "../../policy/locate.js";
import { readStd, type StdFile } from "../../policy/std.js";
import { DEFAULT_POLICY, scopeOfFile } from "../../project-root.js";
import type { SourceText } from "../../source-text.js";
import { settingsPath } from "../../targets/claude/places.js";
import type { ExportedSettings } from "../../targets/claude/to-settings.js";
import { listOf } from "../../text.js";
import { planBuild } from "../build/plan.js";
import { SettingsDocument } from "../build/settings-document.js";
import { acceptable, draft } from "../draft.js";
import { importSettings } from "../import/index.js";
import { type Answered, type Chooser, makeOffers } from "../tidy/offers.js";
import { revisionOf, type Tidied, tidy } from "../tidy/tidy.js";
import { type Proposal, readIfPresent, Refusal } from "./outcome.js";
import { type Personal, planPersonal } from "./personal.js";
import { findStack, type Fit } from "./stack.js";
import { starterTests } from "./starter-tests.js";

/** Which of the standard files that fit are added. */
export type StdChoice = "all" | "guards" | "none";

export interface InitOptions {
  readonly std: StdChoice;
  readonly hook: boolean;
  /** Files or packages to `use`. A file's path starts at the project. */
  readonly uses: readonly string[];
  /** The coding agents to build for. Claude Code is among them wherever it has settings, which the policy takes over. */
  readonly targets: readonly string[];
  readonly choose: Chooser;
}

export interface Start extends Proposal {
  readonly used: readonly (Fit & StdFile)[];
  /** They fit, but cannot be built together with the imported rules. */
  readonly skipped: readonly Fit[];
  readonly original: SourceText;
  /** From importing `original`. */
  readonly diagnostics: readonly Diagnostic[];
  /** The policy before it was tidied. */
  readonly imported: Compiled;
  readonly dropped: Tidied["dropped"];
  readonly offers: readonly Answered[];
  readonly personal: Personal | undefined;
}

const HEADER =
  "# What coding agents may do here. After a change, run `permc build`.\n" +
  "# Deny beats ask, and ask beats allow, in any order. `permc std` lists what else you can use.\n";

const MODE = "# Without a mode, a session may start in auto, where a classifier approves calls.\nmode default\n";
const HOOK = "# The hook judges a command by what it does, however it is spelled.\nenforce hook\n";
const UNDER_HOOK: readonly Fit[] = [{ name: "std/guard" }, { name: "std/dev" }];

/** Works out a first policy for a folder that has none. It reads files and writes none. */
export async function planInit(root: string, options: InitOptions): Promise<Start | Refusal> {
  const path = join(root, DEFAULT_POLICY);
  const scope = scopeOfFile(path, nodeHost);
  const original = readIfPresent(settingsPath(scope, root, nodeHost));
  const { source: rules, diagnostics } = importSettings(original.text, nodeHost, { scope, path: original.file });
  if (hasErrors(diagnostics)) return new Refusal(diagnostics, [original]);

  const given = options.uses.map((name) => useStatement(name, root)).join("");
  const base = draft(given + rules, path);
  const targets = [...new Set([...(original.text === "" ? [] : ["claude"]), ...options.targets])];
  const start = preamble(base.compilation.policy, options.hook, targets);
  const fitting = chooseFiles(root, options).filter(({ name }) => !options.uses.includes(name));
  const draftWith = (files: readonly StdFile[]) =>
    draft([HEADER, start + files.map(stdStatement).join("") + given, rules].filter(Boolean).join("\n"), path);
  const used = acceptable(fitting, draftWith);
  const first = draftWith(used);
  const revision = hasErrors(first.diagnostics) ? undefined : revisionOf(first.source, path);
  if (!revision) return Refusal.ofDraft(first);

  const tidied = tidy(revision);
  const offered = await makeOffers(tidied, options.choose);
  const personal = scope === "project" ? await planPersonal(root, offered.revision, options.choose) : undefined;
  const team = personal?.team ?? offered.revision;
  const final = draft([team.source, starterTests(team.compiled)].filter(Boolean).join("\n"), path);
  if (!isCompiled(final.compilation) || hasErrors(final.diagnostics)) return Refusal.ofDraft(final);

  const build = planBuild(final.compilation, { owned: listsOf(original) });
  if (hasErrors(build.diagnostics)) return new Refusal(build.diagnostics, [build.source]);
  return {
    compiled: final.compilation,
    build,
    // The approvals leave the local settings last, so that a run that is killed loses none.
    changes: [{ path, text: final.source }, ...build.changes, ...(personal?.changes ?? [])],
    basis: [
      { path, text: "" },
      { path: original.file, text: original.text },
      ...build.basis,
      ...(personal?.basis ?? []),
    ],
    used,
    skipped: fitting.filter((file) => !used.includes(file)),
    original,
    diagnostics,
    imported: revision.compiled,
    dropped: tidied.dropped,
    offers: [...offered.offers, ...(personal?.offers ?? [])],
    personal,
  };
}

function chooseFiles(root: string, { std, hook }: InitOptions): (Fit & StdFile)[] {
  const fits = std === "none" ? [] : hook ? UNDER_HOOK : findStack(resolve(root));
  const files = fits.map((fit) => ({ ...fit, ...readStd(fit.name, nodeHost) }));
  const ofKind = (wanted: StdFile["kind"]) => files.filter(({ kind }) => kind === wanted);
  return [...ofKind("guard"), ...(std === "all" ? ofKind("convenience") : [])];
}

/** What the settings or a used file already state is not stated again. */
function preamble(stated: Compiled["policy"] | undefined, hook: boolean, targets: readonly string[]): string {
  return [
    targets.some((name) => name !== "claude") ? `target ${listOf(targets)}\n` : "",
    stated?.settings.permissions.defaultMode ? "" : MODE,
    hook && !stated?.hook ? HOOK : "",
  ].join("");
}

function stdStatement({ name }: StdFile): string {
  return `use ${name}\n`;
}

/** A `use` names a file from the policy's own folder. Anything else is a standard file or a package's. */
function useStatement(name: string, root: string): string {
  if (/^std\/[\w-]+$/.test(name)) return `use ${name}\n`;
  const file = resolve(root, name);
  if (!nodeHost.exists(file) && !/^[./]/.test(name)) return `use ${quote(name)}\n`;
  const path = toPosix(relative(dirname(resolve(root, DEFAULT_POLICY)), file));
  return `use ${quote(path.startsWith("../") ? path : `./${path}`)}\n`;
}

/** The policy has taken over every entry: respelled, as it was, or as a comment. */
function listsOf({ text }: SourceText): ExportedSettings {
  const document = new SettingsDocument(text);
  return {
    permissions: Object.fromEntries(EFFECTS.map((it) => [it, (document.get(["permissions", it]) ?? []) as string[]])),
  };
}
