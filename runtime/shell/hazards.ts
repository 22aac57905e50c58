/* Commands that the client parses well enough, but whose meaning it cannot vouch for. No pattern approves one. */
import type { Argument } from "./argument.js";
import { words } from "./commands/words.js";
import type { Command } from "./syntax/line.js";
import { quote } from "./syntax/reading.js";
import { isReservedVariable } from "./variables.js";
import { baseName, DENY_RULES, unwrapOnce, wrapperNamed } from "./wrappers.js";

type Check = (args: readonly Argument[]) => string | undefined;

const RUNS_CODE = words(`eval source . coproc trap enable mapfile readarray hash bind complete alias let shopt zmodload
  emulate sysopen sysread syswrite sysseek zpty ztcp zsocket zf_rm zf_mv zf_ln zf_chmod zf_chown zf_mkdir zf_rmdir
  zf_chgrp autoload functions setopt unsetopt repeat foreach integer float vared zstyle zparseopts disable zcompile
  zformat getln`);
const HARMLESS_SET_OPTION = /^[-+][euxvfCEnTo]+$|^--$|^[^-+]/;
const HARMLESS_SET_NAMES = new Set(
  words("errexit nounset pipefail xtrace verbose noglob noclobber errtrace functrace"),
);
const COMPARISON = /^-(?:eq|ne|lt|le|gt|ge)$/;
const UNSAFE_UNDER_XARGS = new Set(["find", "jq"]);

/** Options with which a builtin runs other code, or that bash and zsh read differently. */
const RISKY_OPTIONS = new Map([
  ["jobs", /^-\w*x/],
  ["fc", /^-\w*[es]/],
  ["command", /^-\w*[^-pvV]/],
  ["export", /^-\w*[^-fnp]/],
  ["unset", /^-\w*[^-fv]/],
  ["stdbuf", /^-[^-ioe]/],
]);

const CHECKS = new Map<string, Check>([
  ...RUNS_CODE.map((name): [string, Check] => [name, () => `\`${name}\` can run code that is not on the line`]),
  ...words("export declare typeset local readonly").map((name): [string, Check] => [name, checkDeclaration]),
  ...words("test printf read unset wait getopts").map((name): [string, Check] => [name, checkVariableNames]),
  ["[", checkBrackets],
  ["[[", checkBrackets],
  ["set", checkSet],
  ["xargs", checkXargs],
  ["", () => "the command's name is empty"],
  ["in", () => "`in` is a keyword, not a command"],
]);

/** `args` is the command without the wrappers that path checks look through. */
export function hazardOf(command: Command, args: readonly Argument[]): string | undefined {
  const name = args[0];
  return (name && checkName(name, args)) ?? checkText(command);
}

function checkName({ text, unknown }: Argument, args: readonly Argument[]): string | undefined {
  if (unknown) return `the command's name, ${quote(text)}, is not known before it runs`;
  if (text.startsWith("-")) return `${quote(text)} is an option, not a command`;
  const wrapper = wrapperNamed(text, DENY_RULES);
  if (wrapper?.opaque) return `what ${quote(text)} runs cannot be checked`;
  if (wrapper && wrapper.reach !== DENY_RULES && hidesCommand(args))
    return `the options of ${quote(text)} hide what it runs`;
  return checkOptions(text, args) ?? CHECKS.get(text)?.(args);
}

function checkOptions(name: string, args: readonly Argument[]): string | undefined {
  const risky = RISKY_OPTIONS.get(name);
  const option = risky && args.find(({ text }) => risky.test(text));
  return option && `what ${quote(`${name} ${option.text}`)} does cannot be checked`;
}

/** The wrapper is still on, so something in its arguments was not understood. */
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

function checkDeclaration(args: readonly Argument[]): string | undefined {
  const isExport = args[0]?.text === "export";
  const odd = args.find(
    ({ text, unknown }) => unknown || /^[^=]*\[/.test(text) || (!isExport && /^[-+].*[^rxgp]/.test(text)),
  );
  return odd && `${quote(odd.text)} could make the shell evaluate a value`;
}

/** The shell evaluates the subscript in a variable's name, and that can run commands. */
function checkVariableNames(args: readonly Argument[]): string | undefined {
  const name = args[0]?.text;
  const takesNames = name === "read" || name === "unset" || name === "getopts";
  const odd = args.find(({ text, unknown }, at) => {
    if (at === 0 || !(takesNames || /^-[vRp]$/.test(args[at - 1]?.text ?? ""))) return false;
    return unknown || text.includes("[") || (name !== "test" && isReservedVariable(text));
  });
  return odd && `${quote(odd.text)} is not a harmless name for a variable`;
}

function checkBrackets(args: readonly Argument[]): string | undefined {
  const isSingle = args[0]?.text === "[";
  if (isSingle && (args.at(-1)?.text !== "]" || args.some(({ text, glob }) => glob || /^-[ao]$/.test(text)))) {
    return "this test in brackets is not a simple one";
  }
  const isNumber = (at: number) => /^-?\d+$/.test(args[at]?.text ?? "");
  const evaluates = args.some(({ text }, at) => COMPARISON.test(text) && !(isNumber(at - 1) && isNumber(at + 1)));
  return evaluates ? "comparing anything but numbers makes the shell evaluate it" : checkVariableNames(args);
}

function checkSet(args: readonly Argument[]): string | undefined {
  const odd = args.find(({ text }, at) => {
    const isName = /^[-+]\w*o$/.test(args[at - 1]?.text ?? "");
    return isName ? !HARMLESS_SET_NAMES.has(text) : !HARMLESS_SET_OPTION.test(text);
  });
  return odd && `the shell option ${quote(odd.text)} changes how later commands are read`;
}

function checkXargs(args: readonly Argument[]): string | undefined {
  const name = baseName(args[unwrapOnce(args, 0, DENY_RULES)]?.text ?? "");
  const isUnsafe = UNSAFE_UNDER_XARGS.has(name) || wrapperNamed(name, DENY_RULES)?.opaque;
  return isUnsafe ? `what \`xargs\` adds to ${quote(name)} could make it run anything` : undefined;
}
