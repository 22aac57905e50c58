import { type Check, deadSeverity, eachRule, type Fault } from "./check.js";
import { patternOf, type WrittenRule } from "./context/rules.js";
import { code, show } from "./findings/spelling.js";

export const ignoredGlob: Check = {
  slug: "ignored-glob",
  summary: "Claude Code ignores a `*` in this place.",
  isConclusive: true,
  // A policy's own subjects compile only where the glob works, natively or through the hook.
  run: eachRule((rule) => (rule.isNative ? (inToolName(rule) ?? inName(rule)) : undefined)),
};

function inToolName(rule: WrittenRule): Fault | undefined {
  if (rule.effect !== "allow" || !rule.tool.includes("*") || rule.patterns.length > 0) return undefined;
  return {
    severity: "warning",
    message: `Claude Code ignores ${show(rule)}: in an allow rule, a glob works only after a server's whole name`,
    help: `name each ${rule.tool.startsWith("mcp__") ? `server, as in ${code("mcp__tracker__*")}` : "tool"}`,
  };
}

function inName(rule: WrittenRule): Fault | undefined {
  const pattern = patternOf(rule, "name");
  if (!pattern?.glob.literals.some((literal) => literal.includes("*")) || patternOf(rule, "input")) return undefined;
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} never matches: a star in this name is just a star`,
    help:
      pattern.tool === "Skill"
        ? "list the names, or end a prefix with a space and a star: `Skill(deploy *)`"
        : "list the names",
  };
}
