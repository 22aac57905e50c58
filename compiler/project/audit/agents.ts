/* Whether each coding agent that a repository configures, beside Claude Code, goes through the audited hook. */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Input } from "../../../runtime/core/index.js";
import type { Table } from "../../../runtime/table/format.js";
import { describeCause } from "../../file-error.js";
import { isAsGenerated } from "../../table/hook-file.js";
import { targetsUsedIn } from "../../targets/registry.js";
import type { Exporter, ExportEntry } from "../../targets/target.js";
import { type Document, openDocument } from "../build/documents.js";
import { findSwitches } from "../build/switches.js";
import { type Evidence, type Finding, finding } from "./finding.js";
import type { Hook } from "./hooks.js";
import type { Repository } from "./repository.js";

/** `example` is a call that the baseline stops. */
export function unguardedAgents(repository: Repository, hooks: readonly Hook[], example?: Evidence): Finding[] {
  const hook = hooks.find(({ scope, fault }) => scope === "project" && !fault);
  return targetsUsedIn(repository.root, repository.host).flatMap((target) => {
    const { name, title, exporter } = target;
    if (!exporter) return [];
    const gaps = hook?.table ? findGaps(exporter, repository, hook.file, hook.table) : ["no audited hook guards it"];
    const advice = `name claude and ${name} in the policy's target, and run permc build`;
    if (gaps.length > 0) return finding("unguarded-agent", title, [...gaps, advice], example);
    const causes = findSwitches(target, ["project"], repository.root, repository.host).map(
      ({ file, text }) => `${text} in ${repository.nameOf(file)}`,
    );
    return causes.length > 0 ? finding("hook-disabled", title, causes, example) : [];
  });
}

/** The files that lack something which a build of this table would write for the target. */
function findGaps(exporter: Exporter, repository: Repository, hook: string, table: Table): string[] {
  const { root, host } = repository;
  const nameOf = (file: string) => repository.nameOf(join(exporter.folder("project", root, host), file));
  const textOf = (file: string) => repository.read(nameOf(file));
  const open = (file: string) => openDocument(file, textOf(file) ?? "");
  const read = (file: string) => (textOf(file) === undefined ? undefined : (open(file).get([]) as Input));
  try {
    const rules = table.hook?.rules ?? [];
    const { files } = exporter.export({ scope: "project", root, host, table, rules, hookFile: join(root, hook), read });
    const isBuilt = (it: (typeof files)[number]) =>
      "text" in it ? isAsGenerated(textOf(it.file) ?? "", it.text) : holdsAll(open(it.file), it.entries);
    return files.filter((it) => !isBuilt(it)).map(({ file }) => `${nameOf(file)} lacks what a build would write`);
  } catch (cause) {
    return [`its settings cannot be read: ${describeCause(cause)}`];
  }
}

function holdsAll(document: Document, entries: readonly ExportEntry[]): boolean {
  return entries.every((entry) => {
    const found = document.get([...entry.path]);
    if ("value" in entry) return isDeepStrictEqual(found, entry.value);
    return Array.isArray(found) && found.some((item) => isDeepStrictEqual(item, entry.item));
  });
}
