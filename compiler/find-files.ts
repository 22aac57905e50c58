import { readdirSync } from "node:fs";
import { join } from "node:path";

const SKIPPED = new Set(["node_modules", ".git"]);

/** The files with an extension under a directory, in order. Symlinked directories are not followed. */
export function findFiles(directory: string, extension: string): string[] {
  return readdirSync(directory, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(directory, entry.name);
      if (entry.isDirectory()) return SKIPPED.has(entry.name) ? [] : findFiles(path, extension);
      return entry.name.endsWith(extension) ? path : [];
    });
}
