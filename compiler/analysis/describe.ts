import { quote } from "../../grammar/index.js";
import { isRecord } from "../../runtime/call.js";
import type { PathSegment, Pattern, Rule } from "../../runtime/core/index.js";
import type { Table } from "../../runtime/table/format.js";
import { mainInput } from "../calls.js";
import { describeCondition } from "../policy/conditions.js";
import type { Invariant, Selector } from "../policy/policy.js";
import { listOf } from "../text.js";
import type { Example } from "./examples.js";
import type { Claim } from "./rulebook.js";

const SUBJECTS = new Map([
  ["Bash", "bash"],
  ["PowerShell", "powershell"],
  ["Read", "read"],
  ["Edit", "edit"],
  ["WebFetch", "fetch"],
  ["Agent", "agent"],
  ["Skill", "skill"],
]);

/** A call as an `expect` spells it, so that it can be pasted into a test. */
export function describeExample({ call, agent, given }: Example): string {
  const { tool, input = {} } = call;
  const [subject, main, fields] = [SUBJECTS.get(tool), mainInput(call), Object.keys(input).length];
  const values = valuesIn(given, []).join(" and ");
  const caller = (agent === undefined ? "" : ` as ${quote(agent)}`) + (values && ` when ${values}`);
  if (subject && main !== undefined && fields === 1) return `${subject} ${quote(main)}${caller}`;
  if (/^mcp__.+?__./s.test(tool) && fields === 0) return describeSelector({ subject: "mcp", pattern: tool }) + caller;
  return `tool ${quote(tool)}${fields === 0 ? "" : ` input ${quote(JSON.stringify(input))}`}${caller}`;
}

function valuesIn(value: unknown, keys: readonly string[]): string[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, inner]) => valuesIn(inner, [...keys, key]));
  return value === undefined
    ? []
    : [
        `${keys.join(".")} = ${typeof value === "string" && keys[0] !== "target" ? quote(value) : String(value as string)}`,
      ];
}

/** A subject and one pattern, as a statement spells them. */
export function describeSelector({ subject, pattern }: Pick<Selector, "subject" | "pattern">): string {
  if (pattern === undefined) return `${subject} all`;
  const [, server, tool] = (subject === "mcp" && /^mcp__(.+?)(?:__(.+))?$/s.exec(pattern)) || [];
  const strings = server === undefined ? [pattern] : tool === undefined ? [server] : [server, tool];
  return [subject, ...strings.map(quote)].join(" ");
}

export function describeInvariant(invariant: Invariant): string {
  const { that, except, mode } = invariant;
  return [
    `never allow ${describeSelector(invariant)}`,
    ...(that ? [`that ${listOf(that)}`] : []),
    ...(except ? [`except ${listOf(except.map(({ value }) => quote(value)))}`] : []),
    ...(mode ? [`in ${mode}`] : []),
  ].join(" ");
}

/** A rule's native pattern, and the clauses that it leaves out: `Bash` alone would misname `bash all that destroys`. */
export function nameRule(rule: Rule, { hook }: Pick<Table, "hook">): string {
  const found = hook?.rules.find(
    ({ hookOnly, rule: { file, line, native } }) =>
      hookOnly && file === rule.file && line === rule.line && native === rule.native,
  );
  const clauses = found && { with: found.with ?? [], that: found.that, when: found.when ?? [], except: [] };
  return [rule.native, describeClauses({ clauses })].filter(Boolean).join(" ");
}

/** What narrows a rule that the hook enforces, as a policy spells it. */
export function describeClauses({ clauses }: Pick<Claim, "clauses">): string | undefined {
  if (!clauses) return undefined;
  const value = (texts: readonly string[]) => listOf(texts.map(quote));
  const patterns = (list: readonly Pattern[]) => list.map(describePattern);
  const conditions = clauses.when.map((it) => describeCondition({ ...it, values: patterns(it.patterns) }));
  const except = clauses.except.flatMap(({ pattern, with: words }) => (pattern && !words ? pattern : []));
  const parts = [
    ...clauses.with.map((words) => `with ${value(words)}`),
    ...(clauses.that ? [`that ${listOf(clauses.that)}`] : []),
    ...(except.length > 0 ? [`except ${value(patterns(except))}`] : []),
    ...(conditions.length > 0 ? [`when ${conditions.join(" and ")}`] : []),
  ];
  return parts.join(" ") || undefined;
}

/** The commands that a Bash rule leaves out, as patterns. */
export function exceptionsOf({ clauses, domain }: Claim): readonly string[] {
  return domain === "Bash"
    ? (clauses?.except ?? []).flatMap(({ pattern }) => (pattern ? describePattern(pattern) : []))
    : [];
}

const ANCHORS = { "//": "/", "~/": "~/", "/": "./", "./": "" };

/** A pattern as a policy could spell it. A path has lost its case, and shows a character class as `?`. */
export function describePattern(pattern: Pattern): string {
  if (pattern.kind === "text") return pattern.glob.literals.join("*");
  if (pattern.kind === "host")
    return [...(pattern.subdomains ? ["*"] : []), ...pattern.labels.map(({ literals }) => literals.join("*"))].join(
      ".",
    );
  const spell = (segment: PathSegment) =>
    segment === "**"
      ? segment
      : segment.map((it) => (it.kind === "text" ? it.text : it.kind === "star" ? "*" : "?")).join("");
  const path = ANCHORS[pattern.anchor] + pattern.segments.map(spell).join("/");
  return path.replace(/^\*\*\/(?=[^/]+$)/, "") + (pattern.directoryOnly ? "/" : "");
}
