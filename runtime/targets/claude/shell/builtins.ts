/* The shell's own commands that no pattern approves, always or with certain arguments. */
import { quote } from "../finding.js";
import { words } from "./commands/words.js";
import type { Argument } from "./syntax/line.js";
import { isReservedVariable } from "./variables.js";

type Check = (args: readonly Argument[]) => string | undefined;

const RUNS_CODE = new Set(
  words(`eval source . coproc trap enable mapfile readarray hash bind complete alias let shopt zmodload
  emulate sysopen sysread syswrite sysseek zpty ztcp zsocket zf_rm zf_mv zf_ln zf_chmod zf_chown zf_mkdir zf_rmdir
  zf_chgrp autoload functions setopt unsetopt repeat foreach integer float vared zstyle zparseopts disable zcompile
  zformat getln`),
);
const HARMLESS_SET_OPTION = /^[-+][euxvfCEnTo]+$|^--$|^[^-+]/;
const HARMLESS_SET_NAMES = new Set(
  words("errexit nounset pipefail xtrace verbose noglob noclobber errtrace functrace"),
);
const DECLARED = /^(?:[-+]|[A-Za-z_]\w*(?:\+?=|$))/;
const COMPARISON = /^-(?:eq|ne|lt|le|gt|ge)$/;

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
  ...words("export declare typeset local readonly").map((name): [string, Check] => [name, checkDeclaration]),
  ...words("read wait getopts print").map((name): [string, Check] => [
    name,
    (args) => checkFixed(args) ?? checkVariableNames(args),
  ]),
  ["unset", (args) => checkDeclaration(args) ?? checkVariableNames(args)],
  ["printf", checkPrintf],
  ["test", checkTest],
  ["[", checkBrackets],
  ["[[", checkBrackets],
  ["set", (args) => checkFixed(args) ?? checkSet(args)],
  ["", () => "the command's name is empty"],
  ["in", () => "`in` is a keyword, not a command"],
]);

export function runsCode(name: string): boolean {
  return RUNS_CODE.has(name);
}

export function builtinHazard(name: string, args: readonly Argument[]): string | undefined {
  if (runsCode(name)) return `\`${name}\` can run code that is not on the line`;
  return checkOptions(name, args) ?? CHECKS.get(name)?.(args);
}

function checkOptions(name: string, args: readonly Argument[]): string | undefined {
  const risky = RISKY_OPTIONS.get(name);
  const option = risky && args.find(({ text }) => risky.test(text));
  return option && `what ${quote(`${name} ${option.text}`)} does cannot be checked`;
}

function checkDeclaration(args: readonly Argument[]): string | undefined {
  const hasAttributes = !/^(?:export|unset)$/.test(args[0]?.text ?? "");
  const odd = args.find(
    ({ text, unknown }) => unknown || !DECLARED.test(text) || (hasAttributes && /^[-+].*[^rxgp]/.test(text)),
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

/** A word that the shell fills in could turn into an option, or into a name with a subscript. */
function checkFixed(args: readonly Argument[]): string | undefined {
  const odd = args.find(({ text, glob, unknown }) => glob || unknown || /^~[^/]/.test(text));
  return odd && `what ${quote(odd.text)} becomes could change what the command does`;
}

/** Globs are harmless after a format that only prints strings. */
function checkPrintf(args: readonly Argument[]): string | undefined {
  const at = args[1]?.text === "--" ? 2 : 1;
  const printsText = !/^-|%[^s]/.test(args[at]?.text ?? "");
  return checkFixed(args.filter((arg, index) => index <= at || arg.unknown || !printsText)) ?? checkVariableNames(args);
}

/** An unknown word is harmless where it cannot be an operator: after known text, or alone after a flag. */
function checkTest(args: readonly Argument[]): string | undefined {
  const isUnary = args.filter(({ text }) => text !== "]").length === 3 && args[1]?.text.startsWith("-");
  const isOperand = ({ text, unknown }: Argument) => unknown && (isUnary || !text.startsWith("$"));
  const isDouble = args[0]?.text === "[[";
  return (isDouble ? undefined : checkFixed(args.filter((arg) => !isOperand(arg)))) ?? checkVariableNames(args);
}

function checkBrackets(args: readonly Argument[]): string | undefined {
  const isSingle = args[0]?.text === "[";
  if (isSingle && (args.at(-1)?.text !== "]" || args.some(({ text, glob }) => glob || /^-[ao]$/.test(text)))) {
    return "this test in brackets is not a simple one";
  }
  const isNumber = (at: number) => /^-?\d+$/.test(args[at]?.text ?? "");
  const evaluates = args.some(({ text }, at) => COMPARISON.test(text) && !(isNumber(at - 1) && isNumber(at + 1)));
  return evaluates ? "comparing anything but numbers makes the shell evaluate it" : checkTest(args);
}

function checkSet(args: readonly Argument[]): string | undefined {
  const odd = args.find(({ text }, at) => {
    const isName = /^[-+]\w*o$/.test(args[at - 1]?.text ?? "");
    return isName ? !HARMLESS_SET_NAMES.has(text) : !HARMLESS_SET_OPTION.test(text);
  });
  return odd && `the shell option ${quote(odd.text)} changes how later commands are read`;
}
