import { lastSegment, words as listed } from "../../shell/commands/words.js";
import { OPENING_CALL } from "../knowledge/files.js";
import type { FileHabit } from "../knowledge/program.js";
import type { Field } from "../line/field.js";
import { hasHole, TEXT } from "../line/holes.js";
import type { Invocation } from "./invocation.js";
import { findRoots, foundNames } from "./output.js";
import type { Option } from "./parse.js";

/** An argument that a command takes as a file. */
export interface NamedFile {
  readonly file: Field;
  readonly writes: boolean;
  /** Nothing says that it is a file but its look, so a bare word counts only if there is such a file. */
  readonly assumed: boolean;
  /** Whether a directory that a glob matched is entered. */
  readonly descends: boolean;
  /** The command is known to read or remove all that is in a directory. */
  readonly whole?: boolean;
  /** It counts only if this exists: itself, or the directory that it would be in. */
  readonly needs?: "." | "..";
}

export function filesOf(invocation: Invocation): NamedFile[] {
  const { parse, name } = invocation;
  const habit = parse.program.files;
  if (name === "find") return findFiles(invocation);
  if (habit === "none") return [];
  if (name === "dd") return parse.operands.flatMap(ddFile);
  const directory = parse.options.findLast(({ role }) => role === "dir")?.value;
  return [
    ...parse.options.flatMap((option) => optionFiles(option, habit)),
    ...operandFiles(invocation, habit).map((it) => ({ ...it, file: under(directory, it.file) })),
    ...(directory && extracts(invocation) ? [named(directory, { writes: true })] : []),
  ];
}

function under(directory: Field | undefined, file: Field): Field {
  if (!directory || file.text.startsWith("/") || hasHole(directory.text)) return file;
  return { ...file, text: `${directory.text}/${file.text}` };
}

function extracts({ name, args }: Invocation): boolean {
  return name === "tar" && /^(?:-?[a-zA-Z]*x|--extract)/.test(args[0]?.text ?? "");
}

function writesOperands(invocation: Invocation): boolean {
  const isGiven = (word: string) => invocation.option(word) ?? invocation.args.find(({ text }) => text === word);
  return listed(invocation.parse.program.writesWith).some(isGiven);
}

function findFiles(invocation: Invocation): NamedFile[] {
  const roots = findRoots(invocation).map((text) => named({ text }));
  const deleted = writesOperands(invocation) ? foundNames(invocation) : [];
  return [...roots, named({ text: TEXT, guesses: deleted }, { writes: true })];
}

function named(file: Field, traits: Partial<NamedFile> = {}): NamedFile {
  return { file, writes: false, assumed: false, descends: true, ...traits };
}

function operandFiles(invocation: Invocation, habit: FileHabit | undefined): NamedFile[] {
  const { name, parse } = invocation;
  const { operands, options } = parse;
  const descends = /^(?:rg|ag|ack|git)$/.test(name) || invocation.option("-r") !== undefined;
  const writes = writesOperands(invocation);
  switch (habit) {
    case "list":
      return operands.filter(({ globbed }) => !globbed).map((file) => named(file));
    case "read":
    case "script": {
      const hasScript = habit === "script" && !options.some(({ role }) => role === "script");
      // The `''` of BSD's `sed -i ''` is not the script.
      const given = writes && operands[0]?.text === "" ? operands.slice(1) : operands;
      return given.slice(hasScript ? 1 : 0).map((file) => named(file, { descends, whole: descends, writes }));
    }
    case "copy":
    case "move":
      return copiedFiles(invocation, habit === "move");
    case "restore":
      return operands.map((file) => named(file, { writes: true, ...(!writes && { needs: "." }) }));
    case "tree":
    case "write":
      return operands.map((file) => named(file, { writes: habit === "write", whole: habit === "tree" || descends }));
    default: {
      const paths = name === "git" ? invocation.afterDashes : [];
      return operands.flatMap((file) => (paths.includes(file) ? named(file) : assumedFiles(file, writes)));
    }
  }
}

function copiedFiles(invocation: Invocation, moves: boolean): NamedFile[] {
  const { operands } = invocation.parse;
  const target = invocation.option("-t")?.value ?? operands.at(-1);
  const sources = operands.filter((file) => file !== target);
  const copyOf = ({ text }: Field) => ({ text: `${target?.text}/${lastSegment(text)}` });
  return [
    ...operands.map((file) => named(file, { writes: moves || file === target, whole: file !== target })),
    ...sources.map((file) => named(copyOf(file), { writes: true, needs: ".." })),
  ];
}

function optionFiles({ names, value, role }: Option, habit: FileHabit | undefined): NamedFile[] {
  if (!value || habit === "list") return [];
  if (role === "out" || (role === "script" && names.includes("-f"))) return [named(value, { writes: role === "out" })];
  if (role === "program") return openedFiles(value.text);
  return role ? [] : assumedFiles(value, false);
}

function openedFiles(program: string): NamedFile[] {
  return [...program.matchAll(OPENING_CALL)].map(([, call = "", text = "", mode]) =>
    named({ text }, { writes: mode !== undefined || /write|append/.test(call) }),
  );
}

/** The word, and the paths inside it: `@.env`, `key=.env`, `HEAD:.env`, `./.env:/app/.env`, `file:///…`. */
function assumedFiles(file: Field, writes: boolean): NamedFile[] {
  const text = file.text.replace(/^file[b]?:\/\//, "");
  if (/^[a-z][\w+.-]*:\/\//i.test(text)) return [];
  const pieces = /\s/.test(text)
    ? []
    : text.split(/[=:@,;<]/, 8).filter((piece) => piece !== text && /[./]/.test(piece));
  const files = [{ ...file, text }, ...pieces.map((piece) => ({ text: piece }))];
  return files.map((it) => named(it, { assumed: true, writes }));
}

function ddFile({ text }: Field): NamedFile[] {
  return /^[io]f=/.test(text) ? [named({ text: text.slice("if=".length) }, { writes: text.startsWith("o") })] : [];
}
