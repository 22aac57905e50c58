/*
 * The table as the generated hook holds it. The rules of one statement differ in little but their pattern, so each rule
 * stores only what sets it apart from the one before. The hook does not use Claude Code's index, which is left out.
 */
import type { TableRule } from "../core/index.js";
import type { Table } from "./format.js";

type Fields = Readonly<Record<string, unknown>>;

/** The commonest stretches of the JSON. Each is stored as two quotes and its number, which JSON itself never holds. */
const PHRASES = [
  '{"pattern":{"kind":"text","glob":{"literals":[',
  '{"pattern":{"kind":"path","anchor":',
  ',""],"optionalTail":true}}',
  ',"directoryOnly":false}',
  '{"kind":"text","text":',
  '{"native":"Bash(',
];

export function packTable({ buckets: _buckets, ...table }: Table): string {
  const { rules, hook } = table;
  const own = hook?.rules.map(({ rule: _rule, ...rest }) => rest) ?? [];
  const reported =
    hook?.rules.map((it) => (it.rule.native === usualName(it) ? { ...it.rule, native: true } : it.rule)) ?? [];
  const packed = hook && { ...hook, rules: [differences(own), differences(reported)] };
  const json = JSON.stringify({ ...table, rules: differences(rules), hook: packed });
  return PHRASES.reduce((text, phrase, at) => text.replaceAll(phrase, `""${at}`), json);
}

/** It checks nothing, and its `buckets` are empty. */
export function unpackTable(text: string): Table {
  const json = PHRASES.reduceRight((rest, phrase, at) => rest.replaceAll(`""${at}`, phrase), text);
  const table = JSON.parse(json) as { rules: Fields[]; hook?: { rules: [Fields[], Fields[]] } };
  const [own = [], reported = []] = table.hook?.rules.map(restore) ?? [];
  own.forEach((it, at) => {
    const rule = (it["rule"] = reported[at]);
    if (rule?.["native"] === true) rule["native"] = usualName(it);
  });
  const hook = table.hook && { ...table.hook, rules: own };
  return { ...table, rules: restore(table.rules), buckets: {}, hook } as unknown as Table;
}

/** What decisions call most command rules, which is stored as `true`. */
function usualName({ pattern }: Pick<TableRule, "pattern">): string | undefined {
  return pattern?.kind === "text" ? `Bash(${pattern.glob.literals.join("*")})` : undefined;
}

/** `null` marks a key that the item before has and this one lacks. */
function differences(items: readonly object[]): Fields[] {
  return (items as Fields[]).map((item, at, all) => {
    const before = all[at - 1] ?? {};
    const keys = Object.keys({ ...before, ...item }).sort();
    const changed = keys.filter((key) => JSON.stringify(item[key]) !== JSON.stringify(before[key]));
    return Object.fromEntries(changed.map((key) => [key, item[key] ?? null]));
  });
}

function restore(changes: readonly Fields[]): Record<string, unknown>[] {
  const item: Record<string, unknown> = {};
  return changes.map((change) => {
    for (const key in change) item[key] = change[key] ?? undefined;
    return { ...item };
  });
}
