// Reads a table of version 1, whose hook held only the rules that Claude Code's own lists lack, as regexes.
import {
  type Anchor,
  type Condition,
  type Pattern,
  readGlob,
  type Rule,
  type Selector,
  type Subject,
  type TableRule,
} from "../core/index.js";
import { parseGitignore, parseHost } from "../patterns.js";
import { commandPattern, widenCommand } from "../shell/command/variants.js";
import { damagedTable } from "../table-error.js";
import { type Buckets, type Row, WHOLE_TOOLS } from "../targets/claude/rows/format.js";
import { readNativeRules, withWidened } from "../targets/claude/rules/table-rules.js";
import { type Table, TABLE_VERSION } from "./format.js";

interface HookRuleV1 {
  readonly rule: Rule;
  readonly with?: readonly (readonly string[])[];
  readonly size?: number;
  /** For commands. Other subjects' exceptions are rows. */
  readonly except?: readonly string[];
  readonly when?: readonly { readonly input?: string; readonly negated: boolean; readonly values: readonly string[] }[];
}

export interface TableV1 extends Omit<Table, "version" | "hook"> {
  readonly hook?: Omit<NonNullable<Table["hook"]>, "rules"> & {
    readonly rules: readonly HookRuleV1[];
    readonly buckets: Buckets;
    readonly exceptions: Buckets;
  };
}

export function migrateTable({ hook, ...table }: TableV1): Table {
  if (!hook) return { ...table, version: TABLE_VERSION };
  const { observe, log, runners } = hook;
  const [patterns, exceptions] = [rowsByRule(hook.buckets), rowsByRule(hook.exceptions)];
  const exported = new Set(table.rules.map(({ effect, native }) => effect + native));
  const own = hook.rules.flatMap((old, at) => {
    const hookOnly = !exported.has(old.rule.effect + old.rule.native);
    return (patterns.get(at) ?? []).flatMap((row) =>
      withWidened({ ...migrateRule(old, row, exceptions.get(at) ?? []), ...(hookOnly && { hookOnly }) }),
    );
  });
  const rules = [...own, ...readNativeRules(table.rules)].flatMap(withAllHosts);
  const program = { ...(observe && { observe }), ...(log !== undefined && { log }), runners, rules };
  return { ...table, version: TABLE_VERSION, hook: program };
}

interface BucketRow {
  readonly bucket: string;
  readonly row: Row;
}

function migrateRule(old: HookRuleV1, main: BucketRow, exceptions: readonly BucketRow[]): TableRule {
  const { rule, with: words, size, when } = old;
  const commands = (old.except ?? [])
    .map(commandPattern)
    .flatMap((pattern): Selector[] => [{ pattern }, ...(rule.effect === "allow" ? widenCommand(pattern.glob) : [])]);
  const except = [...commands, ...exceptions.map((it) => ({ pattern: patternOf(it) }))];
  const conditions = when?.map(({ input, negated, values }): Condition => ({
    ...(input === undefined ? { field: "agent" } : { field: "input", name: [input] }),
    operator: negated ? "!=" : "=",
    patterns: values.map((value) => ({ kind: "text", glob: readGlob(value) })),
  }));
  // `fetch all` and the like were stored as the tool's name, so only their exceptions show the subject.
  const bucket = main.bucket === WHOLE_TOOLS ? (exceptions[0]?.bucket ?? WHOLE_TOOLS) : main.bucket;
  const isAll = bucket !== main.bucket || (bucket === "Bash" && main.row.regex === "^.*$");
  return {
    rule,
    subject: SUBJECTS.get(bucket) ?? "tool",
    ...(!isAll && { pattern: patternOf(main) }),
    ...(words && { with: words }),
    ...(size !== undefined && { size }),
    ...(except.length > 0 && { except }),
    ...(conditions && { when: conditions }),
  };
}

/** Version 1 stored `fetch all` and `tool "WebFetch"` alike. A deny or ask takes the stricter meaning. */
function withAllHosts(it: TableRule): TableRule[] {
  const { pattern: _, ...all } = it;
  const mayMeanAll = it.subject === "tool" && it.rule.native === "WebFetch" && it.rule.effect !== "allow";
  return mayMeanAll && !it.except ? [it, { ...all, subject: "fetch" }] : [it];
}

const SUBJECTS = new Map<string, Subject>([
  ["Bash", "bash"],
  ["PowerShell", "powershell"],
  ["Read", "read"],
  ["Edit", "edit"],
  ["WebFetch", "fetch"],
  ["Agent", "agent"],
  ["Skill", "skill"],
]);

function rowsByRule(buckets: Buckets): Map<number, BucketRow[]> {
  const rows = new Map<number, BucketRow[]>();
  for (const [bucket, byEffect] of Object.entries(buckets)) {
    for (const row of Object.values(byEffect).flatMap((byPrefix) => Object.values(byPrefix).flat())) {
      if (!rows.get(row.rule)?.push({ bucket, row })) rows.set(row.rule, [{ bucket, row }]);
    }
  }
  return rows;
}

/** Every piece that version 1 wrote into a regex, with what it stood for in a pattern. */
const PIECES: readonly (readonly [RegExp, string])[] = [
  [/\(\?=\(|\)\)\(\?:\\\d+\)|\(\?=\[\^\/\]\)|\^|\$/y, ""],
  [/\(\?: \.\*\)\?/y, " *"],
  [/\(\?:\[\^\/\]\+\/\)\*\??/y, "**/"],
  [/(?:\.|\[\^\\?\/\]|\[\^\.:\])\*\??|\.\+/y, "*"],
  [/\(\?=\/\)/y, "/"],
  [/\(\?!\\?\/\)\[\^\\?\/\]/y, "?"],
  [/\(\?!\\?\/\)(\[(?:\\.|[^\\\]])+\])/y, "$1"],
];

/** The pattern that a row's regex was written from. */
function patternOf({ bucket, row }: BucketRow): Pattern {
  const isPath = bucket === "Read" || bucket === "Edit";
  const text = patternText(row.regex, isPath);
  if (bucket === "WebFetch") return parseHost(text);
  if (bucket === "Bash" || bucket === "PowerShell") return commandPattern(text);
  if (!isPath) return { kind: "text", glob: readGlob(text) };
  const [, anchor, rest] = /^([.~/]?\/)(.*)$/s.exec(text) ?? [];
  const path = anchor && parseGitignore(anchor as Anchor, `/${rest}`);
  // A rule without its pattern would cover everything.
  if (!path) throw damagedTable("hook");
  return path;
}

function patternText(regex: string, isPath: boolean): string {
  let text = "";
  for (let at = 0; at < regex.length;) {
    const [piece] = PIECES.flatMap(([syntax, meaning]) => {
      syntax.lastIndex = at;
      const match = syntax.exec(regex);
      return match ? { length: match[0].length, text: meaning.replace("$1", () => match[1] ?? "") } : [];
    });
    const length = piece?.length ?? (regex[at] === "\\" ? 2 : 1);
    const literal = regex.charAt(at + length - 1);
    text += piece?.text ?? (isPath && /[*?[\\ ]/.test(literal) ? `\\${literal}` : literal);
    at += length;
  }
  return text;
}
