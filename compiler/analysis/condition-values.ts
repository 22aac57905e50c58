/* Values that pass several tests of one `when` field at once. */
import { type Condition, MODES, type Pattern } from "../../runtime/core/index.js";
import { TARGET_NAMES } from "../../runtime/targets/names.js";
import { globLanguage, languagesOf } from "./domain.js";
import { ANY, ANYTHING, choice, END, plus, text } from "./languages/build.js";
import type { Language } from "./languages/language.js";
import { Budget, excluding, findText } from "./languages/search.js";
import type { DirectoryLayout } from "./layout.js";
import { NORMAL_PATHS, pathLanguages } from "./path-language.js";

/** For one search. Everyday ones take a few hundred. */
const STEPS = 20_000;

const CHOICES: Partial<Record<Condition["field"], readonly string[]>> = { mode: MODES, target: TARGET_NAMES };
const OPPOSITES = { "=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<" } as const;

/** The same for all conditions that test one value. */
export function fieldOf({ field, name }: Pick<Condition, "field" | "name">): string {
  return JSON.stringify([field, name]);
}

export function negate(condition: Condition): Condition {
  return { ...condition, operator: OPPOSITES[condition.operator] };
}

/** Whether a call that lacks the field passes all the tests. */
export function passesIfAbsent(tests: readonly Condition[]): boolean {
  return tests.every(({ field, operator }) => operator === "!=" && !CHOICES[field] && field !== "cwd");
}

const FOUND = new WeakMap<DirectoryLayout, Map<string, string | undefined>>();

/** A value that passes all the tests, if one is found. A path is absolute, and inside the project if it can be. */
export function findValue(tests: readonly Condition[], layout: DirectoryLayout): string | undefined {
  const found = FOUND.get(layout) ?? new Map<string, string | undefined>();
  FOUND.set(layout, found);
  const key = JSON.stringify(tests);
  if (!found.has(key)) found.set(key, search(tests, layout));
  return found.get(key);
}

function search(tests: readonly Condition[], layout: DirectoryLayout): string | undefined {
  const listed = (choicesFor(tests) ?? numbersAround(tests)).find((it) => passesAll(tests, it, layout));
  if (listed !== undefined) return listed;
  const isPath = tests.some(({ field }) => field === "cwd" || field === "path");
  const shapes = isPath ? [[text(`${layout.root}/`, ANYTHING), NORMAL_PATHS], [NORMAL_PATHS]] : [[plus(ANY, END)]];
  const budget = new Budget(STEPS);
  for (const shape of shapes) {
    const value = budget.attempt(() => findMatch(tests, shape, layout, budget), undefined);
    if (value !== undefined && passesAll(tests, value, layout)) return value;
  }
  return undefined;
}

/** True only if it is shown that no single value passes all the tests, and that no absent one does. */
export function areContradictory(tests: readonly Condition[], layout: DirectoryLayout): boolean {
  if (passesIfAbsent(tests)) return false;
  const choices = choicesFor(tests);
  if (choices) return !choices.some((it) => passesAll(tests, it, layout));
  // A number has many spellings, so the tests of numbers and those of text are judged apart.
  const [numeric, textual] = [tests.filter(isNumeric), tests.filter((it) => !isNumeric(it))];
  if (numeric.length > 0 && !numbersAround(numeric).some((it) => passesAll(numeric, it, layout))) return true;
  const budget = new Budget(STEPS);
  return budget.attempt(() => findMatch(textual, [ANYTHING], layout, budget) === undefined, false);
}

function isNumeric({ literal }: Condition): boolean {
  return typeof literal === "number";
}

/** All the values that could pass, where the field or a test lists them. */
function choicesFor(tests: readonly Condition[]): readonly string[] | undefined {
  const spell = (it: Pattern) => (it.kind === "text" && it.glob.literals.length === 1 ? it.glob.literals : []);
  const listing = tests.find(
    (it) => it.operator === "=" && !isNumeric(it) && it.patterns.every((pattern) => spell(pattern).length > 0),
  );
  return (tests[0] && CHOICES[tests[0].field]) ?? listing?.patterns.flatMap(spell);
}

/** Each number that the tests name, and one from each stretch beside and between those. */
function numbersAround(tests: readonly Condition[]): string[] {
  const named = tests.flatMap(({ literal }) => (typeof literal === "number" ? literal : [])).sort((a, b) => a - b);
  const between = named.slice(1).map((it, at) => it / 2 + (named[at] ?? it) / 2);
  // Adding one to a huge number changes nothing, so its double is tried too.
  return [...named.flatMap((it) => [it, it + 1, it - 1]), ...between, ...named.map((it) => it * 2)].map(String);
}

function findMatch(tests: readonly Condition[], shape: Language[], layout: DirectoryLayout, budget: Budget) {
  const matched = (operator: string) => tests.flatMap((it) => (it.operator === operator ? languageOf(it, layout) : []));
  return findText({ within: [...matched("="), ...shape], outside: matched("!=").map(excluding) }, budget);
}

function passesAll(tests: readonly Condition[], value: string, layout: DirectoryLayout): boolean {
  const number = /^[-+.\d][-+.\de]*$/i.test(value) ? Number(value) : NaN;
  return tests.every((test) => {
    const { operator, literal } = test;
    if (typeof literal === "number" && !Number.isNaN(number))
      return operator === "!="
        ? number !== literal
        : operator.includes(number < literal ? "<" : number > literal ? ">" : "=");
    return operator === (languageOf(test, layout).has(value) ? "=" : "!=");
  });
}

/** The values that a condition's patterns match. */
export function languageOf({ patterns }: Condition, layout: DirectoryLayout): Language {
  const languages = patterns.flatMap((it) => {
    if (it.kind === "text") return globLanguage(it.glob);
    return it.kind === "path" ? pathLanguages(it, "deny", layout) : languagesOf(it, "deny", layout);
  });
  return choice(...languages);
}
