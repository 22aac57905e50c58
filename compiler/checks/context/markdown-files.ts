import { join } from "node:path";
import type { SystemHost } from "../../../runtime/host.js";

type Disk = Pick<SystemHost, "readdir" | "realpath">;

/** What reading a missing folder, a file or a loop of links fails with. */
const NO_FOLDER = new Set(["ENOENT", "ENOTDIR", "ELOOP"]);

/** The paths in a folder, in order. Undefined for what is no folder. */
export function entriesOf(folder: string, disk: Disk): string[] | undefined {
  try {
    return disk
      .readdir(folder)
      .toSorted()
      .map((name) => join(folder, name));
  } catch (cause) {
    if (NO_FOLDER.has((cause as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw cause;
  }
}

/** Symlinks are followed, since shared commands are often linked in. `seen` ends a loop of them. */
export function markdownUnder(path: string, disk: Disk, seen = new Set<string>()): string[] {
  const entries = entriesOf(path, disk);
  if (!entries) return path.endsWith(".md") ? [path] : [];
  const real = disk.realpath(path);
  if (seen.has(real)) return [];
  seen.add(real);
  return entries.flatMap((entry) => markdownUnder(entry, disk, seen));
}
