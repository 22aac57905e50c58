import type { FileAction } from "./action.js";
import type { Workspace } from "./workspace.js";

/** A larger tree is not searched, and the call is asked about. */
const MOST_ENTRIES = 500_000;

/**
 * Visits each file and folder that a recursive action reaches, with its symlink aliases. A folder is entered if `visit`
 * returns true. The result is false if the tree is too large.
 */
export function reachedFiles(
  { path: top, filter }: FileAction,
  workspace: Workspace,
  visit: (path: string, isFolder: boolean, aliases: readonly string[]) => boolean,
): boolean {
  const waiting = [{ prefix: "", places: workspace.symlinkAliases(top) }];
  const entered = new Set<string | undefined>();
  let seen = 0;
  for (const { prefix, places } of waiting) {
    for (const entry of workspace.disk.entries(places[0] ?? top) ?? []) {
      if (++seen > MOST_ENTRIES) return false;
      const isLink = entry.isSymbolicLink();
      const paths = places.map((place) => (place === "/" ? "/" : `${place}/`) + entry.name);
      const [path = top] = paths;
      const isFolder = isLink ? filter?.links === "follow" && !!workspace.disk.names(path) : entry.isDirectory();
      if ((isLink && filter?.links === "skip") || filter?.reaches(prefix + entry.name, isFolder) === false) continue;
      const aliases = isLink ? workspace.symlinkAliases(path) : paths;
      if (!visit(path, isFolder, aliases) || !isFolder || entered.has(aliases.at(-1))) continue;
      if (isLink) entered.add(aliases.at(-1));
      waiting.push({ prefix: `${prefix}${entry.name}/`, places: aliases });
    }
  }
  return true;
}
