// Finds the spec of a program, a subcommand or an option.
import type { CommandSpec, Names, Operand, OptionSpec, Role } from "../../../std/commands/spec.js";
import { baseName, hasHole, matchesGlob, readGlob } from "../../core/index.js";
import { programNamed } from "./programs.js";

/** A spec, and the usual name of the command that was looked up. */
export interface NamedSpec {
  readonly name: string;
  readonly spec: CommandSpec;
}

export interface OptionSyntax extends OptionSpec {
  /** It is one of the spec's `switches` or `values`, so it changes nothing. */
  readonly isPlain?: true;
}

export function spellingsOf(names: Names): readonly string[] {
  return typeof names === "string" ? [names] : names;
}

function cached<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const made = new WeakMap<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as V;
  };
}

const byName = cached((specs: readonly CommandSpec[]) => {
  const entries = specs.flatMap((spec) =>
    spec.names.map(spellingsOf).flatMap((names) => names.map((it) => [it, { name: names[0] ?? it, spec }] as const)),
  );
  const globs = entries
    .filter(([name]) => name.includes("*"))
    .map(([name, { spec }]) => ({ glob: readGlob(name), spec }));
  return { exact: new Map<string, NamedSpec>(entries), globs };
});

/** An exact name wins over a glob. */
export function findSpec(specs: readonly CommandSpec[] | undefined, word: string): NamedSpec | undefined {
  if (!specs || hasHole(word)) return undefined;
  const { exact, globs } = byName(specs);
  const spec = exact.has(word) ? undefined : globs.find(({ glob }) => matchesGlob(glob, word))?.spec;
  return spec ? { name: word, spec } : exact.get(word);
}

/** A program's name without its folder, extension or version. It is lowercase, since macOS finds `GIT` too. */
export function programName(path: string): string {
  return baseName(path)
    .toLowerCase()
    .replace(/\.exe$|(?<=.)@[^@]*$|(?<=^(?:python|pip)3)\.\d+$/, "");
}

export function findProgram(name: string): NamedSpec | undefined {
  const spec = programNamed(name) ?? (name.startsWith("mkfs.") ? programNamed("mkfs") : undefined);
  return spec && { name: spec.names.map(spellingsOf).find((names) => names.includes(name))?.[0] ?? name, spec };
}

/** A command's own options, under each of their spellings. */
export const optionsOf = cached(({ switches = [], values = [], options = [] }: CommandSpec) => {
  const all: OptionSyntax[] = [
    ...switches.map((names) => ({ names: spellingsOf(names), isPlain: true as const })),
    ...values.map((names) => ({ names: spellingsOf(names), value: "text" as const, isPlain: true as const })),
    ...options,
  ];
  return new Map(all.flatMap((option) => option.names.map((name) => [name, option] as const)));
});

export function roleOf(operand: Operand): Role {
  return (operand.endsWith("...") ? operand.slice(0, -"...".length) : operand) as Role;
}

/** Whether the role takes its word and all the words after it. */
export function takesRest(role: Role | undefined): boolean {
  return /^(?:command|joined|package|module|script|npm-script|image|rest|redis)$/.test(role ?? "");
}
