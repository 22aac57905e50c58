import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";

export function assessBash(input: Input, context: Context): Finding {
  const command = typeof input["command"] === "string" ? input["command"].trim() : "";
  const rule = context.rules.command("deny", "Bash", command) ?? context.rules.command("ask", "Bash", command);
  if (rule) return ruleFinding(rule);
  const allowed = /^[\w ./:=-]*$/.test(command) && context.rules.command("allow", "Bash", command);
  return allowed ? ruleFinding(allowed) : { kind: "unapproved", reason: "no rule allows this command" };
}
