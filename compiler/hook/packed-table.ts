// The table as the generated hook holds it: in parts of JSON, each of which is parsed when it is first used.
import type { Buckets, Row, Table } from "../../runtime/table/format.js";

/** A part's text, or its bytes. */
type Part = { toString(): string };

const RULES_IN_PART = 64;

/** The first part is the table, with the number of a later part in place of each large value. */
export function packTable({ hook, ...table }: Table): string[] {
  const parts = [""];
  const store = (value: unknown) => parts.push(JSON.stringify(value, withoutUnusedRegex)) - 1;
  const pack = ({ rules, buckets }: { readonly rules: readonly unknown[]; readonly buckets: Buckets }): Packed => ({
    count: rules.length,
    rules: rules.flatMap((_, at) => (at % RULES_IN_PART === 0 ? store(rules.slice(at, at + RULES_IN_PART)) : [])),
    buckets: mapValues(buckets, (bucket) => mapValues(bucket, store)),
  });
  return [JSON.stringify({ ...table, ...pack(table), hook: hook && { ...hook, ...pack(hook) } }), ...parts.slice(1)];
}

interface Packed {
  readonly count: number;
  readonly rules: readonly number[];
  readonly buckets: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

/** A row with a shortcut is matched without its regex, unless its list has negations. */
function withoutUnusedRegex(_key: string, value: Partial<Row> | null | undefined): unknown {
  return typeof value?.regex === "string" && (value.tail ?? value.around) && value.list === undefined
    ? { ...value, regex: "" }
    : value;
}

export function unpackTable(parts: readonly Part[]): Table {
  const parsed: unknown[] = [];
  const part = (at = -1): unknown => (parsed[at] ??= JSON.parse(String(parts[at])));
  const unpack = ({ count, rules, buckets, ...rest }: Packed) => ({
    ...rest,
    rules: lazyList(count, (at) => (part(rules[Math.floor(at / RULES_IN_PART)]) as unknown[])[at % RULES_IN_PART]),
    buckets: mapValues(buckets, (bucket) => mapValues(bucket, (at) => lazyRecord(() => part(at) as object))),
  });
  const head = part(0) as Packed & { readonly hook: Packed };
  return { ...unpack(head), hook: unpack(head.hook) } as unknown as Table;
}

function lazyList(length: number, item: (at: number) => unknown): unknown[] {
  const isIndex = (key: string | symbol) => typeof key === "string" && Number(key) < length;
  const list: unknown[] = [];
  list.length = length;
  return new Proxy(list, {
    has: (target, key) => isIndex(key) || key in target,
    get: (target, key): unknown => (isIndex(key) ? item(Number(key)) : Reflect.get(target, key)),
  });
}

function lazyRecord(load: () => object): object {
  return new Proxy(
    {},
    {
      get: (_, key): unknown => Reflect.get(load(), key),
      ownKeys: () => Reflect.ownKeys(load()),
      getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(load(), key),
    },
  );
}

function mapValues<From, To>(record: Readonly<Record<string, From>>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));
}
