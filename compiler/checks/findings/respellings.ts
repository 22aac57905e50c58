import type { Command } from "../../../runtime/shell/command/command.js";
import { findProgram, optionsOf, roleOf, spellingsOf } from "../../../runtime/shell/command/specs.js";
import type { Role } from "../../../std/commands/spec.js";
import { commandsIn } from "../specs/commands.js";

/** A command that does what another does. */
export interface Respelling {
  readonly command: string;
  /** The command patterns that would stop it. Empty where only the hook can. */
  readonly patterns: readonly string[];
  /** Where a flag is all that matters: the words before it, and its spellings. */
  readonly flagged?: { readonly name: string; readonly flags: readonly string[] };
  /** It is written this way with no thought of getting past a rule. */
  readonly isEveryday?: true;
}

/** Operands that make an example of a command look like a real one. */
const SAMPLES: Partial<Record<Role, string>> = {
  remote: "origin",
  refspec: "main",
  revision: "HEAD~1",
  delete: "build",
};

/** The common ways to respell `command`, likeliest first. `isOpen` says that its rule takes further arguments. */
export function respellings(command: string, isOpen: boolean): Respelling[] {
  const [, name = command, flag = "", rest = ""] = /^(.+?) (--?[a-z]\S*)(.*)$/is.exec(command) ?? [];
  const [parsed] = commandsIn(`${name} ${flag}`);
  const usual = rest === "" && parsed ? usualOperands(parsed) : undefined;
  const operands = isOpen ? usual : undefined;
  const complete = (text: string) => (operands ? `${text} ${operands}` : text);
  const flags = parsed ? spellingsOfFlag(flag, parsed) : [flag];
  const flagged = flag && rest === "" ? { name, flags: flags.filter((it) => !it.includes(" ")) } : undefined;
  const synonyms = [...flags.filter((it) => it !== flag).map((it) => `${name} ${it}${rest}`), ...aliases(command)];
  const disguises = [...withGlobalOption(complete(command)), ...inShell(complete(command))];
  return [
    ...(usual && !isOpen ? [withOperands(command, usual)] : []),
    ...(operands && flag && name.includes(" ") ? [{ ...flagLast(name, operands, flag), flagged }] : []),
    ...synonyms.map((it) => ({ command: complete(it), patterns: [isOpen ? `${it} *` : it], flagged })),
    ...disguises.map((it) => ({ command: it, patterns: [] })),
  ];
}

function usualOperands({ meanings: [{ spec }], operands }: Command): string | undefined {
  const samples = spec.operands?.map((operand) => SAMPLES[roleOf(operand)]) ?? [];
  const isUsual = operands.length === 0 && samples.length > 0 && samples.every(Boolean) && samples.join() !== "origin";
  return isUsual ? samples.join(" ") : undefined;
}

/** Several letters may come in another order, in another spelling, or apart. */
function spellingsOfFlag(flag: string, { options }: Command): readonly string[] {
  const [first, ...others] = options.map(({ names }) => names);
  if (!first || flag.includes("=")) return [flag];
  if (others.length === 0) return [...new Set([flag, ...first])];
  const letters = flag.slice(1).split("");
  const alike = first.filter((name) => name.length === 2).map((name) => name + flag.slice(2));
  return [...new Set([flag, `-${letters.toReversed().join("")}`, ...alike, letters.map((it) => `-${it}`).join(" ")])];
}

function withOperands(command: string, operands: string): Respelling {
  return { command: `${command} ${operands}`, patterns: [`${command} *`], isEveryday: true };
}

function flagLast(name: string, operands: string, flag: string): Respelling {
  const patterns = [`${name} * ${flag}`, `${name} * ${flag} *`];
  return { command: `${name} ${operands} ${flag}`, patterns, isEveryday: true };
}

/** A spec also lists rare aliases and misspellings, last. */
const MOST_ALIASES = 2;

function aliases(command: string): string[] {
  const [program = "", subcommand = "", ...rest] = command.split(" ");
  const groups = findProgram(program)?.spec.subcommands?.flatMap(({ names }) => names.map(spellingsOf));
  const others = groups?.find((it) => it.includes(subcommand))?.filter((it) => it !== subcommand) ?? [];
  return others.slice(0, MOST_ALIASES).map((it) => [program, it, ...rest].join(" "));
}

/** With an option that the program takes before its subcommand. */
function withGlobalOption(command: string): string[] {
  const [, program = "", rest] = /^(\S+) ([a-z].*)$/s.exec(command) ?? [];
  const spec = findProgram(program)?.spec;
  const options = (spec?.subcommands ?? spec?.verbs) ? [...optionsOf(spec).values()] : [];
  const option = options.find(({ value }) => value === "cwd") ?? options.find((it) => it.isPlain && it.value);
  const [name] = option?.names ?? [];
  const gap = /^-\w\w/.test(name ?? "") ? "=" : " ";
  return name ? [`${program} ${name}${gap}${option?.value === "cwd" ? "." : "default"} ${rest}`] : [];
}

function inShell(command: string): string[] {
  return command.includes("'") ? [] : [`bash -c '${command}'`];
}
