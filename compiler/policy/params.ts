/*
 * The `params` of `compile`: names whose values come from outside the policy, such as a tenant's id. What is special in
 * a value depends on where it is used, so each use is escaped or refused for the kind of text that it ends up in.
 */
import type { Subject } from "../../grammar/ast.js";
import { isName } from "../../grammar/index.js";
import { isRecord } from "../../runtime/call.js";
import type { Problem } from "../diagnostics/diagnostic.js";
import { error } from "../diagnostics/reporter.js";

/** Text fills part of one name. Only a value given as `{ path }` may hold several folders, or start at the root. */
export type ParamValue = string | number | { readonly path: string };
export type Params = Readonly<Record<string, ParamValue | readonly ParamValue[]>>;

/** Where a param's value lies in an expanded string. */
export interface ParamUse {
  readonly name: string;
  readonly start: number;
  readonly text: string;
  readonly isPath: boolean;
}

/** How a string is read. `text` is a glob with only stars, and `name` suits any place that is not listed. */
export type TextKind = "command" | "argument" | "path" | "directory" | "host" | "text" | "branch" | "name";

/** A branch may be written in full. */
export const BRANCH_PREFIX = /^\s*refs\/heads\//;

const KINDS: Partial<Record<Subject, TextKind>> = {
  bash: "command",
  powershell: "command",
  read: "path",
  edit: "path",
  fetch: "host",
};

export function kindOfSubject(subject: Subject): TextKind {
  return KINDS[subject] ?? "name";
}

/** The uses that a param stands for, or why it can be used nowhere. */
export function readParam(name: string, given: unknown): ParamUse[] | Problem {
  const refuse = (fault: string, help: string) => error("invalid-param", `the param \`${name}\` ${fault}`, help);
  if (!isName(name)) return refuse("is not a name that `let` could define", "use letters, digits and `_`");
  const values: unknown[] = Array.isArray(given) ? [...given] : [given];
  const uses: ParamUse[] = [];
  for (const value of values.length > 0 ? values : [""]) {
    const isPath = isRecord(value);
    const text = isPath ? value["path"] : Number.isFinite(value) ? String(value) : value;
    if (typeof text !== "string")
      return refuse("is not text", "give a string, a number, `{ path }`, or a list of them");
    if (text === "") return refuse("is empty", "a rule would then match something else, so give it a value");
    if (text !== text.trim() || /\p{C}|(?! )\p{Z}/u.test(text))
      return refuse("has a line break, an invisible character, or a space at one end", "remove it from the value");
    uses.push({ name, start: 0, text, isPath });
  }
  return uses;
}

/** The characters that each kind reads as syntax, and that no escape keeps as text both natively and under the hook. */
const SYNTAX: Readonly<Record<TextKind, RegExp>> = {
  command: /[^\p{L}\p{M}\p{N}_.:@+/-]/u,
  argument: /[^\p{L}\p{M}\p{N}_.:@+/-]/u,
  path: /[*?\\]/,
  directory: /[*?\\[\]]/,
  host: /[^\w.-]/,
  text: /[*\\]/,
  branch: /[*\\]/,
  // Two underscores part an MCP server from its tool.
  name: /[^\p{L}\p{M}\p{N}_./-]|__|^_|_$/u,
};

const PLACES: Readonly<Record<TextKind, string>> = {
  command: "a command",
  argument: "an argument",
  path: "a path",
  directory: "a directory",
  host: "a host name",
  text: "a condition",
  branch: "a branch",
  name: "this place",
};

/** Why a param could not stay text where it lies in `whole`, if it could not. */
export function findUnsafeUse(use: ParamUse, whole: string, kind: TextKind): Problem | undefined {
  const fault = findFault(use, whole.slice(0, use.start), whole.slice(use.start + use.text.length), kind);
  if (fault === undefined) return undefined;
  const help =
    use.text.includes("/") && !use.isPath && kind !== "host"
      ? "if the value is meant to be a path, pass it as `{ path: value }`"
      : "a param is always literal text: pass another value, or write the pattern in the policy";
  return error("unsafe-param", `the param \`${use.name}\` cannot be used in ${PLACES[kind]}, since ${fault}`, help);
}

function findFault({ text, isPath }: ParamUse, before: string, after: string, kind: TextKind): string | undefined {
  const [syntax] = SYNTAX[kind].exec(text) ?? [];
  if (syntax !== undefined) return `${syntax === " " ? "its space" : `its \`${syntax}\``} would not be read as text`;
  if (kind === "text") return undefined;
  if (kind === "branch") {
    const spellsPrefix = !BRANCH_PREFIX.test(before) && BRANCH_PREFIX.test(before + text + after);
    return spellsPrefix ? "`refs/heads/` is no part of a branch's name" : undefined;
  }
  if (text.split("/").some((segment) => segment === "." || segment === ".."))
    return "`.` and `..` would lead to another folder";
  if (/[. ](?:\/|$)|~\d/.test(text))
    return "on Windows a name that ends in a dot, or has `~` before a digit, stands for another";
  if (kind === "host") {
    const isWholeDomain = after === "" && /(?:^|\.)$/.test(before) && !text.split(".").includes("");
    return text.includes(".") && !isWholeDomain ? "its `.` would lead to another domain" : undefined;
  }
  // A branch or a package may have a slash in its name.
  const isOwnWord = (kind === "command" || kind === "argument") && /(?:^| )$/.test(before) && /^(?: |$)/.test(after);
  if (text.includes("/") && !isPath && !(isOwnWord && !text.startsWith("/")))
    return "its `/` would lead to another folder";
  if (kind === "command" && text.startsWith("-") && /(?:^| )-?$/.test(before)) return "it would be read as an option";
  if (kind !== "path" && kind !== "directory") return undefined;
  if (/^(?:\.\/)?$/.test(before) && /^(?:[~!#$%]|[a-z]:)/i.test(text))
    return "its first characters mean something at the start of a path";
  return /\\$|(?<!\\)\[[^\]]*$/.test(before) ? "it follows a backslash or an open `[`" : undefined;
}

/** Where a backslash must go, so that the brackets of a value are text in a path. */
export function escapesFor({ start, text }: ParamUse, kind: TextKind): number[] {
  return kind === "path" ? [...text.matchAll(/[[\]]/g)].map(({ index }) => start + index) : [];
}
