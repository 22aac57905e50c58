// Reads a git repository's own files. No process is started.
import { parentOf, type Workspace } from "../core/index.js";

export interface Repository {
  /** The folder that holds HEAD. Each worktree has its own. */
  readonly gitDir: string;
  /** The folder that holds the refs and the configuration. */
  readonly commonDir: string;
}

/** The nearest repository at or above a folder, as git finds it. */
export function findRepository(start: string, workspace: Workspace): Repository | undefined {
  const { disk } = workspace;
  for (let folder = disk.follow(start); ; folder = parentOf(folder)) {
    const dotGit = workspace.resolve(".git", folder);
    // In a worktree or a submodule, `.git` is a file that points at the real folder.
    const link = /^gitdir: *(.+)/.exec(disk.text(dotGit) ?? "")?.[1]?.trim();
    const isBare = () => disk.realPath(`${folder}/objects`) !== undefined && disk.realPath(`${folder}/refs`);
    const gitDir = [link ? workspace.resolve(link, folder) : dotGit, ...(isBare() ? [folder] : [])].find(
      (it) => disk.realPath(`${it}/HEAD`) !== undefined,
    );
    if (gitDir)
      return { gitDir, commonDir: workspace.resolve(disk.text(`${gitDir}/commondir`)?.trim() ?? ".", gitDir) };
    if (folder === parentOf(folder)) return undefined;
  }
}

/** The branch that is checked out: `""` on a detached head, and undefined if the files do not say. */
export function readHead({ gitDir }: Repository, { disk }: Workspace): string | undefined {
  const head = disk.text(`${gitDir}/HEAD`)?.trim() ?? "";
  if (/^[\da-f]{40,64}$/.test(head)) return "";
  const branch = /^ref:\s*refs\/heads\/(.+)$/.exec(head)?.[1];
  // The reftable format keeps the refs in binary files, and leaves this name in HEAD.
  return branch === ".invalid" ? undefined : branch;
}

/** The names of the refs under a prefix such as `refs/heads`, or undefined if the files do not say. */
export function readRefs({ commonDir }: Repository, prefix: string, { disk }: Workspace): string[] | undefined {
  if (disk.realPath(`${commonDir}/reftable`)) return undefined;
  const loose = (below: string): string[] =>
    (disk.entries(`${commonDir}/${prefix}/${below}`.replace(/\/$/, "")) ?? []).flatMap((entry) =>
      entry.isDirectory() ? loose(`${below}${entry.name}/`) : below + entry.name,
    );
  const packed = (disk.text(`${commonDir}/packed-refs`) ?? "").split(/\r?\n/).flatMap((line) => {
    const name = line.split(" ")[1] ?? "";
    return name.startsWith(`${prefix}/`) ? name.slice(prefix.length + 1) : [];
  });
  return [...new Set([...loose(""), ...packed])];
}
