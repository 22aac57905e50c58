import type { Effect, Input, Rule } from "../call.js";
import type { Access, Anchor, CommandForm, Listing, Matcher, NamedTool, Shell } from "../matcher.js";
import { foldCase } from "../paths/case.js";
import { inputText, withDefaults } from "../tools/input.js";
import type { Candidate } from "./candidate.js";
import { inputBucket, type RowsByPrefix, type Table, WHOLE_TOOLS } from "./format.js";
import { matchWithNegations } from "./negation.js";
import { RowIndex } from "./row-index.js";

/** The row of `Tool(*)` has a form, and that of `Tool` has none. */
const NO_FORMS: readonly CommandForm[] = [];

/** The buckets of one effect. Each is indexed when a call first needs it. */
class Shelf {
  readonly toolsWithInputRules = new Set<string>();
  private readonly buckets = new Map<string, { readonly rows: RowsByPrefix; index: RowIndex | undefined }>();

  constructor(table: Pick<Table, "buckets">, effect: Effect) {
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
    private readonly table: Pick<Table, "rules" | "buckets">,
    private readonly dropsBroadRules = false,
    private readonly denies = new Shelf(table, "deny"),
    private readonly asks = new Shelf(table, "ask"),
    private readonly allows = new Shelf(table, "allow"),
  ) {}

  has(effect: Effect, tool: string): boolean {
    return this.shelf(effect).has(tool);
  }

  tool(effect: Effect, name: string, bareOnly = false): Rule | undefined {
    return this.earliest(effect, WHOLE_TOOLS, name, bareOnly ? NO_FORMS : undefined);
  }

  input(effect: Effect, tool: string, input: Input): Rule | undefined {
    if (!this.shelf(effect).toolsWithInputRules.has(tool)) return undefined;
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
    const isUsed = this.shelf(effect).index(access)?.hasAnchor(anchor);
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

  private shelf(effect: Effect): Shelf {
    return effect === "deny" ? this.denies : effect === "ask" ? this.asks : this.allows;
  }

  private earliest(effect: Effect, bucket: string, text: string, forms?: readonly CommandForm[]): Rule | undefined {
    const index = this.shelf(effect).index(bucket);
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
