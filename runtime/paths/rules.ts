import type { Effect, Rule } from "../call.js";
import type { Context } from "../context.js";
import type { Access, Anchor } from "../matcher.js";
import { aliasesOf } from "./linked-rules.js";

/** A deny or ask rule holds if it matches any spelling of a path with symlinks; an allow rule needs them all. */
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

function matchSpelling(context: Context, effect: Effect, access: Access, path: string): Rule | undefined {
  const { rules, workspace, cwd } = context;
  const under = (anchor: Anchor, directory: string, spelling = path) => {
    const relative = workspace.relative(directory, spelling);
    return relative ? rules.path(effect, access, anchor, relative) : undefined;
  };
  let rule = under("./", cwd) ?? under("/", workspace.root) ?? under("~/", workspace.home) ?? under("//", "/");
  if (workspace.realCwd !== cwd && workspace.cwd === cwd) rule ??= under("./", workspace.realCwd);
  if (workspace.realRoot !== workspace.root) rule ??= under("/", workspace.realRoot);
  if (rule || effect === "allow") return rule;
  for (const directory of workspace.directories) if (directory !== cwd) rule ??= under("./", directory);
  for (const alias of aliasesOf(path, context)) rule ??= under(alias.anchor, alias.directory, alias.path);
  return rule;
}
