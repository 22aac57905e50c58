import type { Input } from "../../../core/index.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { assessEdit, assessRead } from "../paths/access.js";
import { matchPath } from "../paths/rules.js";
import { stringField } from "./input.js";

const NO_PATH: Finding = { kind: "confirm", reason: "the call names no file" };

export function assessReadTool(input: Input, context: Context): Finding {
  const path = stringField(input, "file_path");
  return path === undefined ? NO_PATH : assessRead(locate(path, context), context);
}

export function assessSearchTool(input: Input, context: Context): Finding {
  const path = input["path"] ?? "";
  return typeof path === "string" ? assessRead(locate(path, context), context) : NO_PATH;
}

/** An absolute pattern replaces the `path`. The folder that a relative one starts with meets deny and ask rules only. */
export function assessGlob(input: Input, context: Context): Finding {
  const written = stringField(input, "pattern") ?? "";
  const pattern = context.workspace.style.isWindows ? written.replaceAll("\\", "/") : written;
  const glob = pattern.search(/[*?[{]/);
  const folder = pattern.slice(0, pattern.lastIndexOf("/", glob < 0 ? undefined : glob) + 1);
  const isAbsolute = folder.startsWith("/") || (context.workspace.style.isWindows && /^[a-z]:/i.test(folder));
  if (isAbsolute) return assessRead(locate(folder, context), context);
  const finding = assessSearchTool(input, context);
  const isElsewhere = locate(stringField(input, "path") ?? "", context) !== context.cwd;
  if (finding.kind === "denied" || isElsewhere || folder === "" || folder === pattern) return finding;
  const start = folder.startsWith("./") ? [] : [context.workspace.resolve(`./${folder}`, context.cwd)];
  const rule = matchPath(context, "deny", "Read", start) ?? matchPath(context, "ask", "Read", start);
  return rule ? ruleFinding(rule) : finding;
}

export function assessEditTool(input: Input, context: Context): Finding {
  return assessWrite(stringField(input, "file_path"), context);
}

export function assessNotebookEdit(input: Input, context: Context): Finding {
  return assessWrite(stringField(input, "notebook_path"), context);
}

function assessWrite(path: string | undefined, context: Context): Finding {
  const unreadable = context.rules.tool("deny", "Read");
  // On the command line, a bare `Read` takes away that one tool and no more.
  if (unreadable && unreadable.source !== "cli") return ruleFinding(unreadable);
  return path ? assessEdit(locate(path, context), context) : NO_PATH;
}

function locate(path: string, { workspace, cwd }: Context): string {
  return workspace.resolve(path.trim(), cwd);
}
