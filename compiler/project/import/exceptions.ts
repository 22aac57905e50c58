/*
 * A `!path` cancels the earlier relative rules of its list that could match the same path. So the order of those rules
 * and negations has a meaning, and every other rule is free to move. Each such rule becomes a statement with the
 * negations that follow it as its `except`; if that is not exact for all, they stay one `native` list, in order.
 */
import { quote } from "../../../grammar/index.js";
import type { PathPattern } from "../../../runtime/targets/claude/rules/pattern.js";
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { groupBy } from "../../collections.js";
import { LIMITS } from "../../limits.js";
import { isNegation } from "../../targets/claude/lower/order.js";
import { pathsOverlap } from "../../targets/claude/lower/overlap.js";
import { meaningOf, type Place, policyPath } from "../../targets/claude/meaning.js";
import { listOf } from "../../text.js";
import { compilesTo, tryOut } from "./round-trip.js";

export interface Exceptions {
  /** The positions of the rules that the statements stand for. */
  readonly taken: ReadonlySet<number>;
  readonly statements: readonly string[];
}

interface PathEntry {
  readonly at: number;
  readonly native: string;
  readonly pattern: PathPattern;
}

interface Narrowed {
  readonly rule: PathEntry;
  readonly negations: readonly PathEntry[];
}

export function writeExceptions(natives: readonly string[], place: Place): Exceptions {
  const paths = natives.some(isNegation) ? relativePaths(natives, place) : [];
  const isTooMany = paths.filter(({ pattern }) => pattern.negated).length > LIMITS.exceptions;
  const narrowed = isTooMany ? [] : findNarrowed(paths);
  const involved = new Set(isTooMany ? paths : narrowed.flatMap(({ rule, negations }) => [rule, ...negations]));
  const ordered = paths.filter((entry) => involved.has(entry));
  const asWritten = `${place.effect} native [${ordered.map(({ native }) => quote(native)).join(", ")}]`;
  const statements = isTooMany ? undefined : withExcept(narrowed, place);
  return { taken: new Set(ordered.map(({ at }) => at)), statements: statements ?? [asWritten] };
}

function relativePaths(natives: readonly string[], place: Place): PathEntry[] {
  return natives.flatMap((native, at) =>
    meaningOf(native, place).flatMap((pattern) =>
      pattern.kind === "path" && pattern.anchor === "./" ? [{ at, native, pattern }] : [],
    ),
  );
}

function findNarrowed(paths: readonly PathEntry[]): Narrowed[] {
  const all = paths.filter(({ pattern }) => pattern.negated);
  return paths.flatMap((rule) => {
    const negations = all.filter(
      ({ at, pattern }) =>
        !rule.pattern.negated &&
        at > rule.at &&
        pattern.access === rule.pattern.access &&
        pathsOverlap(pattern, rule.pattern),
    );
    return negations.length > 0 ? [{ rule, negations }] : [];
  });
}

function withExcept(narrowed: readonly Narrowed[], place: Place): string[] | undefined {
  const groups = groupBy(narrowed, ({ negations }) => negations.map(({ at }) => at).join());
  const statements = [...groups.values()].flatMap((group) => exceptStatement(group, place) ?? []);
  const isExact = statements.length === groups.size && !tryOut(statements.join("\n"), place.scope).failure;
  return isExact ? statements : undefined;
}

/** An `except` may compile to a second negation for what lies below it, so it is also tried without those. */
function exceptStatement(group: readonly Narrowed[], place: Place): string | undefined {
  const rules = group.map(({ rule }) => rule);
  const negations = group[0]?.negations ?? [];
  const paths = (entries: readonly PathEntry[]) =>
    listOf([...new Set(entries.map(({ native }) => quote(pathOf(native, place))))]);
  const originals = [...rules, ...negations].map(({ native }) => native);
  return [negations.filter(({ native }) => !native.endsWith("/**/*)")), negations]
    .map(
      (except) => `${place.effect} ${rules[0]?.pattern.access.toLowerCase()} ${paths(rules)} except ${paths(except)}`,
    )
    .find((statement) => compilesTo(statement, originals, place));
}

function pathOf(native: string, { scope }: Place): string {
  return policyPath(splitRule(native)?.content ?? "", scope).replace(/^!/, "");
}
