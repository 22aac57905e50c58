// What is known of a command's output, for `$(…)` and for the next command of a pipeline.
import { NAME, NUMBER, TEXT, type Text } from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import type { Frame, Stdin } from "../context/frame.js";
import { likelyTexts, type Value } from "../context/state.js";
import { repositoryOf } from "./checkout.js";
import type { Command } from "./command.js";
import { directoryOf } from "./effects.js";
import { type Meaning, setting } from "./meaning.js";
import { foundFiles } from "./searches.js";

export function outputValue({ words, program, isTrusted, shellCwd }: Command, meaning: Meaning, frame: Frame): Value {
  const { reader, stdin } = frame;
  const args = textsOf(words.slice(1));
  const cwd = directoryOf(meaning, shellCwd, reader);
  const hasFiles = meaning.values.some(({ role, option }) => !option && /^(?:print|read|list|assumed)$/.test(role));
  const known = isTrusted ? literalOutput(program, args, shellCwd, stdin) : undefined;
  if (known !== undefined) return { text: known };
  const output = isTrusted && meaning.described ? setting(meaning, "output") : undefined;
  if (output === "number" && !hasFiles) return { text: NUMBER };
  if (output === "word") return { text: NAME };
  if (output === "root") return { text: repositoryOf(cwd, reader) ?? TEXT };
  if (output === "files" && cwd === shellCwd) return { text: NAME, found: foundFiles(meaning, cwd, reader) };
  if (output === "lines" && stdin?.found && !hasFiles) {
    const places = stdin.found.places.map(({ root, filter }) => ({ root, filter: { ...filter, exact: false } }));
    return { text: NAME, found: { ...stdin.found, places } };
  }
  return { text: TEXT, guesses: likelyOutput(program, words.slice(1), meaning) };
}

function literalOutput(program: string, args: readonly Text[], cwd: Text, stdin: Stdin | undefined): Text | undefined {
  const line = [program, ...args].join(" ");
  if (line === "pwd") return cwd;
  if (/^mktemp(?: -d)?$/.test(line)) return `/tmp/tmp.${NUMBER}`;
  if (/^(?:nproc|id -[ug]|date \+%s|wc -[lwcm])$/.test(line)) return NUMBER;
  // As for a long commit message.
  if (line === "cat" && stdin?.text !== undefined) return stdin.text.slice(0, stdin.text.search(/(?<!\n)\n*$/));
  const [, first = "1", last] = /^seq(?: (0|[1-9]\d?))? ([1-9]\d?)$/.exec(line) ?? [];
  const length = Number(last) - Number(first) + 1;
  return length > 0 ? Array.from({ length }, (_, at) => Number(first) + at).join("\n") : undefined;
}

/** Words that a command is likely to print, where its arguments say so. */
function likelyOutput(
  program: string,
  args: readonly Field[],
  { args: { operands, options, path } }: Meaning,
): readonly string[] {
  if (program === "echo") return args.filter(({ text }) => !/^-[neE]+$/.test(text)).flatMap(likelyTexts);
  if (/^(?:printf|ls|realpath|readlink|git ls-files)$/.test(path.join(" "))) return operands.flatMap(likelyTexts);
  // `ls -a | grep '^\.env'` prints the name that its pattern spells.
  const isFilter =
    /^(?:e?grep|rg)$/.test(program) &&
    operands.length === 1 &&
    options.every(({ names }) => /^-[EFix]$/.test(names[0] ?? ""));
  return isFilter ? textsOf(operands).map((pattern) => pattern.replaceAll(/[\\^$]/g, "")) : [];
}

/** The text that a command writes to its output, if the line spells it out. */
export function printedText({ program, words }: Command, stdin: Stdin | undefined): Text | undefined {
  if (program === "echo")
    return textsOf(words.slice(1))
      .filter((text) => !/^-[neE]+$/.test(text))
      .join(" ");
  return program === "tee" || (program === "cat" && words.length === 1) ? stdin?.text : undefined;
}
