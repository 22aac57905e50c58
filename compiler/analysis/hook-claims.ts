/* The rules that the hook enforces, as languages. It reads parsed arguments, so a rule's texts are bounded from both sides. */
import {
  type Exception,
  hasExpired,
  type Selector,
  type Subject,
  COMMAND_FIELDS,
  type TableRule,
} from "../../runtime/core/index.js";
import type { Table } from "../../runtime/table/format.js";
import type { Pattern } from "../../runtime/targets/claude/rules/pattern.js";
import { withWidened } from "../../runtime/targets/claude/rules/table-rules.js";
import { parsePattern } from "../policy/patterns.js";
import { narrowly, withOneOf } from "./commands/word-languages.js";
import { domainOf, globLanguage, languagesOf } from "./domain.js";
import { difference } from "./languages/combine.js";
import type { Language } from "./languages/language.js";
import type { DirectoryLayout } from "./layout.js";
import type { Claim } from "./rulebook.js";

/** Languages for the least and for the most that something matches. */
interface Bounds {
  readonly least: readonly Language[];
  readonly most: readonly Language[];
}

/** The rules that say more than their exported form does. A `fetch` guard is one, since it also stops commands. */
export function hookClaims({ hook }: Table): Claim[] {
  if (!hook || hook.observe) return [];
  const saysMore = ({ hookOnly, with: words, subject, rule }: TableRule) =>
    hookOnly || words || (subject === "fetch" && rule.effect !== "allow");
  return asWritten(hook.rules).filter(saysMore).flatMap(split).flatMap(claimOf);
}

/** Leaves out the rules for other spellings that follow a deny or ask rule, since that rule stands for them. */
function asWritten(rules: readonly TableRule[]): TableRule[] {
  const written: TableRule[] = [];
  for (const rule of rules) {
    const last = written.at(-1);
    const others = last?.rule.native === rule.rule.native ? withWidened(last).slice(1) : [];
    if (!others.some((other) => textOf(other) === textOf(rule))) written.push(rule);
  }
  return written;
}

function textOf(rule: TableRule): string {
  return JSON.stringify(Object.entries(rule).sort(([a], [b]) => a.localeCompare(b)));
}

/** One rule for each word of a `with` and each activity of a guard, so that a diff can cancel those that stay. */
function split(rule: TableRule): TableRule[] {
  const [words, ...others] = rule.with ?? [];
  const byWord = words?.map((word) => ({ ...rule, with: [[word], ...others] })) ?? [rule];
  const activities = rule.rule.effect === "allow" ? undefined : rule.that;
  return byWord.flatMap((it) => activities?.map((activity) => ({ ...it, that: [activity] })) ?? it);
}

function claimOf(written: TableRule): Claim[] {
  const { rule, subject, with: lists = [], that, size, when = [] } = written;
  const except = (written.except ?? []).filter(({ waiver }) => !waiver || !hasExpired(waiver));
  const pattern = wholeToolOf(written) ?? patternOf(subject, written);
  if (!pattern) return [];
  const whole = (layout: DirectoryLayout) => languagesOf(pattern, rule.effect, layout);
  const within = (layout: DirectoryLayout, also: readonly Language[], bound: keyof Bounds) => {
    const excepted = exceptionBounds(subject, except, rule.effect === "allow", layout)[bound];
    return whole(layout).map((it) => difference([it, ...also], excepted));
  };
  return [
    {
      rule,
      pattern,
      domain: domainOf(pattern),
      negations: [],
      clauses: { subject, with: lists, that, except, when },
      languages: (layout) => (size === undefined ? within(layout, lists.map(withOneOf), "most") : []),
      most: (layout) => within(layout, [], "least"),
    },
  ];
}

const TOOLS: Partial<Record<Subject, string>> = {
  bash: "Bash",
  powershell: "PowerShell",
  fetch: "WebFetch",
  agent: "Agent",
  skill: "Skill",
};

/** `all` is a rule for the whole tool, unless a clause looks at the call's text or the rule reaches other tools. */
function wholeToolOf({ rule, subject, pattern, with: words, that, except, when = [] }: TableRule): Pattern | undefined {
  const tool = TOOLS[subject];
  const looksAtCommand = words ?? that ?? when.find(({ field }) => COMMAND_FIELDS.some((it) => it === field));
  const isByText = (subject === "bash" || subject === "fetch") && (rule.effect !== "allow" || looksAtCommand);
  return !tool || pattern || except || isByText ? undefined : { kind: "tool", glob: { literals: [tool] } };
}

/** A typed pattern, with the domain that its subject gives it. */
export function patternOf(subject: Subject, selector: Selector): Pattern | undefined {
  const isPath = subject === "read" || subject === "edit";
  const pattern = selector.pattern ?? parsePattern(subject, isPath ? "/" : "*", "deny");
  if (pattern?.kind === "path") return { ...pattern, access: subject === "read" ? "Read" : "Edit", negated: false };
  if (pattern?.kind !== "text") return pattern;
  const { glob } = pattern;
  if (subject === "tool") return { kind: "tool", glob };
  if (subject === "agent" || subject === "skill")
    return { kind: "name", tool: subject === "agent" ? "Agent" : "Skill", glob };
  const form = glob.literals.length === 1 ? "exact" : "wildcard";
  return { kind: "command", shell: subject === "bash" ? "Bash" : "PowerShell", form, glob };
}

/** An exception to a deny or ask of commands is read narrowly, and one to an allow as broadly as a deny. */
export function exceptionBounds(
  subject: Subject,
  except: readonly Exception[],
  isAllow: boolean,
  layout: DirectoryLayout,
): Bounds {
  if (subject !== "bash") {
    const patterns = except.flatMap((it) => patternOf(subject, it) ?? []);
    const languages = patterns.flatMap((pattern) => languagesOf(pattern, "deny", layout));
    return { least: languages, most: languages };
  }
  const commands = except.flatMap(({ pattern, with: words }) =>
    pattern?.kind === "text" ? { glob: pattern.glob, hasWords: words !== undefined } : [],
  );
  if (isAllow) {
    const least = commands.flatMap(({ glob, hasWords }) => (hasWords ? [] : globLanguage(glob)));
    return { least, most: commands.map(({ glob }) => globLanguage(glob)) };
  }
  const texts = commands.map(({ glob }) => glob.literals.join("*"));
  return { least: texts.map((it) => narrowly(it, false)), most: texts.map((it) => narrowly(it, true)) };
}
