// What is known of a command's output, for `$(…)` and for the next command of a pipeline.
import { NAME, NUMBER, TEXT, type Text } from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import { type Frame, pathFrom, type Stdin } from "../context/frame.js";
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
  const written = ({ text }: Field) => reader.written.get(pathFrom(cwd, text)) ?? [];
  return { text: TEXT, guesses: likelyOutput(program, words.slice(1), meaning, written) };
}

function literalOutput(program: string, args: readonly Text[], cwd: Text, stdin: Stdin | undefined): Text | undefined {
  const line = [program, ...args].join(" ");
  if (line === "pwd") return cwd;
  if (/^mktemp(?: -d)?(?: -p \/tmp| -t [\w.-]+)?(?: -d)?$/.test(line)) return `/tmp/tmp.${NUMBER}`;
  const [, template] = /^mktemp(?: -d)? (\/tmp\/[\w.-]+X{3})$/.exec(line) ?? [];
  if (template) return template.replace(/(?<!X)X+$/, NUMBER);
  const [, found] = /^(?:which|command -v) (\w[\w.-]*)$/.exec(line) ?? [];
  if (found) return `/usr/bin/${found}`;
  // These print code that only sets the shell up, for `eval`.
  if (
    /^(?:(?:py|rb|nod|go)env init|fnm env|conda shell\.\w+ hook|brew shellenv|opam env|mise activate)\b[ \w-]*$/.test(
      line,
    )
  )
    return "true";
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
  written: (file: Field) => string | readonly string[],
): readonly string[] {
  if (program === "cat") return operands.flatMap(written);
  if (program === "printf") return operands.flatMap(likelyTexts).map(withLineBreaks);
  if (program === "echo")
    return args.flatMap((it) => (/^-[neE]+$/.test(it.text) ? [] : likelyTexts(it).map(withLineBreaks)));
  if (/^(?:ls|realpath|readlink|git ls-files)$/.test(path.join(" "))) return operands.flatMap(likelyTexts);
  // `ls -a | grep '^\.env'` prints the name that its pattern spells.
  const isFilter =
    /^(?:e?grep|rg)$/.test(program) &&
    operands.length === 1 &&
    options.every(({ names }) => /^-[EFix]$/.test(names[0] ?? ""));
  return isFilter ? textsOf(operands).map((pattern) => pattern.replaceAll(/[\\^$]/g, "")) : [];
}

/** `printf` and `echo -e` decode `\n`, and so does plain `echo` in zsh and dash. */
function withLineBreaks(text: Text): Text {
  return text.replaceAll("\\n", "\n");
}

/** The text that a command writes to its output, if the line spells it out. */
export function printedText({ program, words }: Command, stdin: Stdin | undefined): Text | undefined {
  if (program === "echo")
    return withLineBreaks(
      textsOf(words.slice(1))
        .filter((text) => !/^-[neE]+$/.test(text))
        .join(" "),
    );
  return program === "tee" || (program === "cat" && words.length === 1) ? stdin?.text : undefined;
}
