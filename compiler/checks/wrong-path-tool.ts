import { joinRule } from "../../runtime/targets/claude/rules/rule-text.js";
import { type Check, deadSeverity, eachRule, type Fault } from "./check.js";
import { testsNoField, type WrittenRule } from "./context/rules.js";
import { remove, repairGuard } from "./findings/fixes.js";
import { code, show } from "./findings/spelling.js";
import { PATH_TOOLS } from "./tables/tools.js";

export const wrongPathTool: Check = {
  slug: "wrong-path-tool",
  summary: "Only `Read(path)` and `Edit(path)` are consulted, so `Write(path)` and its kin do nothing.",
  isConclusive: true,
  run(context) {
    const written = new Set(context.rules.map((rule) => identity(rule, rule.tool)));
    return eachRule((rule) => {
      const tool = PATH_TOOLS.get(rule.tool);
      if (!tool || rule.content === undefined || (rule.patterns.length > 0 && !testsNoField(rule))) return undefined;
      return describe(rule, tool, joinRule(tool, rule.content), written.has(identity(rule, tool)));
    })(context);
  },
};

function identity({ effect, content, location }: WrittenRule, tool: string): string {
  return JSON.stringify([effect, tool, content, location.file]);
}

function describe(rule: WrittenRule, tool: string, meant: string, isCovered: boolean): Fault {
  const message = `${show(rule)} does nothing: Claude Code checks this tool's paths against ${code(`${tool}(…)`)} rules`;
  if (isCovered)
    return { severity: "warning", message, help: `remove it; ${code(meant)} is already there`, fix: remove(rule) };
  return { severity: deadSeverity(rule), message, help: `write ${code(meant)}`, fix: repairGuard(rule, meant) };
}
