/* What approves one command once every check has passed: an allow rule, or the mode. */
import type { Rule } from "../call.js";
import type { Context } from "../context.js";
import type { Finding } from "../finding.js";
import type { Matcher } from "../matcher.js";
import { fileUse, isAcceptedEdit, isReadOnly } from "./commands/index.js";
import { matchAllow } from "./scripts.js";
import type { Command } from "./syntax/line.js";
import { ANY_WORD, PATTERNS, spelling } from "./text.js";
import { isSafeAssignment } from "./variables.js";
import { ALLOW_RULES, unwrap } from "./wrappers.js";

const READ_ONLY: Finding = { kind: "built-in", reason: "it is read-only, so it needs no rule" };
const ACCEPTED_EDIT: Finding = { kind: "built-in", reason: "the mode approves edits inside the working directories" };
const SHELL_MODIFIERS = new Set(["command", "builtin", "noglob"]);

export function allowRule(command: Command, rules: Matcher): Rule | undefined {
  if (!rules.has("allow", "Bash")) return undefined;
  const { args, assignments, verbatim } = command;
  // A name that climbs out of a directory would otherwise pass a rule for that directory.
  if (args[0]?.text.includes("/../")) return rules.command("allow", "Bash", command.text, ["exact"]);
  const asWritten = matchAllow(verbatim ? command.text : spelling(command), rules);
  if (asWritten || args.length === 0) return asWritten;
  const unsafe = assignments.findIndex((assignment) => !isSafeAssignment(assignment));
  if (unsafe >= 0) return matchAllow([...assignments.slice(unsafe), spelling(command, 0)].join(" "), rules);
  if (assignments.length === 0 && args[0]?.start !== command.start) return undefined;
  const at = unwrap(args, ALLOW_RULES);
  // A wrapper's own arguments count as written, so quoted ones keep it on.
  if (!verbatim && args.slice(1, at).some((arg) => arg.text.length !== arg.end - arg.start)) return undefined;
  const unwrapped = verbatim && at === 0 ? undefined : matchAllow(spelling(command, at), rules);
  return unwrapped ?? (args[at]?.text === "xargs" ? throughXargs(command, at + 1, rules) : undefined);
}

/** `xargs` adds arguments, so only a rule that ends in a star covers what it runs. */
function throughXargs(command: Command, at: number, rules: Matcher): Rule | undefined {
  if (command.args[at]?.text.startsWith("-") !== false) return undefined;
  if (guardsReads(rules) && fileUse(command.args.slice(at))) return undefined;
  const text = spelling(command, at);
  return (
    rules.command("allow", "Bash", text, PATTERNS) && rules.command("allow", "Bash", `${text} ${ANY_WORD}`, PATTERNS)
  );
}

/** Where rules restrict reading, `xargs` could feed a file command any of them, so it needs a rule of its own. */
function guardsReads(rules: Matcher): boolean {
  return rules.has("deny", "Read") || rules.has("ask", "Read");
}

/** Whether the command would need no rule on a plain line. Without `rules`, whatever they are. */
export function readsOnly({ args }: Command, rules?: Matcher): boolean {
  let at = 0;
  while (SHELL_MODIFIERS.has(args[at]?.text ?? "")) at += /^-[p-]$/.test(args[at + 1]?.text ?? "") ? 2 : 1;
  if (args[at]?.text === "cd")
    return args.length === at + 1 || (args.length === at + 2 && !/^-./.test(args[at + 1]?.text ?? ""));
  while (args[at]?.text === "timeout" && /^\d+(?:\.\d+)?[smhd]?$/.test(args[at + 1]?.text ?? "")) at += 2;
  const inner = at === 0 ? args : args.slice(at);
  return inner[0]?.text !== "cd" && isReadOnly(inner, rules && guardsReads(rules));
}

/** What the mode would say of this command on a plain line. */
export function modeApproval(command: Command, { mode, rules }: Context): Finding | undefined {
  if (readsOnly(command, rules)) return READ_ONLY;
  const name = command.args[0];
  const isBare = name !== undefined && command.text.startsWith(name.text);
  return (mode === "acceptEdits" || mode === "auto") && isBare && isAcceptedEdit(command.args)
    ? ACCEPTED_EDIT
    : undefined;
}
