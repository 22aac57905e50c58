/* Whether what a repository has built is still what its policy says. */
import { dirname, join, resolve } from "node:path";
import { quote } from "../../../grammar/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import type { Table } from "../../../runtime/table/format.js";
import { parseTable } from "../../../runtime/table/load.js";
import { meaningOf } from "../../analysis/rulebook.js";
import { diffRules } from "../../analysis/diff/diff.js";
import { Rulebook } from "../../analysis/rulebook.js";
import { type Compilation, type Compiled, compilePolicy, isCompiled } from "../../compile.js";
import { describeCause } from "../../file-error.js";
import { readText, withFiles } from "../../host.js";
import type { Waiver } from "../../policy/policy.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { toSettings } from "../../targets/claude/to-settings.js";
import { mergeSettings } from "../build/merge.js";
import { SettingsDocument } from "../build/settings-document.js";
import { evidenceOf, type Finding, finding } from "./finding.js";
import type { Hook } from "./hooks.js";
import type { Repository } from "./repository.js";

export interface RepositoryPolicy {
  readonly file: string;
  readonly scope: "project" | "local";
  readonly compiled?: Compiled;
  /** What it means: as it compiles now or, failing that, as it was last built. */
  readonly table: Table | undefined;
  readonly waivers: readonly Waiver[];
  readonly findings: readonly Finding[];
}

const POLICIES = [
  { file: ".claude/policy.perm", scope: "project" },
  { file: ".claude/policy.local.perm", scope: "local" },
] as const;

/** `baseline` is the path of the auditor's own. */
export function readPolicies(repository: Repository, baseline: string): RepositoryPolicy[] {
  const { root, host } = repository;
  return POLICIES.filter(({ file }) => host.exists(join(root, file))).map(({ file, scope }) => {
    const stored = { file, scope, table: storedTable(repository, file.replace(/perm$/, "table.json")) };
    try {
      const compile = (on: SystemHost) =>
        compilePolicy(repository.read(file) ?? "", { path: join(root, file), scope, host: on });
      const compiled = compile(host);
      if (isCompiled(compiled))
        return { ...stored, compiled, table: compiled.table, waivers: compiled.policy.waivers, findings: [] };
      const errors = compiled.diagnostics.filter(({ severity }) => severity === "error");
      const details = errors.slice(0, 3).map((it) => `${repository.nameOf(it.file)}:${it.line}: ${it.message}`);
      // A fresh clone has no packages, which is no fault of the repository's.
      const lacksFiles = stored.table !== undefined && errors.every(({ code }) => code === "file-not-found");
      const { policy } = lacksFiles ? compile(withStandIns(compiled, baseline)) : compiled;
      const findings = [finding(lacksFiles ? "missing-package" : "broken-policy", file, details)];
      return { ...stored, waivers: policy?.waivers ?? [], findings };
    } catch (cause) {
      return { ...stored, waivers: [], findings: [finding("broken-policy", file, [describeCause(cause)])] };
    }
  });
}

/** The baseline stands in for each used file that is missing, which is enough to read the policy's waivers. */
function withStandIns({ files, host }: Compilation, baseline: string): SystemHost {
  const missing = files.flatMap(({ path, tree, uses }) =>
    tree.statements.flatMap((it) => (it.kind === "use" && !uses.has(it) ? resolve(dirname(path), it.source.text) : [])),
  );
  return withFiles(host, {
    exists: (path) => missing.includes(path) || host.exists(path),
    realpath: (path) => (missing.includes(path) ? path : host.realpath(path)),
    readFile: (path) => (missing.includes(path) ? `use ${quote(baseline)}` : readText(path, host)),
  });
}

function storedTable(repository: Repository, file: string): Table | undefined {
  try {
    return parseTable(repository.read(file) ?? "");
  } catch {
    return undefined;
  }
}

/** What a build would change or object to, as `build --check` finds it but without git. */
export function findDrift(repository: Repository, policy: RepositoryPolicy, hooks: readonly Hook[]): Finding[] {
  const { table, scope, file } = policy;
  const settings = repository.files.find(({ source }) => source === scope);
  if (!table || settings?.voided) return [];
  const own = file.replace(/perm$/, "table.json");
  const exported = (name: string) => {
    const stored = storedTable(repository, name);
    return stored?.scope === scope ? [toSettings(stored, repository.host)] : [];
  };
  const others = repository.list(".claude").filter((name) => name.endsWith(".table.json") && name !== own);
  const document = new SettingsDocument((settings && repository.read(settings.file)) ?? "");
  const next = toSettings(table, repository.host);
  const report = mergeSettings(document, {
    next,
    owned: exported(own),
    shared: others.flatMap(exported),
    force: false,
  });
  const hook = hooks.find((it) => it.scope === scope);
  const details = [
    ...report.added.map(({ list, text }) => `missing: ${list} ${text}`),
    ...[...report.removed, ...report.widening].map(({ list, text }) => `not in the policy: ${list} ${text}`),
    ...report.conflicts,
    ...(table.hook && !hook ? ["missing: the hook"] : []),
    ...(hook?.table && meaningOf(hook.table.hook) !== meaningOf(table.hook) ? ["the hook holds other rules"] : []),
  ];
  if (details.length === 0) return [];
  const built = buildTable(settings?.rules ?? [], table.settings);
  const [change] = diffRules(new Rulebook({ ...table, hook: undefined }), new Rulebook(built)).changes;
  return [finding("drift", file, details, change && evidenceOf(change, change.after))];
}
