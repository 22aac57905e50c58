import type { Context } from "../context.js";
import type { Finding } from "../finding.js";
import { assessEdit, assessRead } from "../paths/access.js";
import { criticalRemoval } from "../shell/critical.js";
import { quote } from "../shell/syntax/reading.js";
import { stricter, unapproved } from "../shell/verdict.js";
import type { Use } from "./cmdlets.js";
import { unquote } from "./split.js";

/**
 * The strictest finding that stops a file cmdlet. Which argument is a path depends on each cmdlet's parameters, so
 * every value is taken for one: the others read as names in the working directory.
 */
export function checkFiles(use: Use, args: readonly string[], context: Context): Finding | undefined {
  if (use !== "reads" && use !== "writes" && use !== "removes") return undefined;
  const paths = args.flatMap(valuesOf);
  let strictest = use === "removes" ? checkRemoval(paths, context) : undefined;
  for (const path of paths.length > 0 ? paths : ["."]) strictest = stricter(strictest, checkPath(use, path, context));
  return strictest;
}

/** `-Path:a,b` has the values `a` and `b`. PowerShell takes either slash on every platform. */
function valuesOf(word: string): string[] {
  const values = word.replace(/^-\w+(?::|$)/, "").match(/(?:'[^']*'|"[^"]*"|[^,])+/g) ?? [];
  return values.map((value) => unquote(value).replaceAll("\\", "/"));
}

function checkRemoval(paths: readonly string[], context: Context): Finding | undefined {
  const args = ["rm", "--", ...paths].map((text) => ({
    text: text.replace(/^\$home\b/i, "~"),
    glob: text.includes("*"),
    unknown: false,
  }));
  const reason = criticalRemoval(args, { cwd: context.cwd, lost: false }, context);
  return reason === undefined ? undefined : { kind: "critical", reason };
}

function checkPath(use: Use, written: string, context: Context): Finding | undefined {
  const path = context.workspace.resolve(written, context.cwd);
  const finding = use === "reads" ? assessRead(path, context) : assessEdit(path, context);
  if (finding.kind !== "allowed" && finding.kind !== "built-in") return finding;
  // A provider such as `Env:` is no folder, and a wildcard may match a file that a rule guards.
  const isKnown = !/^\w{2,}:|[*?[]/.test(written) && (context.workspace.style.isWindows || !/^\w:/.test(written));
  return isKnown ? undefined : unapproved(`which files ${quote(written)} names is not known`);
}
