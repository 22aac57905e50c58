/* Variants of a call that meet a rule's clauses, or that escape a guard's conditions. */
import { posix } from "node:path";
import type { Call } from "../../runtime/call.js";
import type { Condition } from "../../runtime/core/index.js";
import { findProgram } from "../../runtime/shell/command/specs.js";
import { lineOf } from "../../runtime/targets/actions.js";
import { groupBy } from "../collections.js";
import { withValueAt } from "../policy/given.js";
import { conditionsOf } from "./clauses.js";
import { sampleOf } from "./commands/reach.js";
import { fieldOf, findValue, negate, passesIfAbsent } from "./condition-values.js";
import { describePattern } from "./describe.js";
import { type Example, textFieldOf, withInput } from "./examples.js";
import { type DirectoryLayout, pathIn } from "./layout.js";
import type { Claim } from "./rulebook.js";

type Value = string | number | boolean;

/** The rule that a call should meet, if there is one, and the conditions of other rules, which it should fail. */
export interface Aim {
  readonly rule: Claim | undefined;
  readonly avoided: readonly Condition[];
  readonly layout: DirectoryLayout;
}

/** How many combinations of `when` values are tried on one call, and how many values of one condition. */
const MOST_VARIANTS = 48;
const MOST_VALUES = 6;
/** How many choices of `with` words are tried, and how many conditions on one field are avoided together. */
const MOST_WORDINGS = 12;
const MOST_AVOIDED = 12;

/** The call as it is, then with the values that the conditions name, and then with all that the aim needs at once. */
export function variantsOf(call: Call, aim: Aim): Example[] {
  const conditions = [...(aim.rule ? conditionsOf(aim.rule) : []), ...aim.avoided];
  return [...combinations(call, conditions, aim.layout), ...(conditions.length > 0 ? circumstances(call, aim) : [])];
}

/** The first conditions' values come in every combination. */
function combinations(call: Call, conditions: readonly Condition[], layout: DirectoryLayout): Example[] {
  const variants: Example[] = [{ call }];
  for (const same of groupBy(conditions, fieldOf).values()) {
    const values = new Set(same.flatMap((condition) => valuesFor(condition, layout)));
    const earlier = variants.length < MOST_VARIANTS ? [...variants] : [{ call }];
    for (const value of values)
      variants.push(...earlier.flatMap((it) => (same[0] ? withValue(it, same[0], value) : [])));
  }
  return variants;
}

/** A value that each pattern matches, or those on both sides of a number. */
function valuesFor(condition: Condition, layout: DirectoryLayout): Value[] {
  const { patterns, literal } = condition;
  if (literal !== undefined)
    return typeof literal === "number" ? [literal + 1, literal, literal - 1] : [literal, !literal];
  return patterns
    .slice(0, MOST_VALUES)
    .flatMap((pattern) =>
      pattern.kind === "path"
        ? (solve([{ ...condition, operator: "=", patterns: [pattern] }], layout) ?? [])
        : describePattern(pattern).replaceAll("*", "x"),
    );
}

/** The line with the words that `with` and `when option` ask for. Where they take effect varies, so each place is tried. */
export function wordings(line: string, aim: Aim): string[] {
  const words = line.split(" ");
  const has = (word: string) => words.some((it) => it === word || it.startsWith(`${word}=`));
  // An option may need a value, and would otherwise take the next word for it.
  const spellings = (list: readonly string[]) => [
    ...list,
    ...list.flatMap((it) => (/^-[^=]*$/.test(it) ? `${it} x` : [])),
  ];
  const lists = (aim.rule?.clauses?.with ?? []).map((list) => list.map(sampleOf)).filter((list) => !list.some(has));
  const options = testsOf(aim).flatMap((tests) => {
    const { field, name: [name = ""] = [] } = tests[0] ?? {};
    const value = field === "option" && !has(name) && !passesIfAbsent(tests) ? solve(tests, aim.layout) : undefined;
    return value === undefined ? [] : spellOption(name, value);
  });
  const blocks = lists.reduce(
    (earlier, list) =>
      spellings(list)
        .flatMap((it) => earlier.map((block) => [...block, it]))
        .slice(0, MOST_WORDINGS),
    [options],
  );
  const placed = blocks.flatMap((block) => words.map((_, at) => words.toSpliced(at + 1, 0, ...block).join(" ")));
  return [...new Set(placed)];
}

/** The call in circumstances that pass the tests of every field together. */
export function circumstances(call: Call, aim: Aim): Example[] {
  const all = testsOf(aim);
  let examples: Example[] = [{ call }];
  // A path is spelled from the folder, so that is chosen first.
  const isFolder = ([first]: readonly Condition[]) => first?.field === "cwd";
  for (const tests of [...all.filter(isFolder), ...all.filter((it) => !isFolder(it))]) {
    const [first] = tests;
    if (!first || first.field === "option" || (first.field !== "path" && passesIfAbsent(tests))) continue;
    // The files of a command are found from its folder, so one folder may have to pass the tests of both.
    const ofBoth =
      first.field === "cwd" ? all.flat().filter(({ field }) => field === "cwd" || field === "path") : tests;
    const values = [...new Set([ofBoth, tests].flatMap((it) => solve(it, aim.layout) ?? []))];
    const changed = examples.flatMap((it) => values.flatMap((value) => withValue(it, first, value)));
    // The folder, the files and the hosts may fit as they stand.
    examples = changed.length === 0 || /^(?:cwd|path|host)$/.test(first.field) ? [...examples, ...changed] : changed;
  }
  return examples;
}

/** For each field: the rule's own tests, and the opposites of as many avoided conditions as can hold with those. */
function testsOf({ rule, avoided, layout }: Aim): Condition[][] {
  const fields = groupBy(rule ? conditionsOf(rule) : [], fieldOf);
  for (const [field, conditions] of groupBy(avoided, fieldOf)) {
    const tests = fields.get(field) ?? [];
    for (const condition of conditions.slice(0, MOST_AVOIDED)) {
      const opposite = negate(condition);
      if (findValue([...tests, opposite], layout) !== undefined) tests.push(opposite);
    }
    // An absent value fails every test but `!=`, so one is needed only if some test asks for it.
    const isNeeded =
      fields.has(field) || conditions.some((it) => it.operator === "!=" || /^(?:cwd|path)$/.test(it.field));
    if (isNeeded) fields.set(field, tests);
  }
  return [...fields.values()];
}

/** A value that passes the tests, as an `expect` would state it. */
function solve(tests: readonly Condition[], layout: DirectoryLayout): Value | undefined {
  const value = findValue(tests, layout);
  if (value === undefined) return undefined;
  if (tests.some(({ field }) => field === "cwd" || field === "path")) return pathIn(layout, value);
  const isSwitch = tests.some(({ literal }) => typeof literal === "boolean") && /^(?:true|false)$/.test(value);
  return isSwitch ? value === "true" : value;
}

function spellOption(name: string, value: Value): string {
  return value === true ? name : `${name}${name.length === 2 ? " " : "="}${value}`;
}

/** The ways to give a call that value. The mode and the target are chosen apart. */
function withValue(example: Example, { field, name = [] }: Condition, value: Value): Example[] {
  const { call, given } = example;
  const command = lineOf(call);
  const withCommand = (line: string) =>
    command === undefined ? [] : [{ ...example, call: withInput(call, { command: line }) }];
  const withGiven = (more: Example["given"]) => [{ ...example, given: { ...given, ...more } }];
  switch (field) {
    case "agent":
      return [{ ...example, agent: String(value) }];
    case "branch":
    case "cwd":
      return withGiven({ [field]: String(value) });
    case "env":
    case "context":
      return withGiven({ [field]: withValueAt(given?.[field], name, field === "env" ? String(value) : value) });
    case "input":
      return name[0] === textFieldOf(call.tool)
        ? []
        : [{ ...example, call: { ...call, input: withValueAt(call.input, name, value) } }];
    case "option":
      return withCommand(`${command} ${spellOption(name[0] ?? "", value)}`);
    case "host":
      return withCommand(`${command?.replaceAll(/ \w+:\/\/\S*/g, "")} https://${value}/`);
    case "path": {
      if (command === undefined) return [];
      // A command reaches the path by naming it, or by running there: one folder deeper for each `..` that it has.
      const cwd = `${value}${"/x".repeat(command.match(/(?<![^ /=])\.\.(?![^ /])/g)?.length ?? 0)}`;
      const file = /^[/~]/.test(`${value}`) ? `${value}/x` : posix.relative(`/${given?.cwd ?? ""}`, `/${value}/x`);
      return [...withCommand(`${command} ${outputOption(command)}${file}`), ...withGiven({ cwd })];
    }
    default:
      return [];
  }
}

/** For a program whose operands are not the files that it changes: an option that names one, and a space. */
function outputOption(command: string): string {
  const { operands = [], options = [] } = findProgram(command.split(" ", 1).join(""))?.spec ?? {};
  if (operands.some((it) => /^(?:write|delete|destination)/.test(it))) return "";
  const [name] = options.find(({ value }) => value === "write")?.names ?? [];
  return name === undefined ? "" : `${name} `;
}
