import { resolve } from "node:path";
import { parse } from "../../../grammar/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import { nodeHost } from "../../../runtime/node.js";
import { applyFixes } from "../../checks/findings/fixes.js";
import { groupBy } from "../../collections.js";
import type { Diagnostic, Fix } from "../../diagnostics/diagnostic.js";
import { readText, withFiles } from "../../host.js";
import { requireReadBack } from "../../project/build/read-back.js";
import { writeFiles } from "../../project/build/write-files.js";
import { readJson } from "../../targets/claude/settings/json.js";
import type { Inspection } from "./inspect.js";

export type Fixed = Diagnostic & { readonly fix: Fix };

/** A fix can overlap another or uncover one, so it takes rounds. This is far more than any chain of them needs. */
const MOST_ROUNDS = 20;

/** A file that parsed as a policy, or as JSON, must still do so after its fixes. */
const parsers = [
  (text: string) => parse(text).problems.length === 0,
  (text: string) => readJson(text).faults.length === 0,
];

/** Applies every safe fix, in memory until none is left, and then writes all the files or none. */
export function repair(inspect: (host: SystemHost) => Inspection): { inspection: Inspection; fixed: Fixed[] } {
  const changed = new Map<string, string>();
  // Each file is read once, since a fix's offsets hold only for the text that was inspected.
  const originals = new Map<string, string>();
  const readOnce = (path: string) => {
    const text = originals.get(resolve(path)) ?? readText(path, nodeHost);
    originals.set(resolve(path), text);
    return text;
  };
  const host = withFiles(nodeHost, { ...nodeHost, readFile: (path) => changed.get(resolve(path)) ?? readOnce(path) });
  const fixed: Fixed[][] = [];
  let inspection = inspect(host);
  for (let round = 0; round < MOST_ROUNDS && fixable(inspection).length > 0; round++) {
    for (const [path, pending] of groupBy(fixable(inspection), ({ file }) => resolve(file))) {
      const { text, applied } = applyFixes(readText(path, host), pending);
      changed.set(path, text);
      fixed.push(applied);
    }
    inspection = inspect(host);
  }
  for (const [path, text] of changed) {
    const isBroken = () => parsers.some((parses) => parses(readOnce(path)) && !parses(text));
    requireReadBack(`\`${path}\``, isBroken, false);
  }
  const listed = (texts: ReadonlyMap<string, string>) => [...texts].map(([path, text]) => ({ path, text }));
  writeFiles(listed(changed), listed(originals));
  return { inspection, fixed: fixed.flat() };
}

export function fixable({ diagnostics, leftAlone = [] }: Inspection): Fixed[] {
  return diagnostics.filter((it): it is Fixed => it.fix !== undefined && !leftAlone.includes(it.file));
}
