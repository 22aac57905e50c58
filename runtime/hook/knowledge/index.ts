import { words } from "../../shell/commands/words.js";
import { FILE_COMMANDS } from "./files.js";
import type { Program } from "./program.js";
import { RUNNERS } from "./runners.js";
import { TOOLS } from "./tools.js";

export interface OptionSyntax {
  readonly names: readonly string[];
  /** Undefined for a switch; else what the value is, or empty if that is not known. */
  readonly value: string | undefined;
  /** It belongs to a program with subcommands. */
  readonly global: boolean;
}

let programs: Map<string, Program> | undefined;
const syntaxes = new Map<Program, ReadonlyMap<string, OptionSyntax>>();

const UNDESCRIBED: Program = {};

/** `key` is a program's name, with any subcommands after it. */
export function programFor(key: string): Program | undefined {
  programs ??= indexPrograms();
  return programs.get(key);
}

function indexPrograms(): Map<string, Program> {
  const index = new Map<string, Program>();
  for (const table of [FILE_COMMANDS, TOOLS, RUNNERS]) {
    for (const [keys, program] of Object.entries(table)) {
      for (const key of keys.split(/,\s*/)) {
        index.set(key, program);
        const parent = key.slice(0, Math.max(0, key.lastIndexOf(" ")));
        if (parent && !index.has(parent)) index.set(parent, UNDESCRIBED);
      }
    }
  }
  return index;
}

export function optionsOf(program: Program): ReadonlyMap<string, OptionSyntax> {
  let options = syntaxes.get(program);
  if (!options)
    syntaxes.set(program, (options = new Map(words(program.options).flatMap((it) => readOption(it, program)))));
  return options;
}

function readOption(written: string, { subcommands }: Program): [string, OptionSyntax][] {
  const [spellings = "", value] = written.split("=");
  const names = spellings.split("|");
  return names.map((name) => [name, { names, value, global: subcommands === true }]);
}

export function keysWhere(holds: (program: Program) => boolean): string[] {
  programs ??= indexPrograms();
  return [...programs].flatMap(([key, program]) => (holds(program) ? key : []));
}

/** The options with which some program works in another directory. */
export function directoryOptions(): string[] {
  programs ??= indexPrograms();
  const options = [...programs.values()].flatMap((program) => [...optionsOf(program)]);
  return [...new Set(options.flatMap(([name, { value }]) => (value === "dir" ? name : [])))];
}
