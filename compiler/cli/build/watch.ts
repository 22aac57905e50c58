import { type Stats, unwatchFile, watchFile } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Compilation } from "../../compile.js";
import type { PolicyFile } from "../../policy/load.js";
import { StaleError } from "../../project/build/write-files.js";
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
      if (!watched.has(path) && watched.add(path)) watchFile(path, { interval: POLL_MILLISECONDS }, changed);
    }
  }

  /** Node also calls this once for a file that was never there. */
  function changed(now: Stats, before: Stats): void {
    if (now.mtimeMs > 0 || before.mtimeMs > 0) rebuild();
  }

  function rebuild(): void {
    try {
      const compilation = compile();
      // After an error, to mend a used file that was not reached, or to create one that is missing, counts as a change.
      follow([...compilation.files.flatMap(pathsIn), ...(compilation.table ? [] : watched)]);
      build(compilation);
    } catch (failure) {
      if (failure instanceof StaleError) return void setTimeout(rebuild, POLL_MILLISECONDS);
      printFailure(failure);
    }
    printError(errorColors.dim("Watching for changes."));
  }

  follow([resolve(policyPath)]);
  rebuild();
}

function pathsIn({ path, tree }: PolicyFile): string[] {
  const used = tree.statements.flatMap((it) =>
    it.kind === "use" && it.source.kind === "string" ? it.source.text : [],
  );
  return [path, ...used.map((name) => resolve(dirname(path), name))];
}
