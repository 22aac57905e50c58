import { basename, dirname, resolve, sep } from "node:path";
import type { Scope } from "../runtime/core/index.js";
import type { SystemHost } from "../runtime/host.js";
import { settingsPath } from "./targets/claude/places.js";

export const DEFAULT_POLICY = ".claude/policy.perm";

/** A directory, then each of its parents. */
export function ancestors(directory: string): string[] {
  const parent = dirname(directory);
  return parent === directory ? [directory] : [directory, ...ancestors(parent)];
}

/** The folder that holds the `.claude/` which a file is in, if it is in one. */
export function projectRootOf(file: string): string | undefined {
  const folder = dirname(resolve(file));
  // A worktree under `.claude/worktrees` is a project of its own.
  const claude = ancestors(folder).find((directory) => basename(directory) === ".claude");
  return claude === undefined || `${folder}${sep}`.startsWith(resolve(claude, "worktrees") + sep)
    ? undefined
    : dirname(claude);
}

export function defaultScope(policyPath: string): Scope {
  return policyPath.endsWith(".local.perm") ? "local" : "project";
}

/** For a file on this machine: a policy beside the user's settings is the user's. */
export function scopeOfFile(policyPath: string, host: SystemHost): Scope {
  const scope = defaultScope(policyPath);
  return scope === "project" && dirname(resolve(host.cwd(), policyPath)) === dirname(settingsPath("user", ".", host))
    ? "user"
    : scope;
}
