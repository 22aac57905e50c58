import { type Anchor, type Effect, foldCase, type Input, MAX_PATH_LENGTH, type Rule } from "../../../core/index.js";
import type { Access, CommandForm, Listing, Matcher, NamedTool, Shell } from "../matcher.js";
import { inputText, withDefaults } from "../tools/input.js";
import type { Candidate } from "./candidate.js";
import { inputBucket, type NativeRules, type RowsByPrefix, WHOLE_TOOLS } from "./format.js";
import { RowIndex } from "./row-index.js";

/** The row of `Tool(*)` has a form, and that of `Tool` has none. */
const NO_FORMS: readonly CommandForm[] = [];

/** The buckets of one effect. Each is indexed when a call first needs it. */
class EffectIndex {
  readonly toolsWithInputRules = new Set<string>();
  private readonly buckets = new Map<string, { readonly rows: RowsByPrefix; index: RowIndex | undefined }>();

  constructor(table: NativeRules, effect: Effect) {
    for (const [name, { [effect]: rows }] of Object.entries(table.buckets)) {
      if (!rows) continue;
      this.buckets.set(name, { rows, index: undefined });
      if (name.includes(":")) this.toolsWithInputRules.add(name.slice(0, name.indexOf(":")));
    }
  }

  has(name: string): boolean {
    return this.buckets.has(name);
  }

  index(name: string): RowIndex | undefined {
    const bucket = this.buckets.get(name);
    return bucket && (bucket.index ??= new RowIndex(bucket.rows, name === "Read" || name === "Edit"));
  }
}

export class TableMatcher implements Listing {
  constructor(
    private readonly table: NativeRules,
    private readonly dropsBroadRules = false,
    private readonly denies = new EffectIndex(table, "deny"),
    private readonly asks = new EffectIndex(table, "ask"),
    private readonly allows = new EffectIndex(table, "allow"),
  ) {}

  has(effect: Effect, tool: string): boolean {
    return this.indexFor(effect).has(tool);
  }

  tool(effect: Effect, name: string, bareOnly = false): Rule | undefined {
    return this.earliest(effect, WHOLE_TOOLS, name, bareOnly ? NO_FORMS : undefined);
  }

  input(effect: Effect, tool: string, input: Input): Rule | undefined {
    if (!this.indexFor(effect).toolsWithInputRules.has(tool)) return undefined;
    for (const [field, value] of Object.entries(withDefaults(tool, input))) {
      const text = inputText(value);
      const rule = text === undefined ? undefined : this.earliest(effect, inputBucket(tool, field), text);
      if (rule) return rule;
    }
    return undefined;
  }

  command(effect: Effect, shell: Shell, text: string, forms?: readonly CommandForm[]): Rule | undefined {
    return this.earliest(effect, shell, shell === "Bash" ? text : text.toLowerCase(), forms);
  }

  path(effect: Effect, access: Access, anchor: Anchor, path: string): Rule | undefined {
    const isUsed = this.indexFor(effect).index(access)?.hasAnchor(anchor);
    return isUsed ? this.earliest(effect, access, anchor + foldCase(path)) : undefined;
  }

  host(effect: Effect, host: string): Rule | undefined {
    return this.earliest(effect, "WebFetch", host);
  }

  name(effect: Effect, tool: NamedTool, name: string): Rule | undefined {
    return this.earliest(effect, tool, name);
  }

  lists(): readonly (readonly Rule[])[] {
    return [this.table.rules];
  }

  withoutBroadRules(): Matcher {
    return new TableMatcher(this.table, true, this.denies, this.asks, this.allows);
  }

  private indexFor(effect: Effect): EffectIndex {
    return effect === "deny" ? this.denies : effect === "ask" ? this.asks : this.allows;
  }

  private earliest(effect: Effect, bucket: string, text: string, forms?: readonly CommandForm[]): Rule | undefined {
    const index = this.indexFor(effect).index(bucket);
    if (index === undefined) return undefined;
    let best: Candidate | undefined;
    let negatable: Candidate[] | undefined;
    for (const candidate of index.candidates(text)) {
      if (best !== undefined && best.rule < candidate.rule) continue;
      if (candidate.broad && this.dropsBroadRules) continue;
      if (forms !== undefined && candidate.form !== undefined && !forms.includes(candidate.form)) continue;
      if (candidate.list !== undefined) (negatable ??= []).push(candidate);
      else if (candidate.matches(text)) best = candidate;
    }
    if (negatable) best ??= matchWithNegations(negatable, text);
    return best && this.table.rules[best.rule];
  }
}

/**
 * Matches rules from lists that hold `!path` negations, as gitignore does. Going down from the top directory, the last
 * rule of a list that matches a level decides it, and once a directory is matched nothing below can be taken back.
 */
function matchWithNegations(candidates: readonly Candidate[], path: string): Candidate | undefined {
  const latestFirst = candidates.filter((row) => row.matches(path)).sort((a, b) => b.rule - a.rule);
  if (latestFirst.length === 0) return undefined;
  // The walk is quadratic. No path this long is approved, so it is enough to leave every deny rule standing.
  if (path.length > "./".length + MAX_PATH_LENGTH) return latestFirst.find(({ row }) => !row.negated);
  for (let slash = path.indexOf("/", "./".length); ; slash = path.indexOf("/", slash + 1)) {
    const match = matchLevel(latestFirst, slash < 0 ? path : path.slice(0, slash + 1));
    if (match || slash < 0) return match;
  }
}

function matchLevel(latestFirst: readonly Candidate[], level: string): Candidate | undefined {
  const cancelled = new Set<number | undefined>();
  for (const candidate of latestFirst) {
    if (cancelled.has(candidate.list) || !candidate.matchesExactly(level)) continue;
    if (!candidate.row.negated) return candidate;
    cancelled.add(candidate.list);
  }
  return undefined;
}
