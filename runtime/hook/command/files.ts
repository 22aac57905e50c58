import type { FileHabit } from "../knowledge/program.js";
import type { Field } from "../line/field.js";
import type { Invocation } from "./invocation.js";
import { findRoots } from "./output.js";
import type { Option } from "./parse.js";

/** An argument that a command takes as a file. */
export interface NamedFile {
  readonly file: Field;
  readonly writes: boolean;
  /** Nothing says that it is a file but its look, so a bare word counts only if there is such a file. */
  readonly assumed: boolean;
  /** Whether a directory that a glob matched is entered. */
  readonly descends: boolean;
}

export function filesOf(invocation: Invocation): NamedFile[] {
  const { parse, name } = invocation;
  const habit = parse.program.files;
  if (name === "find") return findRoots(invocation).map((text) => named({ text }));
  if (habit === "none") return [];
  if (name === "dd") return parse.operands.flatMap(ddFile);
  return [...parse.options.flatMap((option) => optionFiles(option, habit)), ...operandFiles(invocation, habit)];
}

function named(file: Field, traits: Partial<NamedFile> = {}): NamedFile {
  return { file, writes: false, assumed: false, descends: true, ...traits };
}

function operandFiles(invocation: Invocation, habit: FileHabit | undefined): NamedFile[] {
  const { name, parse } = invocation;
  const { operands, options } = parse;
  const descends = /^(?:rg|ag|ack|git)$/.test(name) || invocation.option("-r") !== undefined;
  const writes = /^(?:g?sed|perl|ruby|yq)$/.test(name) && invocation.option("-i") !== undefined;
  switch (habit) {
    case "list":
      return operands.filter(({ globbed }) => !globbed).map((file) => named(file));
    case "read":
    case "script": {
      const hasScript = habit === "script" && !options.some(({ role }) => role === "script");
      return operands.slice(hasScript ? 1 : 0).map((file) => named(file, { descends, writes }));
    }
    case "copy":
      return operands.map((file, at) =>
        named(file, { writes: at === operands.length - 1 && !invocation.option("-t") }),
      );
    case "tree":
    case "write":
      return operands.map((file) => named(file, { writes: habit === "write" }));
    default:
      return operands.flatMap((file) => assumedFiles(file, writes));
  }
}

function optionFiles({ names, value, role }: Option, habit: FileHabit | undefined): NamedFile[] {
  if (!value || habit === "list") return [];
  if (role === "out" || (role === "script" && names.includes("-f"))) return [named(value, { writes: role === "out" })];
  return role ? [] : assumedFiles(value, false);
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
