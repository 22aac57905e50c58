import { groupBy } from "../collections.js";
import { overLimit } from "../diagnostics/reporter.js";
import { LIMITS } from "../limits.js";
import type { PathPattern } from "../native/pattern.js";
import { type NativeRule, readRule } from "../native/rule.js";
import type { PolicyRule } from "../policy.js";
import { pathsOverlap } from "./overlap.js";

/** A native rule and the policy's rule that it came from. */
export interface Lowered {
  readonly native: string;
  readonly rule: PolicyRule;
}

export interface Ordered {
  readonly lowered: readonly Lowered[];
  /** The rules of statements whose exceptions would cancel each other's patterns in any order. */
  readonly tangled: readonly PolicyRule[];
}

export function isNegation(native: string): boolean {
  return /^(?:Read|Edit)\((?:\.\/)?!/.test(native);
}

/**
 * A `!path` cancels every earlier rule of its list, not only its own. So statements with negations go first, each
 * before those whose patterns it would cancel, and the rest follow in the policy's order, without repeats.
 */
export function orderRules(lowered: readonly Lowered[]): Ordered {
  const negating = new Set(lowered.filter(({ native }) => isNegation(native)).map(({ rule }) => rule.statement));
  const grouped = lowered.filter(({ rule }) => negating.has(rule.statement));
  const excess = grouped[LIMITS.exceptions];
  if (excess)
    throw overLimit("too many path rules have exceptions", LIMITS.exceptions, "use a `*`", excess.rule.statement);
  const { ordered, tangled } = sortBlocks(
    [...groupBy(grouped, ({ rule }) => rule.statement).values()].map(arrangeBlock),
  );
  return {
    lowered: [...ordered.flat(), ...distinct(lowered.filter(({ rule }) => !negating.has(rule.statement)))],
    tangled: [...new Set(tangled.flat().map(({ rule }) => rule))],
  };
}

/** A statement's patterns, then its exceptions once. A `native` list stays as written. */
function arrangeBlock(block: readonly Lowered[]): readonly Lowered[] {
  if (block[0]?.rule.subject === "native") return block;
  return distinct([
    ...block.filter(({ native }) => !isNegation(native)),
    ...block.filter(({ native }) => isNegation(native)),
  ]);
}

function distinct(lowered: readonly Lowered[]): Lowered[] {
  return [...groupBy(lowered, ({ native, rule }) => `${rule.effect} ${native}`).values()].flatMap((same) =>
    same.slice(0, 1),
  );
}

type Block = readonly Lowered[];

function sortBlocks(blocks: readonly Block[]): { ordered: Block[]; tangled: Block[] } {
  const rulesOf = (block: Block) => block.map(({ native, rule }) => ({ native, effect: rule.effect }));
  const mustFollow = new Map(
    blocks.map((it) => [it, blocks.filter((other) => other !== it && cancels(rulesOf(other), rulesOf(it)))]),
  );
  const ordered = new Set<Block>();
  for (;;) {
    const next = blocks.find(
      (block) => !ordered.has(block) && mustFollow.get(block)?.every((other) => ordered.has(other)),
    );
    if (!next) return { ordered: [...ordered], tangled: blocks.filter((block) => !ordered.has(block)) };
    ordered.add(next);
  }
}

/** Whether the negations among `later` would take anything from `earlier`, were they to follow it in one list. */
export function cancels(later: readonly NativeRule[], earlier: readonly NativeRule[]): boolean {
  const last = earlier.findLastIndex(({ native }) => !isNegation(native));
  const alreadyExcepted = new Set(earlier.slice(last + 1).map(({ native }) => native));
  return later
    .filter(({ native }) => isNegation(native) && !alreadyExcepted.has(native))
    .some((negation) => earlier.some((rule) => rule.effect === negation.effect && takesFrom(negation, rule)));
}

function takesFrom(negation: NativeRule, rule: NativeRule): boolean {
  const [cut, covered] = [negation, rule].map((it) =>
    readRule(it).find((pattern): pattern is PathPattern => pattern.kind === "path"),
  );
  if (!cut || covered?.anchor !== "./" || covered.negated || covered.access !== cut.access) return false;
  return pathsOverlap(cut, covered);
}
