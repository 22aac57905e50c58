import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { stringField } from "./input.js";

const BUILT_IN_AGENTS = ["general-purpose", "Explore", "Plan", "statusline-setup", "claude-code-guide"];

export function assessAgent(input: Input, { rules }: Context): Finding {
  const name = stringField(input, "subagent_type") || "general-purpose";
  const rule = rules.name("deny", "Agent", name) ?? rules.name("deny", "Agent", intendedAgent(name));
  return rule ? ruleFinding(rule) : { kind: "built-in", reason: "starting a subagent needs no rule" };
}

/** The client finds an agent whatever its case and separators. A user's own agents have lowercase, hyphenated names. */
function intendedAgent(name: string): string {
  const separated = (text: string, by: string) => text.toLowerCase().replaceAll(/[\s_-]+/g, by);
  const letters = separated(name, "");
  return BUILT_IN_AGENTS.find((agent) => separated(agent, "") === letters) ?? separated(name.trim(), "-");
}

export function assessSkill(input: Input, { rules }: Context): Finding {
  const name = (stringField(input, "skill") ?? "").trim().replace(/^\//, "");
  const rule = rules.name("deny", "Skill", name) ?? rules.name("allow", "Skill", name);
  return rule ? ruleFinding(rule) : { kind: "unapproved", reason: `the skill \`${name}\` may grant itself tools` };
}
