import { type Check, eachRule } from "./check.js";
import { code } from "./findings/spelling.js";
import { bash, bashPattern, exampleCommand } from "./scene/examples.js";
import { engineOf } from "./scene/scene.js";

export const alreadyReadOnly: Check = {
  slug: "already-read-only",
  summary: "An allow rule names a command that the client approves without one.",
  run(scene) {
    const noRules = engineOf([]);
    return eachRule((rule) => {
      const pattern = rule.effect === "allow" ? bashPattern(rule) : undefined;
      if (!pattern || !(pattern.form === "exact" || pattern.glob.optionalTail)) return undefined;
      const command = exampleCommand(pattern);
      const uses = pattern.form === "exact" ? [command] : [command, `${command} x`];
      if (command.startsWith("#") || uses.some((it) => noRules.decide(bash(it)).decision !== "allow")) return undefined;
      return {
        severity: "info",
        message: `${code(command)} is read-only, so it needs no rule`,
        help: "the rule adds only the forms that are not read-only, and lines that the client finds complex",
      };
    })(scene);
  },
};
