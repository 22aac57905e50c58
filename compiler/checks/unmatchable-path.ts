import { findFlaw } from "../policy/flaws.js";
import { nativePath } from "../targets/claude/lower/print.js";
import { type Check, deadSeverity, eachPattern, type Fault } from "./check.js";
import type { ProjectFiles } from "./context/project.js";
import { isProjectRule, type WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";

export const unmatchablePath: Check = {
  slug: "unmatchable-path",
  summary:
    "A path pattern uses `../`, a variable, braces, a drive or backslashes, or takes a file for a folder, and so never matches.",
  isConclusive: true,
  run: eachPattern((rule, { project }) => {
    const { tool, content, isNative } = rule;
    if ((tool !== "Read" && tool !== "Edit") || content === undefined) return undefined;
    // The compiler refuses a policy's own paths for the other flaws.
    return (
      braces(rule, content) ?? (isNative ? flaw(rule, content) : undefined) ?? fileAsFolder(rule, content, project)
    );
  }),
};

function braces(rule: WrittenRule, path: string): Fault | undefined {
  const [, before, choices, after] = /^([^{]*)(?<![\\$])\{([^{},]*,[^{}]*)\}(.*)$/s.exec(path) ?? [];
  if (choices === undefined) return undefined;
  const meant = choices.split(",").map((choice) => withContent(rule, `${before}${choice}${after}`));
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} never matches, since Claude Code does not expand braces`,
    help: rule.isNative
      ? `write a rule for each: ${meant.slice(0, 4).map(code).join(", ")}`
      : "in double quotes, permc expands them",
    // More braces would multiply.
    fix: after?.includes("{") ? undefined : repairGuard(rule, ...meant),
  };
}

/** `.env/` and `.env/*` match only a folder of that name, while `.env/**` matches a file too. */
function fileAsFolder(rule: WrittenRule, path: string, project: ProjectFiles): Fault | undefined {
  const written = path.replace(/\/\*?$/, "");
  const name = rule.isNative ? written.replace(/^\/(?!\/)/, "") : written;
  // In a worktree or a submodule, `.git` is a file.
  if (written === path || !isProjectRule(rule) || /^[~/!]|[*?[]|(?:^|\/)\.git$/.test(name)) return undefined;
  if (!project.isFile(name)) return undefined;
  const folders = withContent(rule, `**/${name.replace(/^\.\//, "")}/`);
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} misses ${code(name)}, which is a file: before a slash, a name matches only folders`,
    help: `write ${code(withContent(rule, written))}, or ${code(folders)} for the folders of that name`,
    fix: repairGuard(rule, withContent(rule, written)),
  };
}

function flaw(rule: WrittenRule, path: string): Fault | undefined {
  const found = findFlaw("read", path.replace(/^(?:\.\/)?!|^\/+(?=[a-z]:)/i, ""));
  const why = found?.problem.message.split(", since ").at(-1);
  // Claude Code's own syntax has doubled slashes and escaped dots that a policy's has not.
  const isSound = rule.patterns.length > 0 && !/^(?:\/*[a-z]:[\\/]|[$%]|~\w|\.\\)|\\\w/i.test(path);
  if (!found || isSound) return undefined;
  const content = found.meant && !path.includes("!") ? respell(rule, path, found.meant) : undefined;
  const meant = content && withContent(rule, content);
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} never matches, since ${why}`,
    help: meant
      ? `write ${code(meant)}`
      : "write a plain glob, from the project (`/…`), from home (`~/…`) or from the root (`//…`)",
    fix: meant ? repairGuard(rule, meant) : undefined,
  };
}

/** `meant` is in a policy's spelling, except that the native start of the path, if it has one, is still there. */
function respell({ effect, source }: WrittenRule, path: string, meant: string): string | undefined {
  const keepsStart = /^[./](?!\/*[a-z]:)/i.test(path);
  return keepsStart ? meant : nativePath(meant, effect, source === "user" ? "user" : "project");
}
