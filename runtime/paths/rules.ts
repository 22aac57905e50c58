import type { Effect, Rule } from "../call.js";
import type { Context } from "../context.js";
import type { Access, Anchor } from "../matcher.js";
import { relativeTo } from "./workspace.js";

/** A deny or ask rule holds if it matches either end of a symlink; an allow rule needs both. */
export function matchPath(
  context: Context,
  effect: Effect,
  access: Access,
  spellings: readonly string[],
): Rule | undefined {
  if (!context.rules.has(effect, access)) return undefined;
  let first: Rule | undefined;
  for (const path of spellings) {
    const rule = matchSpelling(context, effect, access, path);
    if (effect === "allow" ? !rule : rule) return rule;
    first ??= rule;
  }
  return first;
}

function matchSpelling(
  { rules, workspace, cwd }: Context,
  effect: Effect,
  access: Access,
  path: string,
): Rule | undefined {
  const under = (anchor: Anchor, directory: string) => {
    const relative = relativeTo(directory, path);
    return relative ? rules.path(effect, access, anchor, relative) : undefined;
  };
  let rule = under("./", cwd) ?? under("/", workspace.root) ?? under("~/", workspace.home) ?? under("//", "/");
  if (effect !== "deny") return rule;
  for (const directory of workspace.directories) {
    if (directory !== cwd) rule ??= under("./", directory);
  }
  return rule;
}
