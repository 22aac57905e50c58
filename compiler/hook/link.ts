import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";

/** Makes a symlink and the folders above it. False if it cannot, as where home is read-only. */
export function link(target: string, path: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    symlinkSync(target, path);
    return true;
  } catch {
    return false;
  }
}
