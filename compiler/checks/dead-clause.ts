import { type Pattern, readGlob } from "../../runtime/core/index.js";
import { areContradictory, fieldOf } from "../analysis/condition-values.js";
import { layoutsFor } from "../analysis/layout.js";
import { groupBy } from "../collections.js";
import { describeCondition } from "../policy/conditions.js";
import { parsePattern } from "../policy/patterns.js";
import type { PolicyRule } from "../policy/policy.js";
import { type Check, deadSeverity, eachRule } from "./check.js";
import type { WrittenRule } from "./context/rules.js";
import { code, show } from "./findings/spelling.js";
import { INPUT_FIELDS, suggestField } from "./tables/tools.js";

interface Cause {
  readonly why: string;
  readonly help: string;
}

export const deadClause: Check = {
  slug: "dead-clause",
  summary: "A `with`, `except` or `when` keeps its rule from matching.",
  isConclusive: true,
  run(context) {
    const excepting = context.ownRules.flatMap(({ origin }) => (origin && origin.except.length > 0 ? [origin] : []));
    // Taking some patterns out of a list is what `except` is for, so only a statement with none left is dead.
    const statements = [...groupBy(excepting, ({ statement }) => statement)];
    const emptied = new Set(statements.filter(([, rules]) => rules.every(isCancelled)).map(([it]) => it));
    return eachRule((rule) => {
      const { origin } = rule;
      if (!origin || rule.hasSecret) return undefined;
      const cause = emptied.has(origin.statement)
        ? CANCELLED
        : (badWord(origin) ?? badField(rule, origin) ?? contradiction(origin));
      if (!cause) return undefined;
      return {
        severity: deadSeverity(rule),
        message: `${show(rule)} misses its calls: ${cause.why}`,
        help: cause.help,
      };
    })(context);
  },
};

const CANCELLED: Cause = { why: "its `except` covers all of it", help: "narrow the exception, or remove the rule" };

/** An exception is the pattern itself, or a start of it and a star. */
function isCancelled({ subject, pattern = "*", except }: PolicyRule): boolean {
  return except.some(({ value, waiver }) => {
    if (waiver) return false;
    if (value === "*") return subject !== "bash" && !/^[~/]/.test(pattern);
    const start = value.slice(0, -1);
    const isPrefix = value.endsWith("*") && !start.includes("*");
    // In an exception to a command, only a trailing ` *` reaches past one word.
    if (subject === "bash") {
      return isPrefix && start.endsWith(" ")
        ? `${pattern} `.startsWith(start)
        : value === pattern && !value.includes("*");
    }
    const isName = subject !== "read" && subject !== "edit" && subject !== "fetch";
    return value === pattern || (isName && isPrefix && pattern.startsWith(start));
  });
}

function badWord(rule: PolicyRule): Cause | undefined {
  for (const word of rule.with.flat()) {
    if (/^(?:&&|\|\|?|\d?>>?|<|&)$/.test(word)) {
      return {
        why: `${code(word)} is the shell's, and never an argument`,
        help: "guard the command or the file instead",
      };
    }
    const words = word.split(/[,|](?=-)/);
    if (word.startsWith("-") && words.length > 1 && !/[=]|^-W[a-z],/.test(word)) {
      return {
        why: `\`with\` takes ${code(word)} for one word`,
        help: `write ${code(`with ${JSON.stringify(words)}`)}`,
      };
    }
    if (/^-[\w-]+(?::\*|,)$/.test(word)) {
      return { why: `no argument is spelled ${code(word)}`, help: `write ${code(word.replace(/:\*$|,$/, ""))}` };
    }
  }
  return undefined;
}

/** A field that is like none may be one of a newer Claude Code, so only a misspelling or a synonym counts. */
function badField({ tool }: WrittenRule, { subject, when }: PolicyRule): Cause | undefined {
  const family = subject === "read" ? ["Read", "Grep", "Glob"] : subject === "edit" ? EDIT_TOOLS : [tool];
  const fields = family.flatMap((it) => INPUT_FIELDS.get(it) ?? []);
  for (const { field, name, operator } of when) {
    const [input, negated] = [field === "input" ? name?.[0] : undefined, operator === "!="];
    const meant = input === undefined || negated || fields.includes(input) ? undefined : suggestField(input, fields);
    if (meant) return { why: `the tool has no field ${code(input ?? "")}`, help: `write ${code(`input.${meant}`)}` };
  }
  return undefined;
}

function contradiction(rule: PolicyRule): Cause | undefined {
  for (const same of groupBy(rule.when, fieldOf).values()) {
    if (!needsOneValue(rule, same)) continue;
    const tests = same.map(({ values, ...test }) => ({
      ...test,
      patterns: values.flatMap((value): Pattern | Pattern[] =>
        test.field === "host" ? (parsePattern("fetch", value, "deny") ?? []) : { kind: "text", glob: readGlob(value) },
      ),
    }));
    if (!areContradictory(tests, layoutsFor()[0])) continue;
    return {
      why: `no value passes ${code(same.map(describeCondition).join(" and "))}`,
      help: "`and` needs every test to hold; for a choice, write a list or a second rule",
    };
  }
  return undefined;
}

/**
 * Whether one value has to pass all these tests of a field. A deny or ask holds if each test is passed by any of the
 * field's values, so `input.a > 5 and input.a < 3` matches the list `[6, 2]`. A symlink gives a path two values.
 */
function needsOneValue({ effect, subject }: PolicyRule, tests: PolicyRule["when"]): boolean {
  return tests.some(({ field, name = [], operator }) => {
    if (field === "cwd" || field === "path") return false;
    // `=` holds for no list at the top level of the input.
    if (field === "input" && name.length === 1 && operator === "=") return true;
    return effect === "allow" || /^(?:mode|target|agent|env)$/.test(field) || (field === "host" && subject === "fetch");
  });
}

const EDIT_TOOLS = ["Edit", "Write", "NotebookEdit"];
