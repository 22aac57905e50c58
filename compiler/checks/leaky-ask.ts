import { callOf } from "../calls.js";
import { type Check, eachRule } from "./check.js";
import { bash, examplePath } from "./context/examples.js";
import { patternOf } from "./context/rules.js";
import { code, show } from "./findings/spelling.js";

/** For each kind of path rule, its call and the shell's way to do the same. */
const ACCESSES = {
  Read: { subject: "read", command: "cat" },
  Edit: { subject: "edit", command: "echo x >" },
} as const;

export const leakyAsk: Check = {
  slug: "leaky-ask",
  summary: "Without the hook, an ask rule on a file does not reach the shell.",
  run: eachRule((rule, context) => {
    const access = rule.tool === "Read" || rule.tool === "Edit" ? ACCESSES[rule.tool] : undefined;
    if (rule.effect !== "ask" || !access || context.hooked) return undefined;
    const path = patternOf(rule, "tool") ? "README.md" : examplePath(rule);
    if (path === undefined || context.decide(callOf(access.subject, path)).step !== "ask") return undefined;
    // Only spaces need quoting in an example's path.
    const command = `${access.command} ${path.includes(" ") ? `'${path}'` : path}`;
    if (context.decide(bash(command)).decision !== "allow") return undefined;
    return {
      severity: "warning",
      message: `${code(command)} runs with no prompt, since an ask rule such as ${show(rule)} does not reach the shell`,
      help: rule.origin
        ? "add `enforce hook`, or make it a `deny`"
        : "move it to the deny list, or use a policy with `enforce hook`",
    };
  }),
};
