import type { Context } from "../context.js";
import type { Settings, Table } from "../table/format.js";

/**
 * The key of `permissions` under which `loadSettings` lists the additional directories that a repository cannot have
 * added.
 */
export const TRUSTED_DIRECTORIES = "trustedDirectories";

/** For a policy's table, its scope says whose the directories are. */
export function withTrustedDirectories({ settings, scope }: Table): Settings {
  if (scope === undefined) return settings;
  const trusted = scope === "project" ? [] : settings.permissions.additionalDirectories;
  return { ...settings, permissions: { ...settings.permissions, [TRUSTED_DIRECTORIES]: trusted } };
}

/** The working directories as the two `block…` settings see them: without those of the project's shared settings. */
export function isInsideFence(
  spellings: readonly string[],
  { workspace, settings: { permissions } }: Context,
): boolean {
  const spell = (written: unknown) =>
    (Array.isArray(written) ? written : []).flatMap((it) => workspace.added(String(it)));
  const trusted = [workspace.cwd, workspace.realCwd, ...spell(permissions[TRUSTED_DIRECTORIES])];
  const listed = spell(permissions.additionalDirectories);
  const fence = workspace.directories.filter((it) => trusted.includes(it) || !listed.includes(it));
  return spellings.every((path) => fence.some((directory) => workspace.relative(directory, path) !== undefined));
}
