import { unwatchFile, watchFile } from "node:fs";
import { resolve } from "node:path";
import type { Compilation } from "../../compile.js";
import { errorColors, printError, printFailure } from "../output.js";

const POLL_MILLISECONDS = 200;

/** Builds now and whenever the policy or a file that it uses changes. Polling survives editors that save by renaming. */
export function watch(policyPath: string, compile: () => Compilation, build: (compilation: Compilation) => void): void {
  const watched = new Set<string>();

  function follow(paths: readonly string[]): void {
    for (const path of watched) {
      if (!paths.includes(path) && watched.delete(path)) unwatchFile(path);
    }
    for (const path of paths) {
      if (!watched.has(path) && watched.add(path)) watchFile(path, { interval: POLL_MILLISECONDS }, rebuild);
    }
  }

  function rebuild(): void {
    try {
      const compilation = compile();
      // After an error some used files may not have been reached, and mending one of them has to count as a change.
      follow([...compilation.files.map(({ path }) => path), ...(compilation.table ? [] : watched)]);
      build(compilation);
    } catch (failure) {
      printFailure(failure);
    }
    printError(errorColors.dim("Watching for changes."));
  }

  follow([resolve(policyPath)]);
  rebuild();
}
