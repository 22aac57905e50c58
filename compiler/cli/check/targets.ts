import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Scope } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { ancestors, DEFAULT_POLICY, projectRootOf } from "../../project-root.js";
import { settingsPath } from "../../targets/claude/places.js";
import { displayPath, findPolicy } from "../policy-file.js";

export interface NamedFile {
  readonly file: string;
  readonly scope?: Scope;
}

/** What is checked together. */
export type Target =
  | ({ readonly kind: "policy" | "settings" } & NamedFile)
  /** Every source that applies to a session started at `root`. */
  | { readonly kind: "project"; readonly root: string; readonly policies: readonly NamedFile[] };

/** Named files are linted each alone, since nothing says that they apply together. */
export function namedTarget(file: string, scope: Scope | undefined): Target {
  if (/\.perm$/i.test(file)) return { kind: "policy", file, scope };
  return { kind: "settings", file, scope: scope ?? scopeOfSettings(file) };
}

export function scopeOfSettings(file: string): Scope {
  const path = resolve(file);
  if (basename(path) === "managed-settings.json" || basename(dirname(path)) === "managed-settings.d") return "managed";
  if (path.endsWith(".local.json")) return "local";
  return dirname(path) === dirname(settingsPath("user", "", nodeHost)) ? "user" : "project";
}

export function projectTarget(): Target {
  const nearest = findPolicy();
  const root = (nearest && projectRootOf(nearest)) ?? nearestProject();
  const paths = [
    join(root, ".claude", "policy.local.perm"),
    join(root, DEFAULT_POLICY),
    join(homedir(), DEFAULT_POLICY),
  ];
  const policies = [...new Set(paths)].filter((path) => existsSync(path)).map((path) => ({ file: displayPath(path) }));
  return { kind: "project", root, policies };
}

/** The `.claude/` at home holds the user's settings, and makes no project of the folders below it. */
export function nearestProject(): string {
  const isProject = (folder: string) => folder !== homedir() && existsSync(join(folder, ".claude"));
  return ancestors(resolve()).find(isProject) ?? resolve();
}
