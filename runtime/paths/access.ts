import type { Effect } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import type { Access } from "../matcher.js";
import * as own from "./client-files.js";
import { isInsideFence } from "./fence.js";
import { isProtected } from "./protected.js";
import { matchPath } from "./rules.js";
import { isAmbiguous, isRemote } from "./suspicious.js";
import { MAX_PATH_LENGTH, relativeTo, type Workspace } from "./workspace.js";

/** A path under judgement. */
interface Target {
  readonly path: string;
  readonly spellings: readonly string[];
  readonly inside: boolean;
  readonly context: Context;
}

const READ_INSIDE: Finding = { kind: "built-in", reason: "reading inside the working directories needs no rule" };
const OWN_FILE: Finding = { kind: "built-in", reason: "the client keeps this file for itself" };
const PLANNED: Finding = { kind: "planned", reason: "plan mode changes no files" };
const TOO_LONG: Finding = { kind: "confirm", reason: `the path is longer than ${MAX_PATH_LENGTH} characters` };

/** How the client's file tools judge reading an absolute path. */
export function assessRead(path: string, context: Context): Finding {
  const it = targetOf(path, context);
  return byRule(it, "deny", "Read") ?? readBlock(it) ?? byRule(it, "ask", "Read") ?? readDoubt(it) ?? readLeave(it);
}

/** How the client's file tools judge writing an absolute path. */
export function assessEdit(path: string, context: Context): Finding {
  const it = targetOf(path, context);
  const denial = byRule(it, "deny", "Edit") ?? byRule(it, "deny", "Read") ?? editBlock(it);
  return denial ?? byRule(it, "ask", "Edit") ?? ownEdit(it) ?? editDoubt(it) ?? editLeave(it);
}

export function isInside(spellings: readonly string[], { workspace }: Context): boolean {
  return spellings.every((path) => workspace.contains(path));
}

function targetOf(path: string, context: Context): Target {
  const spellings = context.workspace.spellings(path);
  return { path, spellings, inside: isInside(spellings, context), context };
}

function byRule({ context, spellings }: Target, effect: Effect, access: Access): Finding | undefined {
  const rule = matchPath(context, effect, access, spellings);
  return rule && ruleFinding(rule);
}

function isOwn({ path, spellings, context }: Target, test: (path: string, workspace: Workspace) => boolean): boolean {
  return own.mayBeClientFile(path) && spellings.every((spelling) => test(spelling, context.workspace));
}

function readBlock(it: Target): Finding | undefined {
  const { permissions } = it.context.settings;
  const blocks =
    permissions.blockReadsOutsideWorkingDirectories || permissions.blockFileToolReadsOutsideWorkingDirectories;
  if (!blocks || isInsideFence(it.spellings, it.context)) return undefined;
  if (isOwn(it, own.isSessionFile) || isOwn(it, own.isInstruction)) return undefined;
  const exempt = permissions.blockReadsExemptPaths ?? [];
  const isExempt = (path: string) => exempt.some((top) => top !== "/" && relativeTo(top, path) !== undefined);
  return it.spellings.every(isExempt) ? undefined : denied("reads outside the working directories are blocked");
}

function readDoubt({ path, spellings, context: { workspace } }: Target): Finding | undefined {
  if (path.length > MAX_PATH_LENGTH) return TOO_LONG;
  if (spellings.some(isRemote)) return guarded(path, "may be on another machine");
  const ambiguous = spellings.some((spelling) => isAmbiguous(spelling, workspace.style));
  return ambiguous ? unapproved(path, "could name another file on Windows") : undefined;
}

/** Leave to edit a file is leave to read it. */
function readLeave(it: Target): Finding {
  if (it.inside) return READ_INSIDE;
  if (isOwn(it, own.isSessionFile) || isOwn(it, own.isSharedState)) return OWN_FILE;
  const allowed = byRule(it, "allow", "Read");
  if (allowed) return allowed;
  const editable = byRule(it, "allow", "Edit");
  const isHeld = editable && (byRule(it, "deny", "Edit") ?? byRule(it, "ask", "Edit") ?? editDoubt(it));
  return editable && !isHeld ? editable : unapproved(it.path, OUTSIDE);
}

function editBlock(it: Target): Finding | undefined {
  const { workspace, settings } = it.context;
  if (it.spellings.length > 1 && workspace.links.target(it.path) !== undefined) {
    return denied(`\`${it.path}\` is a symlink, and the client writes only to the file itself`);
  }
  if (isOwn(it, own.isCredentials)) return denied("the client's tools cannot write its login");
  if (!settings.permissions.blockWritesOutsideWorkingDirectories) return undefined;
  if (it.spellings.some(own.isSettingsFile)) return denied("blocking writes outside also blocks those to settings");
  const isFree = isInsideFence(it.spellings, it.context) || isOwn(it, own.isAutoMemory);
  return isFree ? undefined : denied("writes outside the working directories are blocked");
}

function ownEdit(it: Target): Finding | undefined {
  if (it.path.length > MAX_PATH_LENGTH) return TOO_LONG;
  const isFree = isOwn(it, own.isMemory) || (it.context.mode !== "plan" && isOwn(it, own.isLaunchFile));
  return isFree ? OWN_FILE : undefined;
}

function editDoubt(it: Target): Finding | undefined {
  const { path, spellings, context } = it;
  if (spellings.some(isProtected)) return guarded(path, "is a protected path");
  const doubt = readDoubt(it);
  if (doubt) return { kind: "protected", reason: doubt.reason };
  const escapes = !it.inside && context.workspace.contains(path) && !byRule(it, "allow", "Edit");
  return escapes ? guarded(path, "leads out of the working directories through a symlink") : undefined;
}

function editLeave(it: Target): Finding {
  const { mode } = it.context;
  if (mode === "plan") return PLANNED;
  if (it.inside && (mode === "acceptEdits" || mode === "auto")) {
    return { kind: "built-in", reason: `${mode} approves edits inside the working directories` };
  }
  const allowed = byRule(it, "allow", "Edit");
  if (allowed) return allowed;
  return it.inside
    ? { kind: "unapproved", reason: `no rule allows editing \`${it.path}\`` }
    : unapproved(it.path, OUTSIDE);
}

const OUTSIDE = "is outside the working directories";

function unapproved(path: string, why: string): Finding {
  return { kind: "unapproved", reason: `\`${path}\` ${why}`, needsBareRule: true };
}

function guarded(path: string, why: string): Finding {
  return { kind: "protected", reason: `\`${path}\` ${why}` };
}

function denied(reason: string): Finding {
  return { kind: "denied", reason };
}
