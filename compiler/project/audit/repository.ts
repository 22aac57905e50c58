/* Reads what a repository holds. Nothing in it is run, git is not started, and no settings outside it count. */
import { isAbsolute, join, relative } from "node:path";
import type { SystemHost } from "../../../runtime/host.js";
import type { Table } from "../../../runtime/table/format.js";
import { checkoutsOf, isWithin } from "../../../runtime/targets/claude/paths/worktrees.js";
import type { Definition } from "../../checks/context/definitions.js";
import { toPosix } from "../../policy/locate.js";
import { loadSettings } from "../../targets/claude/settings/load.js";
import { readerOf, type SettingsReader } from "../../targets/claude/settings/reader.js";
import type { SourceFile } from "../../targets/claude/settings/sources.js";
import { type DefinitionReader, definitionsIn, nestedSkills } from "../definitions.js";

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

  /** Its skills, slash commands and subagents. Only a `never` is held against the skills of its subfolders. */
  definitions(includesNested: boolean): Definition[] {
    const reader: DefinitionReader = {
      host: this.host,
      read: (path) => this.reader.readFile(path),
      nameOf: (path) => this.nameOf(path),
    };
    const own = definitionsIn(join(this.root, ".claude"), "project", reader);
    return includesNested ? [...own, ...nestedSkills(this.root, reader)] : own;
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
