import { type Call, isRecord } from "../../../call.js";
import type { Input, Rule } from "../../../core/index.js";
import { currentName } from "../../../patterns.js";
import { SESSION_TOOLS } from "../../actions.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import type { Matcher } from "../matcher.js";
import { assessPowerShell } from "../powershell/powershell.js";
import { assessBash } from "../shell/bash.js";
import { assessFetch, assessSocket } from "./fetch.js";
import { assessEditTool, assessGlob, assessNotebookEdit, assessReadTool, assessSearchTool } from "./files.js";
import { stringField } from "./input.js";

type Assessor = (input: Input, context: Context) => Finding;

export const NEEDS_PERSON: Finding = { kind: "confirm", reason: "this tool needs a person" };
const NEEDS_NO_RULE: Finding = { kind: "built-in", reason: "this tool needs no rule" };

const ASSESSORS = new Map<string, Assessor>([
  ["Bash", assessBash],
  ["PowerShell", (input, context) => heldByPlan("PowerShell", assessPowerShell(input, context), context)],
  ["Read", assessReadTool],
  ["Grep", assessSearchTool],
  ["Glob", assessGlob],
  ["Edit", assessEditTool],
  ["Write", assessEditTool],
  ["NotebookEdit", assessNotebookEdit],
  ["WebFetch", assessFetch],
  ["WebSearch", () => unapproved("WebSearch")],
  ["Agent", assessAgent],
  ["Skill", (input, context) => heldByPlan("Skill", assessSkill(input, context), context)],
  ["Monitor", (input, context) => heldByPlan("Monitor", assessMonitor(input, context), context)],
  ["EnterWorktree", assessWorktree],
  ["ExitWorktree", assessWorktree],
  ["AskUserQuestion", () => NEEDS_PERSON],
  ["ExitPlanMode", () => NEEDS_PERSON],
  ...SESSION_TOOLS.map((tool): [string, Assessor] => [tool, () => NEEDS_NO_RULE]),
]);

/** The tool's own checks, whole-tool rules aside. */
export function assess({ tool }: Call, input: Input, context: Context): Finding {
  const assessor = ASSESSORS.get(tool);
  if (assessor) return assessor(input, context);
  if (context.mode === "plan" && tool.startsWith("mcp__")) {
    return { kind: "planned", reason: "plan mode asks before every MCP tool" };
  }
  return heldByPlan(tool, unapproved(tool), context);
}

function unapproved(tool: string): Finding {
  return { kind: "unapproved", reason: `no rule allows \`${tool}\`` };
}

/** In plan mode, only a rule approves a tool that may change something; a hook's allow does not. */
function heldByPlan(tool: string, finding: Finding, { mode, rules }: Context): Finding {
  const isHeld = mode === "plan" && finding.kind === "unapproved" && !rules.tool("allow", tool);
  return isHeld ? { kind: "planned", reason: finding.reason } : finding;
}

const BUILT_IN_AGENTS = ["general-purpose", "Explore", "Plan", "statusline-setup", "claude-code-guide"];

function assessAgent(input: Input, { rules }: Context): Finding {
  const name = stringField(input, "subagent_type") || "general-purpose";
  const rule = rules.name("deny", "Agent", name) ?? rules.name("deny", "Agent", intendedAgent(name));
  return rule ? ruleFinding(rule) : { kind: "built-in", reason: "starting a subagent needs no rule" };
}

/** Claude Code finds an agent whatever its case and separators. A user's own agents have lowercase, hyphenated names. */
function intendedAgent(name: string): string {
  const separated = (text: string, by: string) => text.toLowerCase().replaceAll(/[\s_-]+/g, by);
  const letters = separated(name, "");
  return BUILT_IN_AGENTS.find((agent) => separated(agent, "") === letters) ?? separated(name.trim(), "-");
}

function assessSkill(input: Input, { rules }: Context): Finding {
  const name = (stringField(input, "skill") ?? "").trim().replace(/^\//, "");
  const rule = rules.name("deny", "Skill", name) ?? rules.name("allow", "Skill", name);
  return rule ? ruleFinding(rule) : { kind: "unapproved", reason: `the skill \`${name}\` may grant itself tools` };
}

/** A monitor's command is judged as Bash's is, but a bare `Bash` allow does not approve it. */
function assessMonitor(input: Input, context: Context): Finding {
  const { ws: socket } = input;
  const finding =
    isRecord(socket) && !("command" in input) ? assessSocket(socket, context) : assessBash(input, context);
  const asked = finding.kind === "denied" ? undefined : context.rules.tool("ask", "Bash");
  return asked ? ruleFinding(asked) : finding;
}

/** For `EnterWorktree` and `ExitWorktree`, which move the working directory. */
function assessWorktree(input: Input, { settings, workspace, cwd }: Context): Finding {
  if (settings.permissions.blockWritesOutsideWorkingDirectories) {
    return { kind: "denied", reason: "blocking writes outside the working directories takes this tool away" };
  }
  const path = stringField(input, "path");
  const aliases = path === undefined ? [] : workspace.symlinkAliases(workspace.resolve(path, cwd));
  return aliases.every((alias) => workspace.relative(`${workspace.root}/.claude/worktrees`, alias))
    ? { kind: "built-in", reason: "Claude Code's own worktrees need no rule" }
    : { kind: "protected", reason: `\`${path}\` is not one of Claude Code's own worktrees` };
}

/** The deny rule that takes a whole tool out of the model's view. `Monitor` goes with `Bash`, whose shell it uses. */
export function removingRule(rules: Matcher, tool: string): Rule | undefined {
  if (tool === "EndConversation") return undefined;
  return rules.tool("deny", currentName(tool)) ?? (tool === "Monitor" ? rules.tool("deny", "Bash") : undefined);
}
