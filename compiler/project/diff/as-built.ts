/* A revision holds its policy, but not the packages that the policy uses. Its committed table knows what they said. */
import type { Rule } from "../../../runtime/core/index.js";
import { TableError } from "../../../runtime/table-error.js";
import type { Table } from "../../../runtime/table/format.js";
import { parseTable } from "../../../runtime/table/load.js";
import { meaningOf, Rulebook } from "../../analysis/rulebook.js";
import type { Compiled } from "../../compile.js";
import { readText } from "../../host.js";
import type { StoredTable } from "../build/ownership.js";
import { tablePath } from "../build/target.js";
import type { Revision } from "./side-file.js";

export interface Past {
  /** What the policy meant in the revision. There are two where the table may be older than the policy beside it. */
  readonly books: readonly Rulebook[];
  /** The `never`s that its used files had. */
  readonly proved?: readonly string[];
  /** A file that it uses, whose text at the time is not known. */
  readonly unknownFile?: string;
}

/** `compiled` has today's packages in it. `asLoaded` takes from a table what Claude Code would not heed. */
export function asBuilt(revision: Revision, compiled: Compiled, asLoaded: (table: Table) => Table): Past {
  const current = Rulebook.of({ ...compiled, table: asLoaded(compiled.table) });
  const installed = compiled.files.filter(({ path }) => revision.git?.holds(path) === false);
  if (installed.length === 0) return { books: [current] };
  const table = committedTable(revision);
  if (!table || table.scope !== compiled.table.scope) {
    const unknown = revision.git?.hasSameLockFile() ? undefined : installed.find(({ isStd }) => !isStd);
    return { books: [current], unknownFile: unknown?.name };
  }
  const proved = Array.isArray(table.proved) ? table.proved.map(String) : [];
  const contentOf = ({ rules, settings, hook }: Table) => meaningOf([rules, settings, hook]);
  if (contentOf(table) === contentOf(compiled.table)) return { books: [current], proved };

  const own = new Set(compiled.files.filter((file) => !installed.includes(file)).map(({ name }) => name));
  const isInstalled = ({ file = "" }: Rule) => !own.has(file);
  const ownRules = ({ rules, hook }: Table) =>
    meaningOf([rules.filter((rule) => !isInstalled(rule)), hook?.rules.filter(({ rule }) => !isInstalled(rule))]);
  const built = new Rulebook(asLoaded(table), compiled);
  return { books: ownRules(table) === ownRules(compiled.table) ? [built] : [built, current], proved };
}

function committedTable({ path, host }: Revision): StoredTable | undefined {
  try {
    return host.exists(tablePath(path)) ? parseTable(readText(tablePath(path), host)) : undefined;
  } catch (cause) {
    if (cause instanceof TableError) return undefined;
    throw cause;
  }
}
