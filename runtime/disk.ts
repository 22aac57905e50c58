import { type DirectoryEntry, type Disk, foldCase, parentOf, type PathStyle, type Workspace } from "./core/index.js";

/** The runtime's only way to the file system. Each function throws where Node's does. */
export interface Host {
  realpath(path: string): string;
  /** For globs and searches. */
  readdir?(path: string): readonly string[];
  /** As `readdir`, with what each entry is. It only makes a search quicker. */
  entries?(path: string): readonly DirectoryEntry[];
  /** For `package.json` and git's own files. */
  readFile?(path: string): string;
  /** For links whose target does not exist yet, and for the links in the middle of a chain. */
  readlink?(path: string): string;
  /** Whether there is an entry, a broken link included. It only saves `realpath` from throwing, which is slow. */
  exists?(path: string): boolean;
}

/** Linux's own limit. Nothing can be opened through a longer chain, or a loop. */
const MOST_LINKS = 40;

/** Decides one call on a disk that is taken not to change meanwhile. */
export function onSteadyDisk<T>({ disk }: Workspace, work: () => T): T {
  return disk instanceof HostDisk ? disk.remembering(work) : work();
}

/** What has been found out while one call is decided. */
interface Findings {
  readonly exists: Map<string, boolean>;
  readonly real: Map<string, string | undefined>;
  /** The names in each directory, by their folded case. */
  readonly names: Map<string, ReadonlyMap<string, string>>;
  readonly worktrees: Map<string, readonly string[]>;
}

/** The evaluator's view of a host's file system. */
export class HostDisk implements Disk {
  private known: Findings | undefined;

  constructor(
    private readonly host: Host,
    readonly style: PathStyle,
  ) {}

  /** Runs `work`, and asks the host about no path twice meanwhile. */
  remembering<T>(work: () => T): T {
    const { known } = this;
    this.known ??= { exists: new Map(), real: new Map(), names: new Map(), worktrees: new Map() };
    try {
      return work();
    } finally {
      this.known = known;
    }
  }

  mayExist(path: string): boolean {
    const exists =
      this.known?.exists.get(path) ?? this.ask(path, (native) => this.host.exists?.(native) ?? true) ?? false;
    this.known?.exists.set(path, exists);
    return exists;
  }

  realPath(path: string): string | undefined {
    if (this.known?.real.has(path)) return this.known.real.get(path);
    const found = this.mayExist(path) ? this.ask(path, (native) => this.host.realpath(native)) : undefined;
    const real = found === this.style.toNative(path) ? path : found && this.style.resolve("/", found);
    this.known?.real.set(path, real);
    return real;
  }

  names(directory: string): readonly string[] | undefined {
    return this.mayExist(directory) ? this.ask(directory, (native) => this.host.readdir?.(native)) : undefined;
  }

  entries(directory: string): readonly DirectoryEntry[] | undefined {
    if (this.host.entries) return this.ask(directory, (native) => this.host.entries?.(native));
    return this.names(directory)?.map((name) => {
      const isSymbolicLink = () => this.target(`${directory}/${name}`) !== undefined;
      return { name, isSymbolicLink, isDirectory: () => !isSymbolicLink() && !!this.names(`${directory}/${name}`) };
    });
  }

  text(path: string): string | undefined {
    return this.mayExist(path) ? this.ask(path, (native) => this.host.readFile?.(native)) : undefined;
  }

  target(path: string): string | undefined {
    const target = this.mayExist(path) ? this.ask(path, (native) => this.host.readlink?.(native)) : undefined;
    return target && this.style.resolve(this.realPath(parentOf(path)) ?? parentOf(path), target);
  }

  /** Where a path really leads. A file that does not exist yet lands wherever its nearest existing parent leads. */
  follow(path: string, linksLeft = MOST_LINKS): string {
    for (let end = path.length; end > 1; end = path.lastIndexOf("/", end - 1)) {
      const [head, rest] = [path.slice(0, end), path.slice(end)];
      const real = this.realPath(head);
      if (real !== undefined) return real === head ? path : this.style.resolve(real, `.${rest}`);
      const target = linksLeft > 0 ? this.target(head) : undefined;
      if (target !== undefined) return this.follow(this.style.resolve(target, `.${rest}`), linksLeft - 1);
    }
    return path;
  }

  /** The path; then, if it is a link, each further link of the chain; and last where it really leads. */
  symlinkAliases(path: string): readonly string[] {
    const real = this.follow(path);
    if (real === path) return [path];
    const chain = new Set([path]);
    for (const link of chain) if (chain.size <= MOST_LINKS) chain.add(this.target(link) ?? link);
    chain.delete(real);
    return [...chain, real];
  }

  inOwnCase(directory: string, folded: string): string {
    if (this.mayExist(`${directory}/${folded}`)) return folded;
    const names = this.known?.names.get(directory) ?? new Map(this.names(directory)?.map((it) => [foldCase(it), it]));
    this.known?.names.set(directory, names);
    return names.get(folded) ?? folded;
  }

  worktreesOf(root: string): readonly string[] {
    const folder = `${root}/.git/worktrees`;
    const found =
      this.known?.worktrees.get(root) ??
      (this.names(folder) ?? []).flatMap((name) => {
        const gitFile = this.text(`${folder}/${name}/gitdir`)?.trim();
        return gitFile ? parentOf(this.style.resolve(`${folder}/${name}`, gitFile)) : [];
      });
    this.known?.worktrees.set(root, found);
    return found;
  }

  private ask<T>(path: string, question: (native: string) => T): T | undefined {
    try {
      // Even looking at a network share would contact its server.
      return path.startsWith("//") ? undefined : question(this.style.toNative(path));
    } catch {
      return undefined;
    }
  }
}
