/* The files that Claude Code keeps for itself, for which it relaxes its checks. */
import type { Workspace } from "../../../core/index.js";
import { isProtected } from "../../protected.js";

const CREDENTIALS = ".claude/.credentials.json";

/** Folders that could turn a memory into a skill, a package or a git repository. */
const LOADED_FOLDERS = /(?:^|\/)(?:skills|agents|commands|hooks|node_modules|head|objects|refs|config)\//i;

/** A note in the project's auto memory, which Claude Code writes even where writes outside are blocked. */
export function isAutoMemory(path: string, workspace: Workspace): boolean {
  return isNote(underAny(path, workspace.home, [`${sessionFolder(workspace)}/memory`], workspace));
}

/** A note that the model writes without asking, in every mode. */
export function isMemory(path: string, workspace: Workspace): boolean {
  const inProject = underAny(path, workspace.cwd, ["agent-memory", "agent-memory-local"], workspace);
  const note = inProject ?? underAny(path, workspace.home, ["agent-memory"], workspace);
  return isNote(note) || isAutoMemory(path, workspace);
}

export function isLaunchFile(path: string, workspace: Workspace): boolean {
  return workspace.relative(workspace.cwd, path) === ".claude/launch.json";
}

export function isCredentials(path: string, workspace: Workspace): boolean {
  return workspace.relative(workspace.home, path) === CREDENTIALS;
}

/** Whether the path is the login file or a folder above it. */
export function holdsCredentials(path: string, workspace: Workspace): boolean {
  return workspace.relative(path, `${workspace.home}/${CREDENTIALS}`) !== undefined;
}

export function isSettingsFile(path: string): boolean {
  return /\/\.claude\/settings(?:\.local)?\.json$/i.test(path);
}

/** The project's transcripts and memory, which stay readable where reads outside are blocked. */
export function isSessionFile(path: string, workspace: Workspace): boolean {
  return underAny(path, workspace.home, [sessionFolder(workspace)], workspace) !== undefined;
}

/** Read without asking, unless reads outside are blocked. */
export function isSharedState(path: string, workspace: Workspace): boolean {
  const isMemory = Boolean(underAny(path, workspace.home, ["agent-memory"], workspace));
  return isMemory || underAny(path, workspace.home, ["tasks", "teams"], workspace) !== undefined;
}

/** The user's instructions, which the block on reads outside leaves to the usual checks. */
export function isInstruction(path: string, workspace: Workspace): boolean {
  const names = ["CLAUDE.md", "skills", "agents", "commands", "rules", "plugins"];
  return underAny(path, workspace.home, names, workspace) !== undefined;
}

function sessionFolder({ realRoot, style }: Workspace): string {
  return `projects/${style.toNative(realRoot).replaceAll(/[^a-z\d]/gi, "-")}`;
}

function isNote(name: string | undefined): boolean {
  return name !== undefined && name.endsWith(".md") && !isProtected(`/${name}`) && !LOADED_FOLDERS.test(name);
}

/** The rest of `path` below one of `names` in the `.claude` of `directory`. */
function underAny(path: string, directory: string, names: readonly string[], workspace: Workspace): string | undefined {
  const rests = names.map((name) => workspace.relative(`${directory}/.claude/${name}`, path));
  return rests.find((rest) => rest !== undefined);
}

/** A quick filter: every path that the tests above accept passes it. */
export function mayBeOwnFile(path: string): boolean {
  return path.includes("/.claude/");
}
