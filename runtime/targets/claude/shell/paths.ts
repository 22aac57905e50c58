/* The checks on one path that a command names. Each gives undefined if the path is no reason to stop the command. */
import { relativeTo } from "../../../core/index.js";
import { isProtected } from "../../protected.js";
import type { Context } from "../context.js";
import { allowStatement, type Finding, quote, ruleFinding, unapproved } from "../finding.js";
import type { Access } from "../matcher.js";
import { isAmbiguous, isInside, isRemote } from "../paths/access.js";
import { isInTrustedDirectory } from "../paths/outside-blocks.js";
import { isSessionFile, isSharedState, mayBeOwnFile } from "../paths/own-files.js";
import { matchPath } from "../paths/rules.js";
import type { Directory } from "./directory.js";
import type { Argument } from "./syntax/line.js";

export const GLOB = /[*?[]/;
/** After a symlink, `..` leads somewhere else than the text suggests. */
const CLIMBS_BACK = /(?:^|\/)(?!\.\.?\/)[^/]+\/+(?:\.\/+)*\.\.(?:\/|$)/;

export function checkRead(arg: Argument, directory: Directory, context: Context): Finding | undefined {
  const text = globBase(arg.unknown ? arg.text.replace(/^\$PWD(?=\/)/, ".") : arg.text);
  const aliases = symlinkAliasesOf(text, directory.cwd, context);
  const denial = deny("Read", text, aliases, directory, context) ?? unresolvablePath(arg);
  if (denial) return denial;

  if (directory.uncertain && !/^[/~]/.test(text) && context.rules.has("deny", "Read")) {
    return unapproved(
      `after \`cd\`, whether a deny rule covers ${quote(arg.text)} is not known; start its path with \`./\`, and join commands only with \`&&\``,
    );
  }
  if (isReadable(aliases.at(-1) ?? "", context) && !text.startsWith("//")) return undefined;
  const reason = `${quote(aliases.at(-1) ?? text)} is outside the working directories`;
  if (blocksOutsideReads(context)) return blockedOutsideRead(reason);
  return matchPath(context, "allow", "Read", aliases)
    ? undefined
    : unapproved(reason, remedy("read", aliases, context));
}

/** A command's own arguments may be anywhere in the working directories; a redirect needs an Edit rule or `acceptEdits`. */
export function checkWrite(
  arg: Argument,
  by: "argument" | "redirect",
  directory: Directory,
  context: Context,
): Finding | undefined {
  const isPattern = GLOB.test(arg.text);
  if (isPattern && by === "argument") return unapproved(`which files ${quote(arg.text)} matches is not known`);
  const aliases = symlinkAliasesOf(arg.text, directory.cwd, context);
  const denial = deny("Edit", arg.text, aliases, directory, context);
  if (denial) return denial;
  if (arg.unknown || isPattern || /[{}]/.test(arg.text) || (by === "redirect" && arg.text.startsWith("~"))) {
    return (
      checkProtected(aliases, context) ?? unapproved(`which file ${quote(arg.text)} names is not known before it runs`)
    );
  }
  if (directory.unfollowed) return unapproved(`after \`cd\`, where ${quote(arg.text)} is written is not known`);
  return checkProtected(aliases, context) ?? unresolvablePath(arg) ?? needsEditRule(aliases, by, context);
}

export function blocksOutsideReads({ settings }: Context): boolean {
  return settings.permissions.blockReadsOutsideWorkingDirectories === true;
}

/** Whether a path, with its symlinks followed, is read without a rule. */
export function isReadable(path: string, context: Context): boolean {
  const { workspace } = context;
  const isOwn = mayBeOwnFile(path) && (isSessionFile(path, workspace) || isSharedState(path, workspace));
  if (isOwn && !blocksOutsideReads(context)) return true;
  return blocksOutsideReads(context) ? isInTrustedDirectory([path], context) : context.workspace.contains(path);
}

export function blockedOutsideRead(reason: string): Finding {
  return { kind: "confirm", reason: `${reason}, and reads outside the working directories are blocked` };
}

function needsEditRule(aliases: readonly string[], by: "argument" | "redirect", context: Context): Finding | undefined {
  const inside = isInside(aliases, context);
  if (inside && (by === "argument" || context.mode === "acceptEdits" || context.mode === "auto")) return undefined;
  if (matchPath(context, "allow", "Edit", aliases)) return undefined;
  const path = quote(aliases.at(-1) ?? "");
  const reason = inside ? `no rule allows the redirect to edit ${path}` : `${path} is outside the working directories`;
  return unapproved(reason, remedy("edit", aliases, context));
}

function checkProtected(aliases: readonly string[], context: Context): Finding | undefined {
  const [path = ""] = aliases;
  if (aliases.some(isProtected)) return { kind: "protected", reason: `${quote(path)} is a protected path` };
  if (aliases.some((alias) => isRemote(alias) || isAmbiguous(alias, context.workspace.style))) {
    return { kind: "protected", reason: `${quote(path)} could name another file, on Windows or on another machine` };
  }
  if (aliases.length === 1 || isInside(aliases, context) || !context.workspace.contains(path)) return undefined;
  if (matchPath(context, "allow", "Edit", aliases)) return undefined;
  return { kind: "protected", reason: `${quote(path)} leads out of the working directories through a symlink` };
}

function symlinkAliasesOf(text: string, from: string, { workspace }: Context): readonly string[] {
  return workspace.symlinkAliases(workspace.resolve(text, from));
}

function deny(
  access: Access,
  text: string,
  aliases: readonly string[],
  { unfollowed, targets }: Directory,
  context: Context,
): Finding | undefined {
  if (!context.rules.has("deny", access)) return undefined;
  let rule = matchPath(context, "deny", access, aliases);
  if (unfollowed)
    for (const target of targets) rule ??= matchPath(context, "deny", access, symlinkAliasesOf(text, target, context));
  return rule && ruleFinding(rule);
}

function unresolvablePath({ text, unknown }: Argument): Finding | undefined {
  if (/^(?:~[^/]|=)/.test(text) || (!unknown && /[$`]/.test(text)))
    return unapproved(`the path ${quote(text)} may expand`);
  if (!text.includes("..") || !CLIMBS_BACK.test(text)) return undefined;
  return unapproved(`the \`..\` in ${quote(text)} could follow a symlink`);
}

/** Claude Code checks the directory in which a glob starts, not the files that it matches. */
function globBase(text: string): string {
  const at = text.search(GLOB);
  return at < 0 ? text : text.slice(0, text.lastIndexOf("/", at) + 1) || ".";
}

function remedy(
  subject: "read" | "edit",
  aliases: readonly string[],
  { parts, workspace }: Context,
): string | undefined {
  const path = aliases.at(-1);
  if (!parts || path === undefined || aliases.length > 1) return undefined;
  const inProject = relativeTo(workspace.root, path);
  const inHome = relativeTo(workspace.home, path);
  return allowStatement(subject, inProject ? `./${inProject}` : inHome ? `~/${inHome}` : path);
}
