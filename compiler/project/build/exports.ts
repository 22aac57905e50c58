// What a build changes in the files of every target but Claude Code.
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Input, Rule } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import type { Compiled } from "../../compile.js";
import { distinct } from "../../collections.js";
import { type Diagnostic, startOfFile } from "../../diagnostics/diagnostic.js";
import { error } from "../../diagnostics/reporter.js";
import { FileError } from "../../file-error.js";
import { readText } from "../../host.js";
import { toPosix } from "../../policy/locate.js";
import { ancestors } from "../../project-root.js";
import { isAsGenerated, withoutFormatting } from "../../table/hook-file.js";
import { TARGETS } from "../../targets/registry.js";
import { type Export, type ExportScope, GENERATED, type MergedFile, type Target } from "../../targets/target.js";
import { type Document, openDocument } from "./documents.js";
import { isEmpty, mergeEntries } from "./entries.js";
import type { FileClaim } from "./ownership.js";
import { findSwitches, removeSwitch, type SwitchOff } from "./switches.js";
import type { Destination } from "./target.js";
import { type FileChange, requireReplaceable, type Snapshot } from "./write-files.js";

/** How a policy holds in one target. */
export interface TargetReport extends Pick<Export, "nativeLimit" | "prompts" | "refuses" | "step"> {
  readonly target: TargetName;
  readonly title: string;
  readonly native: readonly Rule[];
  readonly needsHook: readonly Rule[];
}

export interface ExportPlan {
  readonly changes: FileChange[];
  readonly basis: Snapshot[];
  /** What the policy's builds own once the changes are made. */
  readonly claims: FileClaim[];
  readonly reports: TargetReport[];
  readonly problems: Diagnostic[];
  /** With `force` the changes remove these, but for any in Claude Code's settings file. */
  readonly switches: SwitchOff[];
}

export function planExports(
  compiled: Compiled,
  { hook: hookFile, settings }: Destination,
  earlier: readonly FileClaim[],
  force: boolean,
): ExportPlan {
  const { policy, table, root } = compiled;
  const { scope } = policy;
  const plan: ExportPlan = {
    changes: [],
    basis: [],
    claims: earlier.filter((it) => it.scope !== scope),
    reports: [],
    problems: [],
    switches: [],
  };
  const isExportable = scope === "project" || scope === "user";
  for (const name of policy.targets.filter((it) => it !== "claude")) {
    if (isExportable && TARGETS.some((it) => it.name === name)) continue;
    const problem = error(
      "no-export",
      `permc cannot write ${scope} settings for \`${name}\``,
      `take it out of \`target\`${isExportable ? "" : ", or build a project's or a user's policy"}`,
    );
    plan.problems.push({ ...problem, ...(policy.hook?.location ?? startOfFile("")) });
  }
  if (!isExportable) return plan;
  for (const target of TARGETS) {
    if (!target.exporter) continue;
    const folder = new TargetFolder(target.name, scope, target.exporter.folder(scope, root, nodeHost), plan, force);
    const rules = table.hook?.rules ?? [];
    const context = { scope, root, host: nodeHost, table, rules, hookFile, read: (file: string) => folder.read(file) };
    const exported = policy.targets.includes(target.name) ? target.exporter.export(context) : undefined;
    const switches = exported ? findSwitches(target, [scope], root, nodeHost) : [];
    plan.switches.push(...switches);
    folder.update(
      exported?.files ?? [],
      earlier.filter((it) => it.scope === scope && it.target === target.name),
      switches.filter(({ file }) => force && file !== settings),
    );
    if (exported) plan.reports.push(reportOn(target, exported, distinct(rules.map(({ rule }) => rule))));
  }
  return plan;
}

function reportOn(
  { name, title }: Target,
  { files: _files, native, ...notes }: Export,
  rules: readonly Rule[],
): TargetReport {
  const held = new Set(native.map(({ rule }) => JSON.stringify(rule)));
  const isNative = (rule: Rule) => held.has(JSON.stringify(rule));
  return {
    target: name,
    title,
    native: rules.filter(isNative),
    needsHook: rules.filter((it) => !isNative(it)),
    ...notes,
  };
}

/** One target's files in one scope. It adds what has to change in them to a plan. */
class TargetFolder {
  private readonly texts = new Map<string, string>();

  constructor(
    private readonly target: TargetName,
    private readonly scope: ExportScope,
    private readonly folder: string,
    private readonly plan: ExportPlan,
    private readonly force: boolean,
  ) {}

  read(file: string): Input | undefined {
    return existsSync(join(this.folder, file)) ? (this.open(file).get([]) as Input) : undefined;
  }

  update(files: Export["files"], claims: readonly FileClaim[], toRemove: readonly SwitchOff[]): void {
    const switches = toRemove.map((it) => ({ ...it, file: toPosix(relative(this.folder, it.file)) }));
    for (const file of new Set([...files, ...claims, ...switches].map((it) => it.file))) {
      const wanted = files.find((it) => it.file === file);
      const owned = claims.filter((it) => it.file === file);
      const unwanted = switches.filter((it) => it.file === file);
      if (wanted && "text" in wanted) this.generate(file, wanted.text);
      else if (!wanted && unwanted.length === 0 && owned.every((it) => !it.entries)) this.generate(file, undefined);
      else this.merge(wanted ?? { file, entries: [] }, owned, unwanted);
    }
  }

  private generate(file: string, text: string | undefined): void {
    const current = this.textOf(file);
    const isOurs = withoutFormatting(current)
      .split("\n", 3)
      .some((line) => line.includes(GENERATED));
    if (text === undefined) return isOurs ? this.change(file, undefined) : undefined;
    if (current.trim() !== "" && !isOurs && !this.force) return this.conflict(file, "no build wrote it");
    if (!isAsGenerated(current, text)) this.change(file, text);
    this.plan.claims.push({ target: this.target, scope: this.scope, file });
  }

  private merge(
    { file, entries: wanted, shorthands }: MergedFile,
    owned: readonly FileClaim[],
    unwanted: readonly SwitchOff[],
  ): void {
    const exists = existsSync(join(this.folder, file));
    if (wanted.length === 0 && (!exists || owned.length + unwanted.length === 0)) return;
    const document = this.open(file);
    for (const { hookSwitch } of unwanted) removeSwitch(document, hookSwitch);
    const before = {
      entries: owned.flatMap((it) => it.entries ?? []),
      created: [...(exists ? [] : [[]]), ...owned.flatMap((it) => it.created ?? [])],
      expanded: owned.flatMap((it) => it.expanded ?? []),
    };
    const { conflicts, ...written } = mergeEntries(document, wanted, before, this.force, shorthands);
    for (const conflict of conflicts) this.conflict(file, conflict);
    const isLeftEmpty = isEmpty(document.get([])) && /^[\s{}]*$/.test(document.text);
    const current = this.textOf(file);
    const blank = exists && current.trim() === "" ? current : owned.find((it) => it.blank !== undefined)?.blank;
    const text = isLeftEmpty ? (blank ?? document.text) : document.text;
    if (isLeftEmpty && written.created.some((path) => path.length === 0)) this.change(file, undefined);
    else if (text !== current) this.change(file, text);
    const { target, scope } = this;
    if (written.entries.length > 0)
      this.plan.claims.push({ target, scope, file, ...written, ...(blank !== undefined && { blank }) });
  }

  private open(file: string): Document {
    const text = this.textOf(file);
    try {
      return openDocument(file, text);
    } catch (cause) {
      throw new FileError("read", join(this.folder, file), cause);
    }
  }

  /** Each file is read once, and the write compares it with that reading. */
  private textOf(file: string): string {
    const known = this.texts.get(file);
    if (known !== undefined) return known;
    const path = join(this.folder, file);
    requireReplaceable(path);
    const text = existsSync(path) ? readText(path, nodeHost) : "";
    this.texts.set(file, text);
    this.plan.basis.push({ path, text });
    return text;
  }

  private change(file: string, text: string | undefined): void {
    const path = join(this.folder, file);
    const folders = ancestors(dirname(path)).filter((it) => it.length >= this.folder.length);
    this.plan.changes.push(text === undefined ? { path, text, folders } : { path, text });
  }

  private conflict(file: string, cause: string): void {
    const help = "make it agree with the policy, or let the policy win with `--force`";
    const problem = error("settings-conflict", `the file is left alone, since ${cause}`, help);
    this.plan.problems.push({ ...problem, ...startOfFile(join(this.folder, file)) });
  }
}
