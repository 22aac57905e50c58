import { EFFECTS, isModeName, isRecord } from "../call.js";
import { HOOK_VERSION } from "../hook/program.js";
import type { Row } from "./format.js";
import { GAPS, TAILS } from "./shortcut.js";

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isFlag: Test = (value) => typeof value === "boolean";
const optional = (test: Test) => (value: unknown) => value === undefined || test(value);
const listOf = (test: Test) => (value: unknown) => Array.isArray(value) && value.every(test);
const valuesOf = (test: Test) => (value: unknown) => isRecord(value) && Object.values(value).every(test);
const oneOf = (values: readonly unknown[]) => (value: unknown) => values.includes(value);

function shape(fields: Readonly<Record<string, Test>>): Test {
  const tests = Object.entries(fields);
  return (value) => isRecord(value) && tests.every((field) => field[1](value[field[0]]));
}

const areTexts = listOf(isText);
const isEffect = oneOf(EFFECTS);
const isTail = oneOf(TAILS);
const isGap = oneOf(GAPS);

const areSettings = shape({
  permissions: shape({
    defaultMode: optional(isModeName),
    additionalDirectories: optional(areTexts),
    blockReadsExemptPaths: optional(areTexts),
  }),
  sandbox: optional(shape({ excludedCommands: optional(areTexts) })),
});

const isRule = shape({ effect: isEffect, native: isText, reason: optional(isText), base: optional(isText) });

const hasRowFields = shape({
  rule: Number.isInteger,
  regex: isText,
  needle: optional(isText),
  tail: optional(isTail),
  around: optional((pair) => Array.isArray(pair) && isGap(pair[0]) && isTail(pair[1])),
  form: optional(oneOf(["exact", "prefix", "wildcard"])),
});

/** A search for an empty needle would never end. */
function isRow(value: unknown): value is Row {
  return hasRowFields(value) && ((value as Row).around === undefined || Boolean((value as Row).needle));
}

const isProgram = shape({
  version: oneOf([HOOK_VERSION]),
  observe: optional(oneOf([true])),
  log: optional(isText),
  runners: areTexts,
  rules: listOf(
    shape({
      rule: isRule,
      with: optional(listOf(areTexts)),
      except: optional(areTexts),
      when: optional(listOf(shape({ input: optional(isText), negated: isFlag, values: areTexts }))),
      literals: optional(areTexts),
    }),
  ),
});

interface HasEffect {
  readonly effect: string;
}

/** The part of a table that the runtime cannot rely on. Every row is checked, since any might be a deny rule's. */
export function damagedPart({ settings, rules, buckets, hook }: Readonly<Record<string, unknown>>): string | undefined {
  if (!areSettings(settings)) return "settings";
  if (!listOf(isRule)(rules)) return "rules";
  if (!areBucketsOf(rules as HasEffect[])(buckets)) return "buckets";
  return hook === undefined || isSoundHook(hook) ? undefined : "hook";
}

function isSoundHook(hook: unknown): boolean {
  if (!isProgram(hook)) return false;
  const areBuckets = areBucketsOf((hook as { rules: { rule: HasEffect }[] }).rules.map(({ rule }) => rule));
  return shape({ buckets: areBuckets, exceptions: areBuckets })(hook);
}

function areBucketsOf(rules: readonly HasEffect[]): Test {
  const isRowOf = (effect: string) => (row: unknown) => isRow(row) && rules[row.rule]?.effect === effect;
  const isShelf = ([effect, byPrefix]: [string, unknown]) =>
    isEffect(effect) && valuesOf(listOf(isRowOf(effect)))(byPrefix);
  return valuesOf((bucket) => isRecord(bucket) && Object.entries(bucket).every(isShelf));
}
