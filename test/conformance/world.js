/* The file system that every recorded call was made in. The live tests lay it out for real, and the replay imitates it. */
import { readFileSync } from "node:fs";
import { posix } from "node:path";

export const world = JSON.parse(readFileSync(new URL("world.json", import.meta.url), "utf8"));

const SETTINGS_FILES = {
  managed: "/etc/claude-code/managed-settings.json",
  user: "/home/dev/.claude/settings.json",
  project: ".claude/settings.json",
  local: ".claude/settings.local.json",
};

/** The text of each file that a suite starts with, by absolute path. */
export function filesOf({ settings = {}, files = {} }) {
  // A project's allow rules count only in a trusted folder.
  const trust = { projects: { [world.cwd]: { hasTrustDialogAccepted: true } } };
  const entries = [
    ...world.files.map((path) => [path, "text\n"]),
    ...Object.entries(settings).map(([source, content]) => [SETTINGS_FILES[source], content]),
    ...Object.entries(files),
    [`${world.home}/.claude.json`, trust],
  ];
  const asText = (content) => (typeof content === "string" ? content : JSON.stringify(content));
  return new Map(entries.map(([path, content]) => [posix.resolve(world.cwd, path), asText(content)]));
}
