/*
 * The rules travel in the `settings` option. `allowedTools` and `disallowedTools` have no list for ask rules, and
 * Claude Code cuts their entries at any space or comma after the first `)`. Inline settings have two traps of their own:
 * a single leading slash stands for a temporary folder, and all the rules of one effect are one list, in which a
 * `!path` cancels what comes before it and a repeated rule is dropped.
 */
import type { Effect, Rule } from "../core/index.js";

const FROM_SOURCE = /^(Read|Edit)\(\/(?!\/)(.*)\)$/s;
/** Such a rule reaches into the worktrees by itself. */
const AT_ANY_DEPTH = /^\w+\(\/\*\*[/)]/;
const NEGATION = /^(?:Read|Edit)\((?:\.\/)?!/;
const RELATIVE = /^(Read|Edit)\((?!~?\/|\*\)$)(.*)$/s;

/**
 * The table's rules of one effect, joined with the caller's own. `root` is the project root, in the POSIX spelling. In a
 * repository, deny rules also cover Claude Code's worktrees, since only native rules hide files from a Grep.
 */
export function ruleList(
  effect: Effect,
  rules: readonly Rule[],
  own: readonly string[],
  { root, isRepository }: { readonly root: string; readonly isRepository: boolean },
): string[] {
  const base = `/${root.replace(/\/$/, "").replaceAll(/[\\*?[\]]/g, "\\$&")}`;
  const bases = isRepository && effect === "deny" ? [base, `${base}/.claude/worktrees/*`] : [base];
  const lists = new Map<number | undefined, string[]>();
  for (const rule of rules.filter((it) => it.effect === effect)) {
    const list = lists.get(rule.list) ?? [];
    lists.set(rule.list, list);
    const starts = AT_ANY_DEPTH.test(rule.native) ? [base] : bases;
    list.push(...new Set(starts.flatMap((it) => anchored(rule.native, rule.base ?? it))));
  }
  return join(effect, [...lists.values(), own]);
}

function anchored(native: string, base: string): string[] {
  const [, tool, path] = FROM_SOURCE.exec(native) ?? [];
  if (path === undefined) return [native];
  // A rule never matches the folder that it is anchored at, as `base/` and `base/**` would.
  if (path === "") return [];
  return [`${tool}(${base.replaceAll(/[()\\]/g, "\\$&")}/${path === "**" ? "*" : path})`];
}

/** The list with negations goes first, where they cannot reach the others' rules. */
function join(effect: Effect, lists: readonly (readonly string[])[]): string[] {
  const [first = [], second] = lists.filter((list) => list.some((rule) => NEGATION.test(rule)));
  if (second) {
    throw new TypeError(
      `two sources have \`!\` rules in their ${effect} lists, which would cancel each other's rules: move them into one policy`,
    );
  }
  const taken = new Set(first);
  const others = lists.filter((list) => list !== first).flat();
  return [...first, ...others.map((rule) => respelled(rule, taken))];
}

/** `x` and `./x` mean the same, but are not repeats of each other. */
function respelled(rule: string, taken: ReadonlySet<string>): string {
  const [, tool, rest] = RELATIVE.exec(rule) ?? [];
  if (rest === undefined || !taken.has(rule)) return rule;
  return `${tool}(${rest.startsWith("./") ? rest.slice("./".length) : `./${rest}`}`;
}
