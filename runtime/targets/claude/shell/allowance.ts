/* What approves one command once every check has passed: an allow rule, or the mode. */
import type { Rule } from "../../../core/index.js";
import type { Context } from "../context.js";
import type { Finding } from "../finding.js";
import type { Matcher } from "../matcher.js";
import { fileUse, isAcceptedEdit, isReadOnly } from "./commands/index.js";
import type { Command } from "./syntax/line.js";
import { ANY_WORD, commandText, matchText, PATTERNS } from "./text.js";
import { isSafeAssignment } from "./variables.js";
import { ALLOW_RULES, unwrap } from "./wrappers.js";

const READ_ONLY: Finding = { kind: "built-in", reason: "it is read-only, so it needs no rule" };
const ONLY_REDIRECTS: Finding = {
  kind: "built-in",
  reason: "it edits a file by a redirect, and that edit is approved",
};
const ACCEPTED_EDIT: Finding = { kind: "built-in", reason: "the mode approves edits inside the working directories" };
const SHELL_MODIFIERS = new Set(["command", "builtin", "noglob"]);

export function allowRule(command: Command, rules: Matcher): Rule | undefined {
  if (!rules.has("allow", "Bash")) return undefined;
  const { args, assignments, verbatim } = command;
  // A name with `..` in it would otherwise pass a rule for that directory.
  if (args[0]?.text.includes("/../")) return rules.command("allow", "Bash", command.text, ["exact"]);
  const asWritten = matchAllow(verbatim ? command.text : commandText(command), rules);
  if (asWritten || args.length === 0) return asWritten;
  const unsafe = assignments.findIndex((assignment) => !isSafeAssignment(assignment));
  if (unsafe >= 0) return matchAllow([...assignments.slice(unsafe), commandText(command, 0)].join(" "), rules);
  if (assignments.length === 0 && args[0]?.start !== command.start) return undefined;
  const at = unwrap(args, ALLOW_RULES);
  // A wrapper's own arguments count as written, so it is not removed if one is quoted.
  if (!verbatim && args.slice(1, at).some((arg) => arg.text.length !== arg.end - arg.start)) return undefined;
  const unwrapped = verbatim && at === 0 ? undefined : matchAllow(commandText(command, at), rules);
  return unwrapped ?? (args[at]?.text === "xargs" ? throughXargs(command, at + 1, rules) : undefined);
}

/** The command as allow rules see it, without the wrappers and variables that they look past. */
export function textForRules(command: Command): string {
  return command.assignments.every(isSafeAssignment)
    ? commandText(command, unwrap(command.args, ALLOW_RULES))
    : command.text;
}

/** `xargs` adds arguments, so only a rule that ends in a star covers what it runs. */
function throughXargs(command: Command, at: number, rules: Matcher): Rule | undefined {
  if (command.args[at]?.text.startsWith("-") !== false) return undefined;
  if (guardsReads(rules) && fileUse(command.args.slice(at))) return undefined;
  const text = commandText(command, at);
  return (
    rules.command("allow", "Bash", text, PATTERNS) && rules.command("allow", "Bash", `${text} ${ANY_WORD}`, PATTERNS)
  );
}

/** Where rules restrict reading, `xargs` could feed a file command any of them, so it needs a rule of its own. */
function guardsReads(rules: Matcher): boolean {
  return rules.has("deny", "Read") || rules.has("ask", "Read");
}

/** Whether the command would need no rule on a plain line. Without `rules`, it has to hold under any rules. */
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
  const writesFile = command.redirects.some(({ writes, target }) => writes && target.text !== "/dev/null");
  if (readsOnly(command, rules)) return writesFile ? ONLY_REDIRECTS : READ_ONLY;
  const name = command.args[0];
  const isBare = name !== undefined && command.text.startsWith(name.text);
  return (mode === "acceptEdits" || mode === "auto") && isBare && isAcceptedEdit(command.args)
    ? ACCEPTED_EDIT
    : undefined;
}

const INTERPRETER = /^(?:\S*\/)?(?:(?:ba|z|da|k|fi|pw)?sh|python[\d.]*|node|deno|bun|ruby|perl|php|tsx|npx|lua) /;
/** The text of a rule up to its first star, where that star goes on with a word. */
const UP_TO_STAR = /^Bash\(([^*]*[^*\s])\*/;
const ESCAPES = /\.\.|[*?[]/;

/** The allow rule for this text. A rule for the scripts in one folder does not cover a path with `..` or a glob. */
function matchAllow(text: string, rules: Matcher): Rule | undefined {
  const rule = matchText("allow", text, rules);
  if (!rule || !ESCAPES.test(text) || !INTERPRETER.test(text) || rule.native.endsWith(":*)")) return rule;
  const head = UP_TO_STAR.exec(rule.native)?.[1];
  if (head === undefined) return rule;
  const [rest = ""] = text.slice(head.length).split(/\s/, 1);
  if (!ESCAPES.test(rest)) return rule;
  // Another rule may name the script exactly, or match any script.
  const masked = text.slice(0, head.lastIndexOf(" ") + 1) + ANY_WORD + text.slice(head.length + rest.length);
  return rules.command("allow", "Bash", text, ["exact", "prefix"]) ?? matchText("allow", masked, rules);
}
