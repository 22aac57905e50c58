import { GLOBAL_OPTIONS, SYNONYMS, USUAL_OPERANDS } from "../tables/commands.js";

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

/** The common ways to respell `command`, likeliest first. `isOpen` says that its rule takes further arguments. */
export function respellings(command: string, isOpen: boolean): Respelling[] {
  const [, name = command, flag = "", rest = ""] = /^(.+?) (--?[a-z]\S*)(.*)$/is.exec(command) ?? [];
  const usual = rest === "" ? USUAL_OPERANDS.get(name) : undefined;
  const operands = isOpen ? usual : undefined;
  const complete = (text: string) => (operands ? `${text} ${operands}` : text);
  const flags = SYNONYMS.get(name)?.find((group) => group.includes(flag)) ?? [flag];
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

function withOperands(command: string, operands: string): Respelling {
  return { command: `${command} ${operands}`, patterns: [`${command} *`], isEveryday: true };
}

function flagLast(name: string, operands: string, flag: string): Respelling {
  const patterns = [`${name} * ${flag}`, `${name} * ${flag} *`];
  return { command: `${name} ${operands} ${flag}`, patterns, isEveryday: true };
}

function aliases(command: string): string[] {
  const [program = "", subcommand = "", ...rest] = command.split(" ");
  const group = subcommand.startsWith("-") ? [] : SYNONYMS.get(program)?.find((it) => it.includes(subcommand));
  return (group ?? []).filter((it) => it !== subcommand).map((it) => [program, it, ...rest].join(" "));
}

function withGlobalOption(command: string): string[] {
  const [, program = "", rest] = /^(\S+) ([a-z].*)$/s.exec(command) ?? [];
  const option = GLOBAL_OPTIONS.get(program);
  return option ? [`${program} ${option} ${rest}`] : [];
}

function inShell(command: string): string[] {
  return command.includes("'") ? [] : [`bash -c '${command}'`];
}
