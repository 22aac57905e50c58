/* The checks on one path that a command names. Each gives undefined if the path is no reason to stop the command. */
import type { Context } from "../context.js";
import { ruleFinding } from "../finding.js";
import type { Access } from "../matcher.js";
import { isInside } from "../paths/access.js";
import { isInsideFence } from "../paths/fence.js";
import { isProtected } from "../paths/protected.js";
import { matchPath } from "../paths/rules.js";
import { isAmbiguous, isRemote } from "../paths/suspicious.js";
import { relativeTo } from "../paths/workspace.js";
import type { Argument } from "./argument.js";
import type { Directory } from "./directory.js";
import { quote } from "./syntax/reading.js";
import { allowStatement, unapproved, type Verdict } from "./verdict.js";

export const GLOB = /[*?[]/;
/** After a symlink, `..` leads somewhere else than the text suggests. */
const CLIMBS_BACK = /(?:^|\/)(?!\.\.?\/)[^/]+\/+(?:\.\/+)*\.\.(?:\/|$)/;

export function checkRead(arg: Argument, directory: Directory, context: Context): Verdict | undefined {
  const text = globBase(arg.unknown ? arg.text.replace(/^\$PWD(?=\/)/, ".") : arg.text);
  const spellings = spellingsOf(text, directory.cwd, context);
  const denial = deny("Read", text, spellings, directory, context) ?? illegible(arg);
  if (denial) return denial;

  if (directory.vague && !/^[/~]/.test(text) && context.rules.has("deny", "Read")) {
    return unapproved(
      `after \`cd\`, whether a deny rule covers ${quote(arg.text)} is not known; start its path with \`./\`, and join commands only with \`&&\``,
    );
  }
  if (isReadable(spellings.at(-1) ?? "", context) && !text.startsWith("//")) return undefined;
  const reason = `${quote(spellings.at(-1) ?? text)} is outside the working directories`;
  if (isFenced(context)) return outsideFence(reason);
  return matchPath(context, "allow", "Read", spellings)
    ? undefined
    : unapproved(reason, remedy("read", spellings, context));
}

/** A command's own arguments may be anywhere in the working directories; a redirect needs leave to edit its target. */
export function checkWrite(
  arg: Argument,
  by: "argument" | "redirect",
  directory: Directory,
  context: Context,
): Verdict | undefined {
  const isPattern = GLOB.test(arg.text);
  if (isPattern && by === "argument") return unapproved(`which files ${quote(arg.text)} matches is not known`);
  const spellings = spellingsOf(arg.text, directory.cwd, context);
  const denial = deny("Edit", arg.text, spellings, directory, context);
  if (denial) return denial;
  if (arg.unknown || isPattern || /[{}]/.test(arg.text) || (by === "redirect" && arg.text.startsWith("~"))) {
    return guarded(spellings, context) ?? unapproved(`which file ${quote(arg.text)} names is not known before it runs`);
  }
  if (directory.lost) return unapproved(`after \`cd\`, where ${quote(arg.text)} is written is not known`);
  return guarded(spellings, context) ?? illegible(arg) ?? needsLeave(spellings, by, context);
}

export function isFenced({ settings }: Context): boolean {
  return settings.permissions.blockReadsOutsideWorkingDirectories === true;
}

/** Whether a path, with its symlinks followed, is read without a rule. */
export function isReadable(path: string, context: Context): boolean {
  return isFenced(context) ? isInsideFence([path], context) : context.workspace.contains(path);
}

export function outsideFence(reason: string): Verdict {
  return { kind: "confirm", reason: `${reason}, and reads outside the working directories are blocked` };
}

function needsLeave(spellings: readonly string[], by: "argument" | "redirect", context: Context): Verdict | undefined {
  const inside = isInside(spellings, context);
  if (inside && (by === "argument" || context.mode === "acceptEdits" || context.mode === "auto")) return undefined;
  if (matchPath(context, "allow", "Edit", spellings)) return undefined;
  const path = quote(spellings.at(-1) ?? "");
  const reason = inside ? `no rule allows the redirect to edit ${path}` : `${path} is outside the working directories`;
  return unapproved(reason, remedy("edit", spellings, context));
}

function guarded(spellings: readonly string[], context: Context): Verdict | undefined {
  const [path = ""] = spellings;
  if (spellings.some(isProtected)) return { kind: "protected", reason: `${quote(path)} is a protected path` };
  if (spellings.some((spelling) => isRemote(spelling) || isAmbiguous(spelling, context.workspace.style))) {
    return { kind: "protected", reason: `${quote(path)} could name another file, on Windows or on another machine` };
  }
  if (spellings.length === 1 || isInside(spellings, context) || !context.workspace.contains(path)) return undefined;
  if (matchPath(context, "allow", "Edit", spellings)) return undefined;
  return { kind: "protected", reason: `${quote(path)} leads out of the working directories through a symlink` };
}

function spellingsOf(text: string, from: string, { workspace }: Context): readonly string[] {
  return workspace.spellings(workspace.resolve(text, from));
}

function deny(
  access: Access,
  text: string,
  spellings: readonly string[],
  { lost, targets }: Directory,
  context: Context,
): Verdict | undefined {
  if (!context.rules.has("deny", access)) return undefined;
  let rule = matchPath(context, "deny", access, spellings);
  if (lost)
    for (const target of targets) rule ??= matchPath(context, "deny", access, spellingsOf(text, target, context));
  return rule && ruleFinding(rule);
}

function illegible({ text, unknown }: Argument): Verdict | undefined {
  if (/^(?:~[^/]|=)/.test(text) || (!unknown && /[$`]/.test(text)))
    return unapproved(`the path ${quote(text)} may expand`);
  if (!text.includes("..") || !CLIMBS_BACK.test(text)) return undefined;
  return unapproved(`the \`..\` in ${quote(text)} could follow a symlink`);
}

/** The client checks the directory in which a glob starts, not the files that it matches. */
function globBase(text: string): string {
  const at = text.search(GLOB);
  return at < 0 ? text : text.slice(0, text.lastIndexOf("/", at) + 1) || ".";
}

function remedy(
  subject: "read" | "edit",
  spellings: readonly string[],
  { parts, workspace }: Context,
): string | undefined {
  const path = spellings.at(-1);
  if (!parts || path === undefined || spellings.length > 1) return undefined;
  const inProject = relativeTo(workspace.root, path);
  const inHome = relativeTo(workspace.home, path);
  return allowStatement(subject, inProject ? `./${inProject}` : inHome ? `~/${inHome}` : path);
}
