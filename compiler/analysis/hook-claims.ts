/* Rules whose meaning only the hook knows. It reads parsed arguments, so their text is bounded from both sides. */
import type { Rule } from "../../runtime/call.js";
import { words } from "../../runtime/shell/commands/words.js";
import type { Scope } from "../../runtime/table/format.js";
import { patternsOf } from "../hook/entries.js";
import { type Pattern, readGlob } from "../native/pattern.js";
import type { PolicyRule } from "../policy.js";
import { ANY_ARGUMENTS, domainOf, globLanguage, IN_WORD, languagesOf } from "./domain.js";
import { allBut, ANYTHING, anyText, choice, END, glob, one, plus, repeat, star, text } from "./languages/build.js";
import { difference } from "./languages/combine.js";
import type { Language } from "./languages/language.js";
import type { Claim } from "./rulebook.js";
import type { World } from "./world.js";

/** Languages for the least and for the most that something matches. */
interface Bounds {
  readonly least: readonly Language[];
  readonly most: readonly Language[];
}

/** `rule` is how decisions name `written`. */
export function hookClaims(written: PolicyRule, rule: Rule, scope: Scope): Claim[] {
  const [first = [], ...others] = written.with;
  // One claim a word, so that a diff can cancel the words that a change leaves alone.
  const variants = first.length === 0 ? [written] : first.map((word) => ({ ...written, with: [[word], ...others] }));
  return variants.flatMap((variant) => patterns(variant, scope).map((it) => claimOf(it, variant, rule, scope)));
}

/** With an exception, `all` is compared text by text, not as a whole tool. */
function patterns(written: PolicyRule, scope: Scope): Pattern[] {
  const isEveryText = written.except.length > 0 && written.pattern === undefined;
  if (isEveryText && written.subject === "powershell")
    return [{ kind: "command", shell: "PowerShell", form: "wildcard", glob: readGlob("*") }];
  const starred = isEveryText && ["fetch", "agent", "skill"].includes(written.subject);
  return patternsOf(starred ? { ...written, pattern: "*" } : written, scope);
}

function claimOf(pattern: Pattern, written: PolicyRule, rule: Rule, scope: Scope): Claim {
  const whole = (world: World) => languagesOf(pattern, rule.effect, world);
  const required = written.with.map(withOneOf);
  const within = (world: World, also: readonly Language[], bound: keyof Bounds) =>
    whole(world).map((it) => difference([it, ...also], exceptions(written, world, scope)[bound]));
  const clauses = { with: written.with, except: written.except.map(({ value }) => value), when: written.when };
  return {
    rule,
    pattern,
    domain: domainOf(pattern),
    negations: [],
    clauses,
    languages: (world) => within(world, required, "most"),
    most: (world) => within(world, [], "least"),
  };
}

function withOneOf(list: readonly string[]): Language {
  return anyText(text(" ", choice(...list.map((word) => wordLike(word, ANY_ARGUMENTS)))));
}

function exceptions(written: PolicyRule, world: World, scope: Scope): Bounds {
  const texts = written.except.map(({ value }) => value);
  if (written.subject !== "bash") {
    const all = texts.flatMap((pattern) => patternsOf({ ...written, effect: "deny", pattern, except: [] }, scope));
    const languages = all.flatMap((pattern) => languagesOf(pattern, "deny", world));
    return { least: languages, most: languages };
  }
  if (written.effect !== "allow")
    return { least: texts.map((it) => narrowly(it, false)), most: texts.map((it) => narrowly(it, true)) };
  const broadly = texts.map((it) =>
    globLanguage({ ...readGlob(it), ...(it.endsWith(" *") && { optionalTail: true }) }),
  );
  return { least: broadly, most: broadly };
}

/** A star stays within its word. The hook passes over the options that it knows before a subcommand: perhaps any. */
function narrowly(exception: string, pastOptions: boolean): Language {
  const [name = "", ...rest] = words(exception);
  const isOpen = rest.at(-1) === "*";
  if (name === "*" && rest.length === 0) return ANYTHING;
  const tail = (isOpen ? rest.slice(0, -1) : rest).reduceRight(
    (next, word) => text(" ", argumentLike(word, next)),
    isOpen ? ANY_ARGUMENTS : END,
  );
  if (!pastOptions) return wordLike(name, tail);
  const anyPath = (next: Language) => choice(next, star(IN_WORD, text("/", next)));
  return anyPath(wordLike(name, repeat(option, tail)));
}

/** A star does not stand for an option. */
function argumentLike(word: string, next: Language): Language {
  if (!word.startsWith("*")) return wordLike(word, next);
  const rest = word.replace(/^\*+/, "");
  const filled = one(allBut(" -"), wordLike(word, next));
  return rest === "" ? filled : choice(filled, wordLike(rest, next));
}

function wordLike(word: string, next: Language): Language {
  return glob(readGlob(word).literals, next, (rest) => star(IN_WORD, rest));
}

/** A space and an option, with or without a value after it. */
export function option(next: Language): Language {
  return text(" -", star(IN_WORD, choice(next, text(" ", plus(IN_WORD, next)))));
}
