import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { stringField } from "./input.js";

export function assessAgent(input: Input, { rules }: Context): Finding {
  const rule = rules.name("deny", "Agent", stringField(input, "subagent_type") ?? "general-purpose");
  return rule ? ruleFinding(rule) : { kind: "built-in", reason: "starting a subagent needs no rule" };
}

export function assessSkill(input: Input, { rules }: Context): Finding {
  const name = (stringField(input, "skill") ?? "").trim().replace(/^\//, "");
  const rule = rules.name("deny", "Skill", name) ?? rules.name("allow", "Skill", name);
  return rule ? ruleFinding(rule) : { kind: "unapproved", reason: `the skill \`${name}\` may grant itself tools` };
}
