import type { Anchor, Effect } from "../../../core/index.js";
import { parseGitignore } from "../../../patterns.js";
import type { Access } from "../matcher.js";
import type { PathPattern } from "./pattern.js";

export interface PathRule {
  readonly anchor: Anchor;
  readonly negated: boolean;
  /** The gitignore pattern that Claude Code matches paths under the anchor with. */
  readonly gitignore: string;
}

/** Reads what stands between the parentheses of `Read(…)` or `Edit(…)`. `base` is what a single slash means. */
export function readPathRule(content: string, effect: Effect, base?: string): PathRule {
  if (base && /^\/(?!\/)/.test(content)) return readPathRule(base + content, effect);
  const anchor = (["//", "~/", "/"] as const).find((start) => content.startsWith(start));
  const pattern = anchor ? `/${content.slice(anchor.length)}` : content.replace(/^\.\//, "");
  const negated = pattern.startsWith("!");
  const body = (negated ? pattern.slice(1) : pattern).replaceAll(/\/{2,}/g, "/");
  const gitignore = toGitignore(coverDirectory(body, effect === "allow" && !negated));
  return { anchor: anchor ?? "./", negated, gitignore };
}

/** Undefined if the rule can match no path. */
export function readPathPattern(access: Access, { anchor, negated, gitignore }: PathRule): PathPattern | undefined {
  const pattern = parseGitignore(anchor, gitignore);
  return pattern && { ...pattern, access, negated };
}

/** Claude Code drops a trailing `/**`, so a lone directory name floats to any depth; in an allow rule it pins it again. */
function coverDirectory(pattern: string, pins: boolean): string {
  if (!pattern.endsWith("/**")) return pattern;
  const directory = pattern.slice(0, -"/**".length);
  if (directory === "") return "**";
  return pins && !directory.includes("/") ? `/${directory}` : directory;
}

/** An unclosed class, which matches no path. */
const NOTHING = "[";

/** An escape, a class or a run of stars. To Claude Code a class ends at its first `]`, or else is unclosed. */
const SPECIAL = /\\.|\[(?:\\.|[^\\\]])*\]?|\*{3,}/gs;

/** Escapes that Claude Code leaves for its regex, where they mean no plain character, and the empty class. */
const UNMATCHABLE = /^(?:\\[?\dbBdDfnrsStvwW]|\[\])$/;

/** Rewrites a pattern so that gitignore reads it as Claude Code does. */
function toGitignore(pattern: string): string {
  const tokens = pattern.match(SPECIAL) ?? [];
  if (tokens.some((token) => UNMATCHABLE.test(token))) return NOTHING;
  return pattern
    .replaceAll(SPECIAL, (token, at: number) => rewriteToken(token, at + token.length === pattern.length))
    .replace(/^\/?(.+)\/\*\*\/$/s, "/$1/");
}

function rewriteToken(token: string, isLast: boolean): string {
  if (token.startsWith("*") || (token === "\\*" && isLast)) return "*";
  // Claude Code has neither negated nor named classes: `[!a]` is `!` or `a`.
  return token.startsWith("[")
    ? `[${token.slice(1).replaceAll(/\\.|^[!^]|\[/gs, (it) => it.padStart(2, "\\"))}`
    : token;
}
