import { type Effect, MAX_PATH_LENGTH, type PathStyle, relativeTo, type Workspace } from "../../../core/index.js";
import { isProtected } from "../../protected.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import type { Access } from "../matcher.js";
import { isInTrustedDirectory } from "./outside-blocks.js";
import * as own from "./own-files.js";
import { matchPath } from "./rules.js";

/** A file that a tool wants to use. `inside` says that all its symlink aliases are in the working directories. */
interface CheckedFile {
  readonly path: string;
  readonly aliases: readonly string[];
  readonly inside: boolean;
  readonly context: Context;
}

const READ_INSIDE: Finding = { kind: "built-in", reason: "reading inside the working directories needs no rule" };
const OWN_FILE: Finding = { kind: "built-in", reason: "Claude Code keeps this file for itself" };
const PLANNED: Finding = { kind: "planned", reason: "plan mode changes no files" };
const TOO_LONG: Finding = { kind: "confirm", reason: `the path is longer than ${MAX_PATH_LENGTH} characters` };

/** How Claude Code's file tools judge reading an absolute path. */
export function assessRead(path: string, context: Context): Finding {
  const file = checkedFile(path, context);
  return (
    byRule(file, "deny", "Read") ??
    readBlock(file) ??
    byRule(file, "ask", "Read") ??
    suspiciousRead(file) ??
    readPermission(file)
  );
}

/** How Claude Code's file tools judge writing an absolute path. */
export function assessEdit(path: string, context: Context): Finding {
  const file = checkedFile(path, context);
  const denial = byRule(file, "deny", "Edit") ?? byRule(file, "deny", "Read") ?? editBlock(file);
  return denial ?? byRule(file, "ask", "Edit") ?? ownEdit(file) ?? suspiciousEdit(file) ?? editPermission(file);
}

export function isInside(aliases: readonly string[], { workspace }: Context): boolean {
  return aliases.every((path) => workspace.contains(path));
}

function checkedFile(path: string, context: Context): CheckedFile {
  const aliases = context.workspace.symlinkAliases(path);
  return { path, aliases, inside: isInside(aliases, context), context };
}

function byRule({ context, aliases }: CheckedFile, effect: Effect, access: Access): Finding | undefined {
  const rule = matchPath(context, effect, access, aliases);
  return rule && ruleFinding(rule);
}

function isOwn(
  { path, aliases, context }: CheckedFile,
  test: (path: string, workspace: Workspace) => boolean,
): boolean {
  return own.mayBeOwnFile(path) && aliases.every((alias) => test(alias, context.workspace));
}

function readBlock(file: CheckedFile): Finding | undefined {
  const { permissions } = file.context.settings;
  const blocks =
    permissions.blockReadsOutsideWorkingDirectories || permissions.blockFileToolReadsOutsideWorkingDirectories;
  if (!blocks || isInTrustedDirectory(file.aliases, file.context)) return undefined;
  if (isOwn(file, own.isSessionFile) || isOwn(file, own.isInstruction)) return undefined;
  const exempt = permissions.blockReadsExemptPaths ?? [];
  const isExempt = (path: string) => exempt.some((top) => top !== "/" && relativeTo(top, path) !== undefined);
  return file.aliases.every(isExempt) ? undefined : denied("reads outside the working directories are blocked");
}

function suspiciousRead({ path, aliases, context: { workspace } }: CheckedFile): Finding | undefined {
  if (path.length > MAX_PATH_LENGTH) return TOO_LONG;
  if (aliases.some(isRemote)) return protectedPath(path, "may be on another machine");
  const ambiguous = aliases.some((alias) => isAmbiguous(alias, workspace.style));
  return ambiguous ? unapproved(path, "could name another file on Windows") : undefined;
}

/** An Edit allow rule also allows reading. */
function readPermission(file: CheckedFile): Finding {
  if (file.inside) return READ_INSIDE;
  if (isOwn(file, own.isSessionFile) || isOwn(file, own.isSharedState)) return OWN_FILE;
  const allowed = byRule(file, "allow", "Read");
  if (allowed) return allowed;
  const editable = byRule(file, "allow", "Edit");
  const isRestricted =
    editable && (byRule(file, "deny", "Edit") ?? byRule(file, "ask", "Edit") ?? suspiciousEdit(file));
  return editable && !isRestricted ? editable : unapproved(file.path, OUTSIDE);
}

function editBlock(file: CheckedFile): Finding | undefined {
  const { workspace, settings } = file.context;
  if (file.aliases.length > 1 && workspace.disk.target(file.path) !== undefined) {
    return denied(`\`${file.path}\` is a symlink, and Claude Code writes only to the file itself`);
  }
  if (isOwn(file, own.isCredentials)) return denied("Claude Code's tools cannot write its login");
  if (!settings.permissions.blockWritesOutsideWorkingDirectories) return undefined;
  if (file.aliases.some(own.isSettingsFile)) return denied("blocking writes outside also blocks those to settings");
  const isFree = isInTrustedDirectory(file.aliases, file.context) || isOwn(file, own.isAutoMemory);
  return isFree ? undefined : denied("writes outside the working directories are blocked");
}

function ownEdit(file: CheckedFile): Finding | undefined {
  if (file.path.length > MAX_PATH_LENGTH) return TOO_LONG;
  const isFree = isOwn(file, own.isMemory) || (file.context.mode !== "plan" && isOwn(file, own.isLaunchFile));
  return isFree ? OWN_FILE : undefined;
}

function suspiciousEdit(file: CheckedFile): Finding | undefined {
  const { path, aliases, context } = file;
  if (aliases.some(isProtected)) return protectedPath(path, "is a protected path");
  const suspicious = suspiciousRead(file);
  if (suspicious) return { kind: "protected", reason: suspicious.reason };
  const escapes = !file.inside && context.workspace.contains(path) && !byRule(file, "allow", "Edit");
  return escapes ? protectedPath(path, "leads out of the working directories through a symlink") : undefined;
}

function editPermission(file: CheckedFile): Finding {
  const { mode } = file.context;
  if (mode === "plan") return PLANNED;
  if (file.inside && (mode === "acceptEdits" || mode === "auto")) {
    return { kind: "built-in", reason: `${mode} approves edits inside the working directories` };
  }
  const allowed = byRule(file, "allow", "Edit");
  if (allowed) return allowed;
  return file.inside
    ? { kind: "unapproved", reason: `no rule allows editing \`${file.path}\`` }
    : unapproved(file.path, OUTSIDE);
}

const OUTSIDE = "is outside the working directories";

function unapproved(path: string, why: string): Finding {
  return { kind: "unapproved", reason: `\`${path}\` ${why}`, needsBareRule: true };
}

function protectedPath(path: string, why: string): Finding {
  return { kind: "protected", reason: `\`${path}\` ${why}` };
}

function denied(reason: string): Finding {
  return { kind: "denied", reason };
}

/** A short name such as `GIT~1`, a name that ends in a dot or a space, or a device's name as the extension. */
const WINDOWS_ALIAS = /~\d|[.\s](?:\/|$)|\.(?:con|prn|aux|nul|com[1-9]|lpt[1-9])$/i;
const AUTOMOUNT = /^\/(?:net|network\/servers)(?:\/|$)/i;

/** Whether Windows could take the path for another. Claude Code distrusts most such paths on every platform. */
export function isAmbiguous(path: string, { isWindows }: PathStyle): boolean {
  return WINDOWS_ALIAS.test(path) || (isWindows && path.includes(":"));
}

/** Whether touching the path could contact another machine. */
export function isRemote(path: string): boolean {
  return path.startsWith("//") || AUTOMOUNT.test(path);
}
