import { type Check, deadSeverity, eachPattern, type Fault } from "./check.js";
import { patternOf, type WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { isSystemDirectory, topDirectory } from "./tables/directories.js";

export const singleSlash: Check = {
  slug: "single-slash",
  summary: "A path that was meant as absolute starts at the project root.",
  isConclusive: true,
  run(context) {
    // `./tmp` may well be meant, but not in one list with `./etc`.
    const suspect = new Set(context.ownPatterns.filter((it) => isSystemDirectory(pathOf(it))).map(statementOf));
    return eachPattern((rule) => {
      const path = pathOf(rule);
      const top = rule.isNative || suspect.has(statementOf(rule)) ? topDirectory(path) : undefined;
      if (top === undefined || (rule.base === undefined && context.projectHas(top))) return undefined;
      return describe(rule, top, rule.isNative ? `/${path}` : path.slice(1));
    })(context);
  },
};

/** The rule's path if it starts at the project root, which `import` spells as `./`. */
function pathOf(rule: WrittenRule): string {
  const { isNative, content = "" } = rule;
  return patternOf(rule, "path") && content.startsWith(isNative ? "/" : "./") ? content : "";
}

function statementOf({ origin }: WrittenRule) {
  return origin?.statement;
}

function describe(rule: WrittenRule, top: string, path: string): Fault {
  const { isNative, base } = rule;
  const meant = withContent(rule, path);
  const start = `${isNative ? "a single slash" : "`./`"} starts at ${isNative && base ? code(base) : "the project root"}`;
  return {
    severity: isNative ? deadSeverity(rule) : "warning",
    message: `${show(rule)} misses ${code(`/${top}`)}: ${start}`,
    help: `an absolute path starts with ${isNative ? "two slashes" : "a slash"}: write ${code(meant)}`,
    fix: repairGuard(rule, meant),
  };
}
