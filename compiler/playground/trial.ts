// A call to try, as the page's form holds it. Each field is the text of the control with that name.
import { isTargetName, type TargetName } from "../../runtime/targets/names.js";

const CALL_KINDS = ["bash", "read", "edit", "fetch", "tool"] as const;
export type CallKind = (typeof CALL_KINDS)[number];

export const DEFAULT_TRIAL = {
  kind: "bash",
  // Each kind keeps its own text.
  bash: "",
  read: ".env",
  edit: "src/index.ts",
  fetch: "https://example.com/",
  tool: "mcp__github__create_issue",
  /** For `tool`: a JSON object. */
  input: "",
  /** Empty for the policy's own. */
  mode: "",
  target: "claude",
  branch: "main",
  /** From the project root. */
  cwd: "",
  agent: "",
  /** JSON objects, for `when env.NAME` and `when context.NAME`. */
  env: "",
  context: "",
};

export type Trial = Readonly<typeof DEFAULT_TRIAL>;

export function kindOf({ kind }: Trial): CallKind {
  return CALL_KINDS.find((known) => known === kind) ?? "bash";
}

export function targetOf({ target }: Trial): TargetName {
  return isTargetName(target) ? target : "claude";
}
