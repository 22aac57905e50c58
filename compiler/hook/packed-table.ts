// The table as the generated hook holds it: one line of JSON for each large part, which is parsed when it is first used.
import type { HookProgram } from "../../runtime/hook/program.js";
import type { Row, Table } from "../../runtime/table/format.js";

export const PACKED_LINES = 5;

export function packTable({ rules, buckets, hook, ...table }: Table): string {
  const head = { ...table, hook: { ...hook, rules: undefined, buckets: undefined } };
  return [head, rules, buckets, hook?.rules, hook?.buckets]
    .map((part) => JSON.stringify(part ?? [], withoutUnusedRegex))
    .join("\n");
}

/** A row with a shortcut is matched without its regex, unless its list has negations. */
function withoutUnusedRegex(_key: string, value: Partial<Row> | null | undefined): unknown {
  return typeof value?.regex === "string" && (value.tail ?? value.around) && value.list === undefined
    ? { ...value, regex: "" }
    : value;
}

export function unpackTable(text: string): Table {
  const [head = "", rules, buckets, hookRules, hookBuckets] = text.split("\n");
  const table = JSON.parse(head) as Table & { readonly hook: HookProgram };
  parseOnDemand(table, { rules, buckets });
  parseOnDemand(table.hook, { rules: hookRules, buckets: hookBuckets });
  return table;
}

function parseOnDemand(owner: object, parts: Readonly<Record<string, string | undefined>>): void {
  for (const [name, json = ""] of Object.entries(parts)) {
    let value: unknown;
    Object.defineProperty(owner, name, { enumerable: true, get: () => (value ??= JSON.parse(json) as unknown) });
  }
}
