// What happens when a user turns a target's prompts off, which a policy calls `bypassPermissions`.
import type { TargetAnswer } from "./adapter.js";
import type { Judgement } from "./judge.js";
import type { TargetName } from "./names.js";

/**
 * `reported`: the adapter's `read` gives that mode. `runs`: the hook is not told, and what it leaves to the target
 * runs. In any other target the hook still asks, so nothing changes.
 */
export const BYPASS: Partial<Record<TargetName, "reported" | "runs">> = {
  codex: "reported",
  gemini: "runs", // --yolo
  opencode: "runs", // --auto
};

/** The judgement in a target that runs what no rule covers. */
export function withoutPrompt(judgement: Judgement): Judgement {
  const { answer } = judgement;
  if (!answer.uncovered || answer.decision !== "ask") return judgement;
  const reason = `${answer.reason}, but bypassPermissions runs what no rule stops`;
  const runs: TargetAnswer = { ...answer, decision: "allow", reason };
  return { ...judgement, answer: runs, step: "mode" };
}
