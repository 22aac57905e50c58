import type { Anchor, Effect, Input, Rule } from "../../../core/index.js";
import {
  type Access,
  type CommandForm,
  type Listing,
  listsOf,
  type Matcher,
  type NamedTool,
  type Shell,
} from "../matcher.js";
import type { NativeRules } from "./format.js";

/** Several sets of rules as one. The earliest layer with a match gives the rule. */
export class LayeredMatcher implements Listing {
  private readonly layers: readonly Matcher[];

  constructor(layers: readonly Matcher[]) {
    this.layers = layers.flatMap((layer) => (layer instanceof LayeredMatcher ? layer.layers : [layer]));
  }

  has(effect: Effect, tool: Shell | Access | NamedTool | "WebFetch"): boolean {
    return this.layers.some((layer) => layer.has(effect, tool));
  }

  tool(effect: Effect, name: string, bareOnly?: boolean): Rule | undefined {
    return this.first((layer) => layer.tool(effect, name, bareOnly));
  }

  input(effect: Effect, tool: string, input: Input): Rule | undefined {
    return this.first((layer) => layer.input(effect, tool, input));
  }

  command(effect: Effect, shell: Shell, text: string, forms?: readonly CommandForm[]): Rule | undefined {
    return this.first((layer) => layer.command(effect, shell, text, forms));
  }

  path(effect: Effect, access: Access, anchor: Anchor, path: string): Rule | undefined {
    return this.first((layer) => layer.path(effect, access, anchor, path));
  }

  host(effect: Effect, host: string): Rule | undefined {
    return this.first((layer) => layer.host(effect, host));
  }

  name(effect: Effect, tool: NamedTool, name: string): Rule | undefined {
    return this.first((layer) => layer.name(effect, tool, name));
  }

  lists(): readonly (readonly Rule[])[] {
    return this.layers.flatMap(listsOf);
  }

  withoutBroadRules(): Matcher {
    return new LayeredMatcher(this.layers.map((layer) => layer.withoutBroadRules()));
  }

  private first(find: (layer: Matcher) => Rule | undefined): Rule | undefined {
    for (const layer of this.layers) {
      const rule = find(layer);
      if (rule) return rule;
    }
    return undefined;
  }
}

export function withoutAllowRules(table: NativeRules): NativeRules {
  const buckets = Object.entries(table.buckets).map(([name, { deny, ask }]) => [name, { deny, ask }] as const);
  return { ...table, buckets: Object.fromEntries(buckets) };
}
