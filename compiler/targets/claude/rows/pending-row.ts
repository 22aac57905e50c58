import { alternatives, type Glob, type HostPattern } from "../../../../runtime/core/index.js";
import {
  inputBucket,
  type Row,
  type RowsByPrefix,
  MAX_SCANNED_ROWS,
  WHOLE_TOOLS,
} from "../../../../runtime/targets/claude/rows/format.js";
import type { PathPattern, Pattern } from "../../../../runtime/targets/claude/rules/pattern.js";
import { groupBy } from "../../../collections.js";
import { globRegex, hostRegex, pathRegex } from "./regex.js";
import { globShortcut, hostShortcut, pathShortcut } from "./shortcuts.js";

/** A row, with what is needed to index it and to find the rows that make it redundant. */
export interface PendingRow {
  readonly bucket: string;
  readonly prefix: string;
  readonly row: Row;
  /** Other texts that every match contains. */
  readonly literals: readonly string[];
  /** A row that matches all of these matches everything that this one does. Empty if that cannot be told. */
  readonly samples: readonly string[];
}

/**
 * Stands for a star's text in samples. No literal matches it, so only another star can. A host or path pattern that
 * holds it is indexed under the text before it, and left to its regex.
 */
const WILDCARD = "\uffff";

export function rowFor(pattern: Pattern, rule: number): PendingRow {
  switch (pattern.kind) {
    case "tool":
      return globRow(WHOLE_TOOLS, pattern.glob, { rule, ...(pattern.starred && { form: "wildcard" }) });
    case "input":
      return globRow(inputBucket(pattern.tool, pattern.field), pattern.glob, { rule });
    case "name":
      return globRow(pattern.tool, pattern.glob, { rule });
    case "command":
      return globRow(pattern.shell, pattern.glob, { rule, form: pattern.form });
    case "host":
      return hostRow(pattern, rule);
    case "path":
      return pathRow(pattern, rule);
  }
}

function globRow(bucket: string, glob: Glob, row: Omit<Row, "regex">): PendingRow {
  const [first = "", ...rest] = glob.literals;
  const shortcut = globShortcut(glob);
  return {
    bucket,
    prefix: shortcut?.tail === "words" ? first.slice(0, -1) : first,
    row: { ...row, regex: globRegex(glob), ...shortcut },
    literals: rest,
    samples: alternatives(glob).map((literals) => literals.join(WILDCARD)),
  };
}

function hostRow(pattern: HostPattern, rule: number): PendingRow {
  const written = pattern.labels.map((label) => label.literals.join(WILDCARD)).join(".");
  const sample = pattern.subdomains ? `${WILDCARD}.${written}` : written;
  const [prefix = "", ...literals] = sample.split(WILDCARD);
  const holdsWildcard = pattern.labels.some((label) => label.literals.join("").includes(WILDCARD));
  return {
    bucket: "WebFetch",
    prefix,
    row: { rule, regex: hostRegex(pattern), ...(!holdsWildcard && hostShortcut(pattern)) },
    literals: pattern.labels.length > 0 ? literals : [],
    samples: pattern.labels.length === 0 ? [] : pattern.subdomains ? [sample, `${WILDCARD}.${sample}`] : [sample],
  };
}

function pathRow(pattern: PathPattern, rule: number): PendingRow {
  const segments = pattern.segments.map((segment) =>
    segment === "**"
      ? WILDCARD
      : `${segment.map((token) => (token.kind === "text" ? token.text : WILDCARD)).join("")}/`,
  );
  const [prefix = "", ...literals] = (pattern.anchor + segments.join("").slice(0, -1)).split(WILDCARD);
  const holdsWildcard = pattern.segments
    .flat()
    .some((it) => it !== "**" && it.kind === "text" && it.text.includes(WILDCARD));
  const isLiteral = literals.length === 0 && !pattern.directoryOnly;
  return {
    bucket: pattern.access,
    prefix,
    row: {
      rule,
      regex: pathRegex(pattern),
      ...(!holdsWildcard && pathShortcut(pattern)),
      ...(pattern.negated && { negated: true }),
    },
    literals,
    samples: isLiteral ? [prefix] : [],
  };
}

export function groupByPrefix(rows: readonly PendingRow[]): RowsByPrefix {
  const groups = [...groupBy(rows, (pending) => pending.prefix)].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(groups.map(([prefix, group]) => [prefix, withNeedles(group)]));
}

/** Where many rows share a prefix, gives each as its needle the literal that the fewest others have. */
function withNeedles(rows: readonly PendingRow[]): Row[] {
  if (rows.length <= MAX_SCANNED_ROWS) return rows.map((pending) => pending.row);
  const uses = groupBy(
    rows.flatMap((pending) => pending.literals),
    (literal) => literal,
  );
  const rarestFirst = (a: string, b: string) =>
    (uses.get(a)?.length ?? 0) - (uses.get(b)?.length ?? 0) || b.length - a.length;
  return rows.map(({ row, literals }) => {
    const [needle] = literals.filter(Boolean).sort(rarestFirst);
    return needle && !row.around ? { ...row, needle } : row;
  });
}
