// The other ways to write a command, so that a rule holds for what its author meant.
import {
  baseName,
  type Glob,
  hasHole,
  NAME,
  OTHER,
  type RunAction,
  type Selector,
  TEXT,
  type Text,
  type TextPattern,
  WORDS,
  Workspace,
} from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import { pathFrom } from "../context/frame.js";
import { hasSyntax, readArguments, WHOLE_OPTIONS } from "./arguments.js";
import type { Command } from "./command.js";
import type { Meaning } from "./meaning.js";
import { findProgram, takesRest } from "./specs.js";

/** The extensions of scripts, with the commands that run them. */
const INTERPRETERS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/\.sh$/, ["bash", "sh", "zsh", "source", "."]],
  [/\.py$/, ["python", "python3"]],
  [/\.[cm]?js$/, ["node"]],
];

/** Only this many words of a command are replaced by their synonyms. */
const MOST_REPLACED = 16;

/** What is quoted beside a hole stays one word, so that a message cannot pass for arguments. */
function joinWords(fields: readonly Field[], values: ReadonlySet<Field | undefined>): Text {
  // Whatever the value of an option holds, it is no option.
  const closed = (word: Field) => (values.has(word) ? word.text.replaceAll(TEXT, NAME) : word.text);
  return fields.map((word) => (hasHole(word.text) ? closed(word).replaceAll(" ", OTHER) : word.text)).join(" ");
}

export function asWritten(words: readonly Field[]): Text {
  return words
    .filter(({ written, text }) => written !== "" || hasHole(text))
    .map(({ written, text }) => (hasHole(text) ? text : (written ?? text)))
    .join(" ");
}

/** The texts that a deny or ask pattern is tried on. */
export function commandVariants(
  { words, program, shellCwd }: Command,
  meanings: readonly Meaning[],
  workspace: Workspace,
): Text[] {
  const [path = "", args] = [words[0]?.text, words.slice(1)];
  const forms = [
    words,
    ...[baseName(path), program].filter((text) => text !== path).map((text) => [{ text }, ...args]),
    ...meanings.flatMap((meaning) => readingForms(meaning, words, program)),
    ...scriptForms(path, shellCwd, workspace).map((text) => [{ text }, ...args]),
  ];
  const [likeliest] = meanings;
  const values = new Set(likeliest?.args.options.map(({ syntax, value }) => (syntax?.isPlain ? value : undefined)));
  const join = (form: readonly Field[]) => joinWords(form, values);
  const written = asWritten(words);
  const texts = new Set(hasHole(written) ? [] : [written]);
  const isDropped = ({ text }: Field) => text === WORDS || text === "--";
  const hasSynonyms =
    likeliest?.args.specs.some(({ synonyms }) => synonyms) ||
    likeliest?.values.some(({ role }) => role === "refspec") ||
    words.some(({ text }) => text.startsWith("0"));
  for (const form of forms) {
    texts.add(join(form));
    if (form.some(isDropped)) texts.add(join(form.filter((word) => !isDropped(word))));
    for (const [at, word] of hasSynonyms ? form.slice(0, MOST_REPLACED).entries() : [])
      for (const text of otherWords(word, likeliest)) texts.add(join(form.with(at, { text })));
  }
  for (const text of Array.from(texts)) {
    if (text.includes(workspace.home)) texts.add(text.replaceAll(` ${workspace.home}`, " ~"));
    if (path !== program && text.startsWith(`${program} `)) texts.add(path + text.slice(program.length));
  }
  return [...texts];
}

function readingForms(
  { args, changes, values, spec }: Meaning,
  words: readonly Field[],
  program: string,
): (readonly Field[])[] {
  const { path, options, operands, rest, firstOperand } = args;
  const usual = { text: path.join(" ") };
  const own = new Set([
    ...options.flatMap((option) => (option.isGlobal && option.depth < path.length - 1 ? [] : option.words)),
    ...operands,
    ...rest,
  ]);
  // A word that `sameAs` brings is not among the command's own.
  const given = new Set(words);
  const brought = [...operands, ...rest].filter((word) => !given.has(word));
  // Only a pattern that ends in a star matches a form with `OTHER`, since an exact one says that there are no options.
  const withoutOptions = (list: readonly Field[]) => [usual, ...list, { text: OTHER }];
  const tasks = values.filter(({ role, word }) => role === "task" && !hasHole(word.text)).slice(1, 64);
  const isImplied = args.specs.at(-2)?.defaultSubcommand === path.at(-1) && spec !== args.specs[0];
  // An unquoted variable in a global option may bring a subcommand with it.
  const spills = options.some(
    ({ value, words: [first] }) => value?.text.includes(WORDS) && words.indexOf(first as Field) < firstOperand,
  );
  return [
    [{ text: program }, ...words.slice(firstOperand)],
    [usual, ...brought, ...words.filter((word) => own.has(word))],
    ...(options.length > 0 ? [withoutOptions([...operands, ...rest])] : []),
    ...(isImplied ? [[{ text: path.slice(0, -1).join(" ") }, ...operands, ...rest]] : []),
    ...tasks.map(({ word }) => withoutOptions([word])),
    ...changes.flatMap(({ actsAs }) => (actsAs ? [[{ text: actsAs }, { text: OTHER }]] : [])),
    ...(spills ? [[{ text: program }, { text: WORDS }, { text: OTHER }]] : []),
  ];
}

/** The other ways to run the same file: `./deploy.sh`, `bash deploy.sh`, and either of them from the project root. */
function scriptForms(path: Text, cwd: Text, { root }: Workspace): Text[] {
  if (!path.includes("/")) return [];
  const interpreters = INTERPRETERS.find(([extension]) => extension.test(path))?.[1] ?? [];
  const paths = new Set([path.replace(/^(?:\.\/)+/, ""), pathFrom(cwd, path).replace(`${root}/`, "")]);
  const spelled = [...paths].flatMap((it) => (it.startsWith("/") ? it : [it, `./${it}`]));
  return spelled.flatMap((it) => [it, ...interpreters.map((interpreter) => `${interpreter} ${it}`)]);
}

/** The other ways to write one argument. `HEAD:main` names the branch `main`, and `ns/web` is two words. */
function otherWords(word: Field, meaning: Meaning | undefined): Text[] {
  const { text } = word;
  const isRefspec = meaning?.values.some((value) => value.role === "refspec" && value.word === word);
  const bare = text.replace(isRefspec ? /^\+?(?:[^:]*:)?(?:refs\/heads\/)?/ : /^0(?=\d{3}$)/, "");
  if (bare !== text) return [bare];
  const groups = meaning?.args.specs.flatMap(({ synonyms = [] }) => synonyms) ?? [];
  const [kind = "", ...name] = groups.length > 0 ? text.split("/", 2) : [];
  return (
    groups
      .find((group) => group.includes(kind.toLowerCase()) || group.includes(kind))
      ?.map((other) => [other, ...name].join(" ")) ?? []
  );
}

/** What a `with` clause searches. */
export function searchedArguments(
  words: readonly Field[],
  meaning: Meaning,
  { home }: Workspace,
): RunAction["arguments"] {
  const { args, changes, values: roles } = meaning;
  const values = args.options.flatMap(({ value, syntax }) =>
    takesRest([syntax?.value].flat()[0]) ? [] : (value ?? []),
  );
  const own = words.slice(1).filter((word) => !values.includes(word) || word.text.includes(WORDS));
  const plain = own.flatMap((word) => [
    word.text,
    (!hasHole(word.text) && word.written) || word.text,
    word.text.replace(home, "~"),
    ...otherWords(word, meaning).flatMap((it) => it.split(" ")),
  ]);
  const options = args.options.flatMap(({ names, value, syntax, words: [word] }) => {
    const next = syntax ? undefined : words[words.indexOf(word as Field) + 1]?.text;
    const text = value?.text ?? (next?.startsWith("-") ? undefined : next);
    const attached = (name: string) => (name.length === 2 && value && !hasHole(value.text) ? [name + value.text] : []);
    return text === undefined ? names : names.flatMap((name) => [name, `${name}=${text}`, ...attached(name)]);
  });
  const refspecs = roles.flatMap(({ role, word: { text } }) =>
    role !== "refspec" ? [] : /^\+./.test(text) ? ["--force", "-f"] : /^:./.test(text) ? ["--delete", "-d"] : [],
  );
  const texts = new Set([...plain, ...options, ...refspecs, ...changes.flatMap(({ means = [] }) => means)]);
  const abbreviated = hasSyntax(args, "abbreviates")
    ? [...texts].filter((text) => /^--[a-z]./.test(text) && !WHOLE_OPTIONS.test(text))
    : [];
  return { words: [...texts], values: textsOf(values), abbreviated };
}

/** With its global options, and without. */
export function sizesOf({ words, meanings: [{ args }] }: Command): number[] {
  const global = args.options.filter(
    ({ isGlobal, value, words: [word] }) => isGlobal && (value ?? words.indexOf(word as Field) < args.firstOperand),
  );
  const left = new Set(global.flatMap((option) => option.words));
  return [words, words.filter((word) => !left.has(word))].map((list) => sizeOf(textsOf(list)));
}

function sizeOf(words: readonly Text[]): number {
  return words.reduce((size, word) => size + (/^-[a-z]+$/i.test(word) ? word.length - 1 : word === "--" ? 0 : 1), 0);
}

/**
 * What the author of a deny or ask pattern also means. `rm -rf *` means `rm -fr` too, so the options that a pattern spells
 * count in any order and place, and `npm i *` means `npm install` too.
 */
export function widenCommand(glob: Glob): Selector[] {
  const written = glob.literals.join("*");
  return [...new Set([written, withUsualNames(written)])].flatMap((text): Selector[] => {
    // `gcloud * delete *` would need something after `delete`.
    const bare = /^[^*]*\*.*[^ ] \*$/s.test(text) && !text.endsWith(" * *") ? [text.slice(0, -2)] : [];
    const others = [...(text === written ? [] : [text]), ...bare].map((it) => ({ pattern: commandPattern(it) }));
    const words = text.split(" ").filter((word) => word !== "*");
    const first = words.findIndex((word) => word.startsWith("-"));
    const command = words.slice(0, first).join(" ");
    if (first < 1 || command.includes("*") || words.includes("-*") || /["'|;&<>]| - | -- (?!\*$)/.test(text))
      return others;
    const size = text.includes("*") ? {} : { size: sizeOf(words) };
    return [
      ...others,
      { pattern: commandPattern(`${command} *`), with: words.slice(first).map((word) => [word]), ...size },
    ];
  });
}

/** A command's pattern, in which only `*` is special. A sole, trailing ` *` also matches no arguments. */
export function commandPattern(text: string): TextPattern {
  const literals = text.includes("*")
    ? text
        .trim()
        .replaceAll(/[ \t]+/g, " ")
        .split("*")
    : [text];
  const hasOptionalTail = literals.length === 2 && literals[1] === "" && literals[0]?.endsWith(" ");
  return { kind: "text", glob: hasOptionalTail ? { literals, optionalTail: true } : { literals } };
}

function withUsualNames(pattern: string): string {
  const words = pattern.split(" ");
  const end = words.findIndex((word) => !/^\w[\w:.-]*$/.test(word));
  const leading = (end < 0 ? words : words.slice(0, end)).map((text) => ({ text }));
  const program = findProgram(leading[0]?.text ?? "");
  if (!program) return pattern;
  const [{ path, operands, rest, options }] = readArguments(program, leading);
  return [
    ...path,
    ...options.flatMap(({ names }) => names[0] ?? []),
    ...textsOf([...operands, ...rest]),
    ...words.slice(leading.length),
  ].join(" ");
}
