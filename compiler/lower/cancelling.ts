import type { PathPattern } from "../native/pattern.js";
import { type NativeRule, readRule } from "../native/rule.js";
import { pathsOverlap } from "./overlap.js";

/** Whether the negations among `later` would take anything from `earlier`, were they to follow it in one list. */
export function cancels(later: readonly NativeRule[], earlier: readonly NativeRule[]): boolean {
  return takesFrom(readPaths(later), readPaths(earlier));
}

interface PathEntry extends NativeRule {
  readonly pattern: PathPattern;
}

/** The relative path rules of a list, which are all that negations bear on. */
interface Paths {
  readonly covering: readonly PathEntry[];
  readonly negations: readonly PathEntry[];
  /** The negations that end the list: to repeat one changes nothing. */
  readonly closing: ReadonlySet<string>;
}

export function readPaths(rules: readonly NativeRule[]): Paths {
  const entries = rules.flatMap((rule) =>
    readRule(rule).flatMap((it) => (it.kind === "path" && it.anchor === "./" ? [{ ...rule, pattern: it }] : [])),
  );
  const last = entries.findLastIndex(({ pattern }) => !pattern.negated);
  return {
    covering: entries.filter(({ pattern }) => !pattern.negated),
    negations: entries.filter(({ pattern }) => pattern.negated),
    closing: new Set(entries.slice(last + 1).map(({ native }) => native)),
  };
}

export function takesFrom({ negations }: Paths, { covering, closing }: Paths): boolean {
  const meet = (a: PathEntry, b: PathEntry) =>
    a.effect === b.effect && a.pattern.access === b.pattern.access && pathsOverlap(a.pattern, b.pattern);
  return negations.some((cut) => !closing.has(cut.native) && covering.some((rule) => meet(cut, rule)));
}
