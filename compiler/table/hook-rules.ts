// A policy's rules as the evaluator reads them. They come from the policy itself, and not from any target's export.
import {
  type Condition,
  type Effect,
  type Exception,
  type Pattern,
  readGlob,
  type Rule,
  type TableRule,
  type Waiver,
} from "../../runtime/core/index.js";
import { widenCommand } from "../../runtime/shell/command/variants.js";
import type { HookProgram } from "../../runtime/table/format.js";
import { readNativeRules, withWidened } from "../../runtime/targets/claude/rules/table-rules.js";
import { groupBy } from "../collections.js";
import { parsePattern } from "../policy/patterns.js";
import type { HookSetting, Policy, PolicyRule, Waiver as PolicyWaiver } from "../policy/policy.js";

/**
 * `describe` gives a rule as decisions report it, or nothing if the rule has been refused. `nameOf` gives a
 * file's name as the table records it.
 */
export function buildHookProgram(
  policy: Policy,
  { observe, log }: Pick<HookSetting, "observe" | "log">,
  hookOnly: readonly PolicyRule[],
  describe: (rule: PolicyRule) => Rule | undefined,
  nameOf: (file: string) => string,
): HookProgram {
  const only = new Set(hookOnly);
  const rules = [...groupBy(policy.rules, ({ statement }) => statement).values()].flatMap((written) => {
    const described = new Map(written.flatMap((it) => [describe(it) ?? []].flat().map((rule) => [rule, it] as const)));
    const made =
      written[0]?.subject === "native"
        ? readNativeRules([...described.keys()])
        : [...described].flatMap(([rule, it]) => toTableRules(it, rule, nameOf));
    return made.map((rule) =>
      only.has(described.get(rule.rule) as PolicyRule) ? { ...rule, hookOnly: true as const } : rule,
    );
  });
  // `mise exec --` and `mise exec` are one runner, since the command is found after any `--`.
  const runners = policy.runners.map(({ value }) =>
    value
      .split(/\s+/)
      .filter((word) => !/^[-*]/.test(word))
      .join(" "),
  );
  const { targets } = policy;
  const hasOthers = targets.some((name) => name !== "claude");
  return {
    ...(observe && { observe }),
    ...(log !== undefined && { log }),
    ...(hasOthers && { targets }),
    runners,
    rules,
  };
}

function toTableRules(written: PolicyRule, rule: Rule, nameOf: (file: string) => string): TableRule[] {
  const { subject, effect, that } = written;
  if (subject === "native") return [];
  const text = patternText(written);
  const pattern = text === undefined ? undefined : parsePattern(subject, text, effect);
  if (text !== undefined && !pattern) return [];
  const except = written.except.flatMap(({ value, waiver }): Exception[] => {
    const exception = parsePattern(subject, value, "deny");
    // An exception to an allow is read as broadly as a deny.
    const others =
      subject === "bash" && effect === "allow" && exception?.kind === "text" ? widenCommand(exception.glob) : [];
    return exception ? [{ pattern: exception, ...(waiver && { waiver: toWaiver(waiver, nameOf) }) }, ...others] : [];
  });
  return withWidened({
    rule,
    subject: subject === "mcp" ? "tool" : subject,
    ...(pattern && { pattern }),
    ...(written.with.length > 0 && { with: written.with }),
    ...(that && { that }),
    ...(except.length > 0 && { except }),
    ...(written.when.length > 0 && { when: written.when.map((it) => toCondition(it, effect)) }),
  });
}

/** Undefined for every call of the subject. */
function patternText({ subject, pattern, with: words }: PolicyRule): string | undefined {
  if (pattern === undefined) return subject === "mcp" ? "mcp__*" : undefined;
  if (subject === "bash" && pattern === "*") return undefined;
  // The words of a `with` may follow a pattern that does not end in a star.
  return words.length > 0 && !pattern.endsWith("*") ? `${pattern} *` : pattern;
}

function toWaiver({ statement, because, by, until }: PolicyWaiver, nameOf: (file: string) => string): Waiver {
  return { file: nameOf(statement.file), line: statement.line, because, ...(by && { by }), ...(until && { until }) };
}

function toCondition(
  { field, name, operator, literal, values }: PolicyRule["when"][number],
  effect: Effect,
): Condition {
  const condition = { field, ...(name && { name }), operator, ...(literal !== undefined && { literal }) };
  // A path whose match leads to an approval is read as narrowly as that of an allow rule.
  const reading = (effect === "allow") === (operator === "=") ? "allow" : "deny";
  const parse = (value: string): Pattern | undefined => {
    if (field === "cwd" || field === "path") return parsePattern("edit", value, reading);
    return field === "host" ? parsePattern("fetch", value, effect) : { kind: "text", glob: readGlob(value) };
  };
  return { ...condition, patterns: values.flatMap((value) => parse(value) ?? []) };
}
