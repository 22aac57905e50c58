import type { Effect } from "../../runtime/call.js";
import type { Anchor } from "../../runtime/matcher.js";

export interface PathRule {
  readonly anchor: Anchor;
  readonly negated: boolean;
  /** The gitignore pattern that the client matches paths under the anchor with. */
  readonly gitignore: string;
}

/** Reads what stands between the parentheses of `Read(…)` or `Edit(…)`. `base` is what a single slash means. */
export function readPathRule(content: string, effect: Effect, base?: string): PathRule {
  if (base && /^\/(?!\/)/.test(content)) return readPathRule(base + content, effect);
  const anchor = (["//", "~/", "/"] as const).find((start) => content.startsWith(start));
  if (anchor) return { anchor, negated: false, gitignore: coverDirectory(`/${content.slice(anchor.length)}`, effect) };
  const relative = content.replace(/^\.\//, "");
  const negated = relative.startsWith("!");
  return { anchor: "./", negated, gitignore: coverDirectory(negated ? relative.slice(1) : relative, effect) };
}

/** The client drops a trailing `/**`, so a lone directory name floats to any depth; in an allow rule it pins it again. */
function coverDirectory(pattern: string, effect: Effect): string {
  if (!pattern.endsWith("/**")) return pattern;
  const directory = pattern.slice(0, -"/**".length);
  if (directory === "") return "**";
  return effect === "allow" && !directory.includes("/") ? `/${directory}` : directory;
}
