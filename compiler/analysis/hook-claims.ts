/* Rules whose meaning only the hook knows. It reads parsed arguments, so their text is bounded from both sides. */
import type { Rule } from "../../runtime/call.js";
import type { Scope } from "../../runtime/table/format.js";
import { groupBy } from "../collections.js";
import type { Compiled } from "../compile.js";
import { patternsOf } from "../hook/entries.js";
import { toTableRule } from "../lower/lower.js";
import { isObstacle, nativeSelector } from "../lower/native-form.js";
import { isNegation } from "../lower/order.js";
import { type Pattern, readGlob } from "../native/pattern.js";
import type { PolicyRule } from "../policy.js";
import { domainOf, globLanguage, languagesOf } from "./domain.js";
import { difference } from "./languages/combine.js";
import type { Language } from "./languages/language.js";
import type { Claim } from "./rulebook.js";
import { narrowly, withOneOf } from "./word-languages.js";
import type { World } from "./world.js";

/** Languages for the least and for the most that something matches. */
interface Bounds {
  readonly least: readonly Language[];
  readonly most: readonly Language[];
}

export function hookClaims({ policy, lowering, files }: Compiled): Claim[] {
  const { scope, rules } = policy;
  const names = new Map(files.map(({ file, name }) => [file, name]));
  const negations = groupBy(
    rules.filter(({ subject, pattern = "" }) => subject === "native" && isNegation(pattern)),
    (it) => it.statement,
  );
  return [...new Set([...lowering.hookOnly, ...rules.filter((rule) => rule.with.length > 0)])].flatMap((written) => {
    const native = nativeSelector(written, written.effect, scope);
    if (isObstacle(native)) return [];
    const rule = toTableRule({ native, rule: written }, policy, (file) => names.get(file) ?? file);
    return variants(written, negations.get(written.statement)).flatMap((variant) =>
      patterns(variant, scope).map((it) => claimOf(it, variant, rule, scope)),
    );
  });
}

/**
 * One rule for each word of a `with`, so that a diff can cancel the words that a change leaves alone. The hook takes the
 * `!path` rules of a `native` list for exceptions.
 */
function variants(written: PolicyRule, negations: readonly PolicyRule[] = []): PolicyRule[] {
  const negated = negations.map(({ pattern = "", location }) => ({ value: pattern.replace("!", ""), location }));
  const rule = { ...written, except: [...written.except, ...negated] };
  const [first = [], ...others] = rule.with;
  return first.length === 0 ? [rule] : first.map((word) => ({ ...rule, with: [[word], ...others] }));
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
