import type { Scope } from "../../../core/index.js";
import type { Context } from "../context.js";
import type { Settings } from "../settings.js";

/**
 * The key of `permissions` under which `loadSettings` lists the additional directories that a repository cannot have
 * added.
 */
export const TRUSTED_DIRECTORIES = "trustedDirectories";

/** A policy's additional directories are trusted unless it is the project's shared policy. */
export function withTrustedDirectories({ settings, scope }: { settings: Settings; scope?: Scope }): Settings {
  if (scope === undefined) return settings;
  const trusted = scope === "project" ? [] : settings.permissions.additionalDirectories;
  return { ...settings, permissions: { ...settings.permissions, [TRUSTED_DIRECTORIES]: trusted } };
}

/** Whether every alias is in a working directory. The `block…` settings ignore those that shared settings add. */
export function isInTrustedDirectory(
  aliases: readonly string[],
  { workspace, settings: { permissions } }: Context,
): boolean {
  const resolve = (written: unknown) =>
    (Array.isArray(written) ? written : []).flatMap((it) => workspace.added(String(it)));
  const trusted = [workspace.cwd, workspace.realCwd, ...resolve(permissions[TRUSTED_DIRECTORIES])];
  const listed = resolve(permissions.additionalDirectories);
  const directories = workspace.directories.filter((it) => trusted.includes(it) || !listed.includes(it));
  return aliases.every((path) => directories.some((directory) => workspace.relative(directory, path) !== undefined));
}
