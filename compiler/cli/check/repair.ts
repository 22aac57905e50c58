import { resolve } from "node:path";
import { writeFiles } from "../../build/write-files.js";
import { applyFixes } from "../../checks/findings/fixes.js";
import { groupBy } from "../../collections.js";
import type { Diagnostic, Fix } from "../../diagnostics/diagnostic.js";
import { type CompilerHost, nodeCompilerHost } from "../../host.js";
import type { Inspection } from "./inspect.js";

export type Fixed = Diagnostic & { readonly fix: Fix };

/** A fix can overlap another or uncover one, so it takes rounds. This is far more than any chain of them needs. */
const MOST_ROUNDS = 20;

/** Applies every safe fix, in memory until none is left, and then writes all the files or none. */
export function repair(inspect: (host: CompilerHost) => Inspection): { inspection: Inspection; fixed: Fixed[] } {
  const changed = new Map<string, string>();
  const host = {
    ...nodeCompilerHost,
    readFile: (path: string) => changed.get(resolve(path)) ?? nodeCompilerHost.readFile(path),
  };
  const fixed: Fixed[][] = [];
  let inspection = inspect(host);
  for (let round = 0; round < MOST_ROUNDS && fixable(inspection).length > 0; round++) {
    for (const [path, pending] of groupBy(fixable(inspection), ({ file }) => resolve(file))) {
      const { text, applied } = applyFixes(host.readFile(path), pending);
      changed.set(path, text);
      fixed.push(applied);
    }
    inspection = inspect(host);
  }
  writeFiles([...changed].map(([path, text]) => ({ path, text })));
  return { inspection, fixed: fixed.flat() };
}

export function fixable({ diagnostics, leftAlone = [] }: Inspection): Fixed[] {
  return diagnostics.filter((it): it is Fixed => it.fix !== undefined && !leftAlone.includes(it.file));
}
