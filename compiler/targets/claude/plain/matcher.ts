import ignore, { type Ignore } from "ignore";
import type { Anchor, Effect, Input, Rule } from "../../../../runtime/core/index.js";
import { asciiDomain } from "../../../../runtime/patterns.js";
import type {
  Access,
  CommandForm,
  Listing,
  Matcher,
  NamedTool,
  Shell,
} from "../../../../runtime/targets/claude/matcher.js";
import { readPathRule } from "../../../../runtime/targets/claude/rules/path-rule.js";
import { isBroad, readRule } from "../../../../runtime/targets/claude/rules/rule.js";
import { rejection, splitRule } from "../../../../runtime/targets/claude/rules/rule-text.js";
import { readInputTest } from "../../../../runtime/targets/claude/rules/tools.js";
import { inputText, withDefaults } from "../../../../runtime/targets/claude/tools/input.js";
import { groupBy } from "../../../collections.js";

interface SplitRule {
  readonly rule: Rule;
  readonly tool: string;
  readonly content?: string;
}

/**
 * The reference that the table is tested against: it scans the rule strings one by one, and leaves paths to `ignore`,
 * the library behind Claude Code's own path rules. It is deliberately plain, and slow.
 */
export class PlainMatcher implements Listing {
  private readonly entries: readonly SplitRule[];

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
    const isWhole = ({ content }: SplitRule) => content === undefined || (content === "*" && !bareOnly);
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

  private scoped(effect: Effect, tool: string): SplitRule[] {
    return this.entries.filter((it) => it.rule.effect === effect && it.tool === tool && (it.content ?? "*") !== "*");
  }

  private find(effect: Effect, tool: string, matches: (content: string) => boolean): Rule | undefined {
    return this.scoped(effect, tool).find(({ content = "" }) => matches(content))?.rule;
  }
}

function gitignoreOf(list: readonly SplitRule[], anchor: Anchor): Ignore {
  const gitignore = ignore({ allowRelativePaths: true });
  for (const [at, { rule, content = "" }] of list.entries()) {
    const path = readPathRule(content, rule.effect, rule.base);
    // To Claude Code a leading `#` is part of the name, not a comment.
    const pattern = (path.negated ? "!" : "") + path.gitignore.replace(/^#/, "\\#");
    if (path.anchor === anchor) gitignore.add({ pattern, mark: String(at) });
  }
  return gitignore;
}

function commandForm(content: string): CommandForm {
  if (/.:\*$/s.test(content)) return "prefix";
  return content.replaceAll(/\\[*\\]/g, "").includes("*") ? "wildcard" : "exact";
}

function commandMatches(content: string, text: string): boolean {
  const form = commandForm(content);
  if (form === "exact") return text === content;
  const pattern = (form === "prefix" ? content.slice(0, -2) : content.trim()).replaceAll(/[ \t]+/g, " ");
  if (form === "prefix") return text === pattern || text.startsWith(`${pattern} `);
  const tokens = (pattern.match(/\\[*\\]|./gs) ?? []).map((token) => (token === "*" ? STAR : token.slice(-1)));
  const isSoleTail = pattern.endsWith(" *") && tokens.indexOf(STAR) === tokens.length - 1;
  return tokensMatch(tokens, text) || (isSoleTail && tokensMatch(tokens.slice(0, -2), text));
}

function toolMatches(pattern: string, name: string, effect: Effect): boolean {
  const [family, server, ...tool] = pattern.split("__");
  const namesServer = family === "mcp" && server !== undefined && !server.includes("*");
  if (namesServer && tool.length === 0) return name.startsWith(`${pattern}__`);
  return effect !== "allow" || namesServer ? wildcardMatches(pattern, name) : pattern === name && !name.includes("*");
}

function domainMatches(content: string, host: string): boolean {
  if (!content.startsWith("domain:")) return false;
  if (content === "domain:*") return true;
  const wanted = asciiDomain(content.slice("domain:".length)).split(".");
  const labels = host.split(".");
  // No star stands for the colon of an IPv6 address.
  if (content.split(":").length - 1 !== host.split(":").length) return false;
  const lengthFits =
    wanted[0] === "*" && wanted.length > 1 ? labels.length >= wanted.length : labels.length === wanted.length;
  return lengthFits && labels.slice(-wanted.length).every((label, at) => wildcardMatches(wanted[at] ?? "", label));
}

function skillMatches(content: string, name: string): boolean {
  const pattern = content.replace(/^\//, "");
  return pattern.endsWith(" *") || pattern.endsWith(":*") ? name.startsWith(pattern.slice(0, -2)) : name === pattern;
}

const STAR = Symbol("star");

/** The textbook wildcard match: on a mismatch, the latest star takes one more character. */
function tokensMatch(tokens: readonly (string | typeof STAR)[], text: string): boolean {
  let token = 0;
  let retry: { token: number; at: number } | undefined;
  for (let at = 0; at < text.length;) {
    if (tokens[token] === STAR) retry = { token: ++token, at };
    else if (tokens[token] === text[at]) [token, at] = [token + 1, at + 1];
    else if (retry) [token, at] = [retry.token, ++retry.at];
    else return false;
  }
  return tokens.slice(token).every((rest) => rest === STAR);
}

function wildcardMatches(pattern: string, text: string): boolean {
  return tokensMatch(
    pattern.split("").map((character) => (character === "*" ? STAR : character)),
    text,
  );
}
