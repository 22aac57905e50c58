/* Commands that Claude Code can parse, but whose effect it cannot tell. No pattern approves one. */
import { baseName } from "../../../core/index.js";
import { quote } from "../finding.js";
import { builtinHazard, runsCode } from "./builtins.js";
import { fileUse } from "./commands/index.js";
import type { Argument, Command } from "./syntax/line.js";
import { DENY_RULES, unwrapOnce, wrapperNamed } from "./wrappers.js";

const UNSAFE_UNDER_XARGS = new Set(["find", "jq"]);

/** `args` is the command without the wrappers that path checks look through. */
export function hazardOf(command: Command, args: readonly Argument[]): string | undefined {
  const name = args[0];
  if (name?.glob && command.args[0]?.text === "command") return `${quote(name.text)} could name any command`;
  if (name?.text === "[" && command.args[0]?.text === "time") return "`time` is followed by a test in brackets";
  return (name && checkName(name, args)) ?? checkText(command);
}

function checkName({ text, unknown }: Argument, args: readonly Argument[]): string | undefined {
  if (unknown) return `the command's name, ${quote(text)}, is not known before it runs`;
  if (text.startsWith("-")) return `${quote(text)} is an option, not a command`;
  const wrapper = wrapperNamed(text, DENY_RULES);
  if (wrapper?.opaque) return `what ${quote(text)} runs cannot be checked`;
  if (wrapper && wrapper.reach !== DENY_RULES && hidesCommand(args))
    return `the options of ${quote(text)} hide what it runs`;
  return text === "xargs" ? checkXargs(args) : builtinHazard(text, args);
}

/** Whether the wrapper could not be removed, because one of its arguments was not understood. */
function hidesCommand(args: readonly Argument[]): boolean {
  const [name, first] = args.map((arg) => arg.text);
  if (name === "command" || name === "stdbuf" || first === undefined) return false;
  if (name === "timeout") return args.length > 2 || !/^\d/.test(first);
  return name === "env"
    ? args.some((arg) => /^-(?![i0vu]$)/.test(arg.text))
    : args.some((arg) => arg.text.startsWith("-"));
}

function checkText({ text, args, redirects, verbatim }: Command): string | undefined {
  for (const { target } of redirects) {
    if (/^\/dev\/(?:tcp|udp)\//.test(target.text)) return `${quote(target.text)} opens a network connection`;
    if (isEnvironment(target.text)) return SECRETS;
  }
  if (verbatim && !text.includes("environ")) return undefined;
  for (const arg of args) {
    if (isEnvironment(arg.text)) return SECRETS;
    if (arg.unknown && /^--?[\w$]/.test(arg.text)) return `the option ${quote(arg.text)} is not known before it runs`;
  }
  return text.includes("#") && args.some(hidesComment) ? HIDDEN_COMMENT : undefined;
}

const SECRETS = "a process's environment under `/proc` may hold secrets";
export const HIDDEN_COMMENT = "a quoted line that starts with `#` could hide arguments";

function isEnvironment(text: string): boolean {
  return text.includes("/environ") && text.lastIndexOf("/environ") > text.indexOf("/proc/") && text.includes("/proc/");
}

function hidesComment({ text }: Argument): boolean {
  return /\n[ \t]*#/.test(text);
}

function checkXargs(args: readonly Argument[]): string | undefined {
  const inner = args.slice(unwrapOnce(args, 0, DENY_RULES));
  const name = baseName(inner[0]?.text ?? "");
  const isUnsafe = inner[0]?.unknown || UNSAFE_UNDER_XARGS.has(name) || wrapperNamed(name, DENY_RULES)?.opaque;
  if (isUnsafe || runsCode(name)) return `what \`xargs\` adds to ${quote(name)} could make it run anything`;
  return name.endsWith("awk") ? fileUse(inner)?.unchecked : undefined;
}
