import { isModeName, isRecord } from "../call.js";
import { ACTIVITIES, EFFECTS, FIELDS, OPERATORS } from "../core/index.js";
import type { Row } from "../targets/claude/rows/format.js";
import { GAPS, TAILS } from "../targets/claude/rows/shortcut.js";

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

function byKind(tests: Readonly<Record<string, Test>>): Test {
  const kinds = new Map<unknown, Test>(Object.entries(tests));
  return (value) => isRecord(value) && kinds.get(value["kind"])?.(value) === true;
}

function isRegex(value: unknown): boolean {
  try {
    return typeof value === "string" && Boolean(new RegExp(value));
  } catch {
    return false;
  }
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

const isGlob = shape({ literals: areTexts });
const TOKENS: Readonly<Record<string, Test>> = {
  text: shape({ text: isText }),
  one: shape({ regex: isRegex }),
  star: () => true,
};
const PATTERNS: Readonly<Record<string, Test>> = {
  text: shape({ glob: isGlob }),
  host: shape({ subdomains: isFlag, labels: listOf(isGlob) }),
  path: shape({
    anchor: oneOf(["//", "~/", "/", "./"]),
    segments: listOf((it) => it === "**" || listOf(byKind(TOKENS))(it)),
  }),
};
const isPattern = byKind(PATTERNS);
const SELECTOR = { pattern: optional(isPattern), with: optional(listOf(areTexts)) };
const PROGRAM = { observe: optional(oneOf([true])), log: optional(isText), runners: areTexts };

const isDate: Test = (it) => typeof it === "string" && /^\d{4}-\d\d-\d\d$/.test(it);
const isWaiver = shape({ because: isText, by: optional(isText), until: optional(isDate) });
const isCondition = shape({
  field: oneOf(FIELDS),
  name: optional(areTexts),
  operator: oneOf(OPERATORS),
  patterns: listOf(isPattern),
  literal: optional((it) => isFlag(it) || Number.isFinite(it)),
});

const isProgram = shape({
  ...PROGRAM,
  targets: optional(areTexts),
  rules: listOf(
    shape({
      ...SELECTOR,
      rule: isRule,
      subject: oneOf(["bash", "powershell", "read", "edit", "fetch", "agent", "skill", "tool"]),
      that: optional(listOf(oneOf(ACTIVITIES))),
      except: optional(listOf(shape({ ...SELECTOR, waiver: optional(isWaiver) }))),
      when: optional(listOf(isCondition)),
    }),
  ),
});

const isProgramV1 = shape({
  ...PROGRAM,
  version: oneOf([1]),
  rules: listOf(
    shape({
      rule: isRule,
      with: optional(listOf(areTexts)),
      except: optional(areTexts),
      when: optional(listOf(shape({ input: optional(isText), negated: isFlag, values: areTexts }))),
    }),
  ),
});

interface HasEffect {
  readonly effect: string;
}

/** The part of a table that the runtime cannot rely on. Every row is checked, since any might be a deny rule's. */
export function damagedPart({
  version,
  settings,
  rules,
  buckets,
  hook,
}: Readonly<Record<string, unknown>>): string | undefined {
  if (!areSettings(settings)) return "settings";
  if (!listOf(isRule)(rules)) return "rules";
  if (!areBucketsOf(rules as HasEffect[])(buckets)) return "buckets";
  return hook === undefined || (version === 1 ? isSoundHookV1 : isProgram)(hook) ? undefined : "hook";
}

function isSoundHookV1(hook: unknown): boolean {
  if (!isProgramV1(hook)) return false;
  const areBuckets = areBucketsOf((hook as { rules: { rule: HasEffect }[] }).rules.map(({ rule }) => rule));
  return shape({ buckets: areBuckets, exceptions: areBuckets })(hook);
}

function areBucketsOf(rules: readonly HasEffect[]): Test {
  const isRowOf = (effect: string) => (row: unknown) => isRow(row) && rules[row.rule]?.effect === effect;
  const isEffectIndex = ([effect, byPrefix]: [string, unknown]) =>
    isEffect(effect) && valuesOf(listOf(isRowOf(effect)))(byPrefix);
  return valuesOf((bucket) => isRecord(bucket) && Object.entries(bucket).every(isEffectIndex));
}
