import { groupBy } from "../../../collections.js";
import { overLimit } from "../../../diagnostics/reporter.js";
import { LIMITS } from "../../../limits.js";
import type { PolicyRule } from "../../../policy/policy.js";
import { readPaths, takesFrom } from "./negations.js";

/** A native rule and the policy's rule that it came from. */
export interface Lowered {
  readonly native: string;
  readonly rule: PolicyRule;
}

/** The native rules of one statement. */
type Block = readonly Lowered[];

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
  const blocks = [...groupBy(grouped, ({ rule }) => rule.statement).values()].map(arrangeBlock);
  requireFew(blocks);
  const { ordered, tangled } = sortBlocks(blocks);
  return {
    lowered: [...ordered.flat(), ...distinct(lowered.filter(({ rule }) => !negating.has(rule.statement)))],
    tangled: [...new Set(tangled.flat().map(({ rule }) => rule))],
  };
}

function requireFew(blocks: readonly Block[]): void {
  const patterns = blocks.flat().filter(({ native }) => !isNegation(native));
  // An `except` is one exception, though it may take two negations.
  const exceptions = blocks.flatMap((block) => {
    const except = block[0]?.rule.except.map(({ location }) => location) ?? [];
    return except.length > 0 ? except : block.flatMap(({ native, rule }) => (isNegation(native) ? rule.location : []));
  });
  const excess = patterns[LIMITS.exceptions]?.rule.location ?? exceptions[LIMITS.exceptions];
  if (excess) throw overLimit("too many paths are excepted or have exceptions", LIMITS.exceptions, "use a `*`", excess);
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

function sortBlocks(blocks: readonly Block[]): { ordered: Block[]; tangled: Block[] } {
  const read = blocks.map((block) => ({
    block,
    paths: readPaths(block.map(({ native, rule }) => ({ native, effect: rule.effect }))),
  }));
  const mustFollow = new Map(
    read.map((it) => [
      it.block,
      read.filter((other) => other !== it && takesFrom(other.paths, it.paths)).map(({ block }) => block),
    ]),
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
