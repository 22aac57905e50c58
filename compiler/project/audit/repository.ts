/* Reads what a repository holds. Nothing in it is run, git is not started, and no settings outside it count. */
import { isAbsolute, join, relative, sep } from "node:path";
import type { Rule } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import type { Table } from "../../../runtime/table/format.js";
import { checkoutsOf } from "../../../runtime/targets/claude/paths/worktrees.js";
import { readGrants } from "../../checks/context/grants.js";
import { toPosix } from "../../policy/locate.js";
import { loadSettings } from "../../targets/claude/settings/load.js";
import { readerOf, type SettingsReader } from "../../targets/claude/settings/reader.js";
import type { SourceFile } from "../../targets/claude/settings/sources.js";

/** Where every repository is taken to be, so that its place on the auditor's machine decides nothing. */
const PROJECT = "/project";

export class Repository {
  /** Its settings files, void ones included, the local one first. */
  readonly files: readonly SourceFile[];
  /** What those files decide together. */
  readonly table: Table;
  /** Reads only inside the repository, but for policy files, which may `use` a baseline elsewhere. */
  readonly host: SystemHost;
  private readonly reader: SettingsReader;

  constructor(
    readonly root: string,
    system: SystemHost,
  ) {
    system.readdir(root);
    this.host = confine(system, root);
    this.reader = readerOf(this.host);
    const reader: SettingsReader = {
      readFile: (path) => (path.startsWith(`${PROJECT}/`) ? this.read(path.slice(PROJECT.length + 1)) : undefined),
      // Any additional directory may exist on a developer's machine.
      readDirectory: () => [],
    };
    const options = { cwd: PROJECT, home: "/home", platform: "linux", reader };
    const loaded = loadSettings({ ...options, settingSources: ["project", "local"] }, this.host);
    this.files = loaded.files;
    this.table = loaded.table;
  }

  /** Undefined if there is no such file. */
  read(file: string): string | undefined {
    return this.reader.readFile(join(this.root, file));
  }

  list(folder: string): string[] {
    return (this.reader.readDirectory(join(this.root, folder)) ?? []).toSorted().map((name) => `${folder}/${name}`);
  }

  /** A path as the report gives it: from the repository's root. */
  nameOf(path: string): string {
    return isAbsolute(path) ? toPosix(relative(this.root, path)) : path;
  }

  /** What its skills and slash commands allow. */
  grants(): Rule[] {
    const skills = this.list(".claude/skills").map((skill) => `${skill}/SKILL.md`);
    const commands = this.filesUnder(".claude/commands", new Set()).filter((file) => file.endsWith(".md"));
    return [...skills, ...commands].flatMap((file) => readGrants(this.read(file) ?? "", file, "project"));
  }

  /** `seen` ends a loop of links. */
  private filesUnder(name: string, seen: Set<string>): string[] {
    const entries = this.list(name);
    if (entries.length === 0) return [name];
    const real = this.host.realpath(join(this.root, name));
    if (seen.has(real)) return [];
    seen.add(real);
    return entries.flatMap((entry) => this.filesUnder(entry, seen));
  }
}

/** A link could otherwise pass the auditor's own settings off as the repository's, or quote a private file. */
function confine(host: SystemHost, root: string): SystemHost {
  const real = host.realpath(root);
  const checkout = checkoutsOf(real, host)[0]?.root;
  const top = checkout === undefined || isWithin(checkout, host.home()) ? real : checkout;
  const inside = (path: string) => {
    const target = host.realpath(path);
    if (isWithin(top, target) || target.endsWith(".perm")) return target;
    throw new Error(`${toPosix(relative(root, path))} leads outside the repository`);
  };
  return {
    ...host,
    readFile: (path) => host.readFile(inside(path)),
    readExactly: (path, mostBytes) => host.readExactly(inside(path), mostBytes),
    readdir: (path) => host.readdir(path === join(host.packageDirectory(), "std") ? path : inside(path)),
  };
}

function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}
