import { type Check, eachRule } from "./check.js";
import { engineOf } from "./context/context.js";
import { bash, bashPattern, exampleCommand } from "./context/examples.js";
import { code } from "./findings/spelling.js";

export const alreadyReadOnly: Check = {
  slug: "already-read-only",
  summary: "An allow rule names a command that Claude Code approves without one.",
  run(context) {
    const noRules = engineOf([]);
    return eachRule((rule) => {
      const pattern = rule.effect === "allow" && !rule.origin?.that ? bashPattern(rule) : undefined;
      if (!pattern || !(pattern.form === "exact" || pattern.glob.optionalTail)) return undefined;
      const command = exampleCommand(pattern);
      const uses = pattern.form === "exact" ? [command] : [command, `${command} x`];
      if (command.startsWith("#") || uses.some((it) => noRules.decide(bash(it)).decision !== "allow")) return undefined;
      return {
        severity: "info",
        message: `${code(command)} is read-only, so it needs no rule`,
        help: "the rule adds only the forms that are not read-only, and lines that Claude Code finds complex",
      };
    })(context);
  },
};
