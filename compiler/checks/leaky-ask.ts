import { callOf } from "../calls.js";
import { type Check, eachRule } from "./check.js";
import { code, show } from "./findings/spelling.js";
import { bash, catOf, examplePath } from "./scene/examples.js";
import { patternOf } from "./scene/rules.js";

export const leakyAsk: Check = {
  slug: "leaky-ask",
  summary: "Without the hook, an ask rule on reading a file does not reach the shell.",
  run: eachRule((rule, scene) => {
    if (rule.effect !== "ask" || rule.tool !== "Read" || scene.hooked) return undefined;
    const path = patternOf(rule, "tool") ? "README.md" : examplePath(rule);
    if (path === undefined || scene.decide(callOf("read", path)).step !== "ask") return undefined;
    if (scene.decide(bash(catOf(path))).decision !== "allow") return undefined;
    return {
      severity: "warning",
      message: `${code(catOf(path))} runs with no prompt, since an ask rule such as ${show(rule)} does not reach the shell`,
      help: rule.origin
        ? "add `enforce hook`, or make it a `deny`"
        : "move it to the deny list, or use a policy with `enforce hook`",
    };
  }),
};
