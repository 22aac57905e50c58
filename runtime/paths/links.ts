import type { Host } from "../host.js";
import type { PathStyle } from "./style.js";

/** Linux's own limit. Nothing can be opened through a longer chain, or a loop. */
const MOST_LINKS = 40;

/** Follows symlinks through a host. Paths are absolute and normalised, in the inner spelling. */
export class Links {
  constructor(
    private readonly host: Host,
    private readonly style: PathStyle,
  ) {}

  /** The path; then, if it is a link, each further link of the chain; and last where it really leads. */
  spellings(path: string): readonly string[] {
    const real = this.follow(path);
    if (real === path) return [path];
    const chain = new Set([path]);
    for (const link of chain) if (chain.size <= MOST_LINKS) chain.add(this.target(link) ?? link);
    chain.delete(real);
    return [...chain, real];
  }

  /** A file that does not exist yet lands wherever its nearest existing parent leads. */
  follow(path: string, linksLeft = MOST_LINKS): string {
    for (let end = path.length; end > 1; end = path.lastIndexOf("/", end - 1)) {
      const head = path.slice(0, end);
      if (!this.mayExist(head)) continue;
      const rest = path.slice(end);
      const real = this.realpath(head);
      if (real !== undefined) return real === head ? path : this.style.resolve(real, `.${rest}`);
      const target = linksLeft > 0 ? this.readlink(head) : undefined;
      if (target !== undefined) return this.follow(this.style.resolve(target, `.${rest}`), linksLeft - 1);
    }
    return path;
  }

  mayExist(path: string): boolean {
    // Even looking at a network share would contact its server.
    if (path.startsWith("//")) return false;
    try {
      return this.host.exists?.(this.style.toNative(path)) ?? true;
    } catch {
      return false;
    }
  }

  /** Where `path` points, if it is itself a link. */
  target(path: string): string | undefined {
    return this.mayExist(path) ? this.readlink(path) : undefined;
  }

  private readlink(path: string): string | undefined {
    try {
      const target = this.host.readlink?.(this.style.toNative(path));
      return target && this.style.resolve(this.realpath(parentOf(path)) ?? parentOf(path), target);
    } catch {
      return undefined;
    }
  }

  private realpath(path: string): string | undefined {
    try {
      const native = this.style.toNative(path);
      const real = this.host.realpath(native);
      return real === native ? path : this.style.resolve("/", real);
    } catch {
      return undefined;
    }
  }
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}
