import { findFlaw } from "../policy/flaws.js";
import { nativePath } from "../targets/claude/lower/print.js";
import { type Check, deadSeverity, eachPattern, type Fault } from "./check.js";
import type { WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";

export const unmatchablePath: Check = {
  slug: "unmatchable-path",
  summary: "A path pattern uses `../`, a variable, braces, a drive or backslashes, and so never matches.",
  isConclusive: true,
  run: eachPattern((rule) => {
    const { tool, content, isNative } = rule;
    if ((tool !== "Read" && tool !== "Edit") || content === undefined) return undefined;
    // The compiler refuses a policy's own paths for the other flaws.
    return braces(rule, content) ?? (isNative ? flaw(rule, content) : undefined);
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
