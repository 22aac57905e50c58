import { inputBucket, type Row, WHOLE_TOOLS } from "../../runtime/table/format.js";
import { alternatives, type Glob, type HostPattern, type PathPattern, type Pattern } from "../native/pattern.js";
import { globRegex, hostRegex, pathRegex } from "./regex.js";
import { globShortcut, hostShortcut, pathShortcut } from "./shortcuts.js";

/** A row and what is needed to file it. */
export interface Draft {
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
 * holds it is filed under the text before it, and left to its regex.
 */
const WILD = "\uffff";

export function draftRow(pattern: Pattern, rule: number): Draft {
  switch (pattern.kind) {
    case "tool":
      return draftGlob(WHOLE_TOOLS, pattern.glob, { rule, ...(pattern.starred && { form: "wildcard" }) });
    case "input":
      return draftGlob(inputBucket(pattern.tool, pattern.field), pattern.glob, { rule });
    case "name":
      return draftGlob(pattern.tool, pattern.glob, { rule });
    case "command":
      return draftGlob(pattern.shell, pattern.glob, { rule, form: pattern.form });
    case "host":
      return draftHost(pattern, rule);
    case "path":
      return draftPath(pattern, rule);
  }
}

function draftGlob(bucket: string, glob: Glob, row: Omit<Row, "regex">): Draft {
  const [first = "", ...rest] = glob.literals;
  const shortcut = globShortcut(glob);
  return {
    bucket,
    prefix: shortcut?.tail === "words" ? first.slice(0, -1) : first,
    row: { ...row, regex: globRegex(glob), ...shortcut },
    literals: rest,
    samples: alternatives(glob).map((literals) => literals.join(WILD)),
  };
}

function draftHost(pattern: HostPattern, rule: number): Draft {
  const written = pattern.labels.map((label) => label.literals.join(WILD)).join(".");
  const sample = pattern.subdomains ? `${WILD}.${written}` : written;
  const [prefix = "", ...literals] = sample.split(WILD);
  const holdsWild = pattern.labels.some((label) => label.literals.join("").includes(WILD));
  return {
    bucket: "WebFetch",
    prefix,
    row: { rule, regex: hostRegex(pattern), ...(!holdsWild && hostShortcut(pattern)) },
    literals: pattern.labels.length > 0 ? literals : [],
    samples: pattern.labels.length === 0 ? [] : pattern.subdomains ? [sample, `${WILD}.${sample}`] : [sample],
  };
}

function draftPath(pattern: PathPattern, rule: number): Draft {
  const segments = pattern.segments.map((segment) =>
    segment === "**" ? WILD : `${segment.map((token) => (token.kind === "text" ? token.text : WILD)).join("")}/`,
  );
  const [prefix = "", ...literals] = (pattern.anchor + segments.join("").slice(0, -1)).split(WILD);
  const holdsWild = pattern.segments.flat().some((it) => it !== "**" && it.kind === "text" && it.text.includes(WILD));
  const isLiteral = literals.length === 0 && !pattern.directoryOnly;
  return {
    bucket: pattern.access,
    prefix,
    row: {
      rule,
      regex: pathRegex(pattern),
      ...(!holdsWild && pathShortcut(pattern)),
      ...(pattern.negated && { negated: true }),
    },
    literals,
    samples: isLiteral ? [prefix] : [],
  };
}
