import ignore, { type Ignore } from "ignore";
import type { Effect, Input, Rule } from "../../runtime/call.js";
import type { Access, Anchor, CommandForm, Listing, Matcher, NamedTool, Shell } from "../../runtime/matcher.js";
import { inputText, withDefaults } from "../../runtime/tools/input.js";
import { groupBy } from "../collections.js";
import { isBroad } from "../native/broad.js";
import { readPathRule } from "../native/path-rule.js";
import { rejection } from "../native/rejected.js";
import { splitRule } from "../native/rule-text.js";
import { readRule } from "../native/rule.js";
import { readInputTest } from "../native/tools.js";
import { commandForm, commandMatches } from "./command.js";
import { domainMatches, skillMatches, toolMatches } from "./names.js";
import { wildcardMatches } from "./wildcard.js";

interface Entry {
  readonly rule: Rule;
  readonly tool: string;
  readonly content?: string;
}

/**
 * The reference that the table is tested against: it scans the rule strings one by one, and leaves paths to `ignore`,
 * the library behind the client's own path rules. It is deliberately plain, and slow.
 */
export class PlainMatcher implements Listing {
  private readonly entries: readonly Entry[];

  constructor(private readonly rules: readonly Rule[]) {
    this.entries = rules.flatMap((rule) => {
      const text = splitRule(rule.native);
      return text && !rejection(rule.native, rule.source) ? [{ rule, ...text }] : [];
    });
  }

  has(effect: Effect, tool: string): boolean {
    return this.scoped(effect, tool).some(({ rule }) => readRule(rule).length > 0);
  }

  tool(effect: Effect, name: string, bareOnly = false): Rule | undefined {
    const isWhole = ({ content }: Entry) => content === undefined || (content === "*" && !bareOnly);
    return this.entries.find((it) => it.rule.effect === effect && isWhole(it) && toolMatches(it.tool, name, effect))
      ?.rule;
  }

  input(effect: Effect, tool: string, given: Input): Rule | undefined {
    if (effect === "allow") return undefined;
    const input = withDefaults(tool, given);
    return this.find(effect, tool, (content) => {
      const test = readInputTest(tool, content);
      const text = test && Object.hasOwn(input, test.field) ? inputText(input[test.field]) : undefined;
      return test !== undefined && text !== undefined && wildcardMatches(test.value, text);
    });
  }

  command(effect: Effect, shell: Shell, text: string, forms?: readonly CommandForm[]): Rule | undefined {
    const fold = (it: string) => (shell === "Bash" ? it : it.toLowerCase());
    const hasForm = (content: string) => forms?.includes(commandForm(content)) ?? true;
    return this.find(effect, shell, (content) => hasForm(content) && commandMatches(fold(content), fold(text)));
  }

  path(effect: Effect, access: Access, anchor: Anchor, path: string): Rule | undefined {
    for (const list of groupBy(this.scoped(effect, access), ({ rule }) => rule.list ?? 0).values()) {
      const { ignored, rule } = gitignoreOf(list, anchor).test(path);
      if (ignored) return list[Number(rule?.mark)]?.rule;
    }
    return undefined;
  }

  host(effect: Effect, host: string): Rule | undefined {
    return this.find(effect, "WebFetch", (content) => domainMatches(content, host));
  }

  name(effect: Effect, tool: NamedTool, name: string): Rule | undefined {
    return this.find(effect, tool, (content) => (tool === "Agent" ? content === name : skillMatches(content, name)));
  }

  lists(): readonly (readonly Rule[])[] {
    return [this.rules];
  }

  withoutBroadRules(): Matcher {
    return new PlainMatcher(this.rules.filter((rule) => rule.effect !== "allow" || !readRule(rule).some(isBroad)));
  }

  private scoped(effect: Effect, tool: string): Entry[] {
    return this.entries.filter((it) => it.rule.effect === effect && it.tool === tool && (it.content ?? "*") !== "*");
  }

  private find(effect: Effect, tool: string, matches: (content: string) => boolean): Rule | undefined {
    return this.scoped(effect, tool).find(({ content = "" }) => matches(content))?.rule;
  }
}

function gitignoreOf(list: readonly Entry[], anchor: Anchor): Ignore {
  const gitignore = ignore({ allowRelativePaths: true });
  for (const [at, { rule, content = "" }] of list.entries()) {
    const path = readPathRule(content, rule.effect, rule.base);
    // To the client a leading `#` is part of the name, not a comment.
    const pattern = (path.negated ? "!" : "") + path.gitignore.replace(/^#/, "\\#");
    if (path.anchor === anchor) gitignore.add({ pattern, mark: String(at) });
  }
  return gitignore;
}
