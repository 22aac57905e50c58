import { readdirSync } from "node:fs";
import { join } from "node:path";

const SKIPPED = new Set(["node_modules", ".git"]);

/** The `.perm` files under a directory, in order. Symlinked directories are not followed. */
export function findPolicyFiles(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(directory, entry.name);
      if (entry.isDirectory()) return SKIPPED.has(entry.name) ? [] : findPolicyFiles(path);
      return entry.name.endsWith(".perm") ? path : [];
    });
}
