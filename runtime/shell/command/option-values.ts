// Which value of an option takes effect, for `when option`, `allow … with` and `except`.
import { hasHole, matchesGlob, readGlob, TEXT, type Text, WORDS } from "../../core/index.js";
import type { Field } from "../context/fields.js";
import { type Arguments, type ParsedOption, readArguments } from "./arguments.js";
import { couldNegate, hasFalseOperand, type Meaning } from "./meaning.js";
import { roleOf } from "./specs.js";

interface Parsed {
  readonly words: readonly Field[];
  readonly meanings: readonly Meaning[];
}

const OFF = /^(?:false|none|no|off|0|f|n|)$/i;

/** The last value takes effect. There are several where the arguments can be read in several ways. */
export function optionValues(command: Parsed, name: string, isSwitch: boolean): readonly Text[] {
  const readings = command.meanings.map(({ args }) => {
    const passed = passedOn(args);
    const inner = passed ? lastValue(passed, args.rest, name, isSwitch) : [];
    return inner.length > 0 ? inner : lastValue(args, command.words, name, isSwitch);
  });
  const isDisputed = readings.some((it) => it.length === 0) && readings.some((it) => it.length > 0);
  return [...new Set([...readings.flat(), ...(isDisputed ? [TEXT] : [])])];
}

/** Reads a word narrowly, as an allow rule must: `--dry-run=none` and `-m --dry-run` do not have `--dry-run`. */
export function surelyHas(command: Parsed, word: string): boolean {
  const matches = (pattern: string, text: Text) => !hasHole(text) && matchesGlob(readGlob(pattern), text);
  if (!word.startsWith("-")) {
    return command.meanings.every(({ args }) =>
      [...args.path.slice(1), ...args.operands.map(({ text }) => text)].some((text) => matches(word, text)),
    );
  }
  const [, pattern = word, wanted] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
  const given = command.words.map(({ text }) => text.split("=", 1)[0] ?? "");
  const names = pattern.includes("*") ? given.filter((name) => matches(pattern, name)) : [pattern];
  return names.some((name) => {
    const values = optionValues(command, name, wanted === undefined);
    return values.length > 0 && values.every((it) => (wanted === undefined ? it === "true" : matches(wanted, it)));
  });
}

/** Whether an option in `head` is negated by a later word, or is also given another value. */
export function overrides({ words, meanings: [meaning] }: Parsed, head: readonly Field[]): boolean {
  const options = meaning ? [...meaning.args.options, ...(passedOn(meaning.args)?.options ?? [])] : [];
  const after = (option: ParsedOption) => words[words.indexOf(option.words[0] as Field) + 1];
  // An unlisted option may take the next word.
  const valueOf = (option: ParsedOption) =>
    option.value?.text ?? (option.syntax || after(option)?.text.startsWith("-") ? undefined : after(option)?.text);
  const isSame = ({ names, syntax }: ParsedOption, spelled: ParsedOption) =>
    names.some((name) =>
      spelled.names.some((it) => it === name || (!syntax && /^--./.test(name) && it.startsWith(name))),
    );
  const negates = (a: ParsedOption, b: ParsedOption) => couldNegate(a.names[0] ?? "", b.names);
  const isInHead = (option: ParsedOption) => head.includes(option.words[0] as Field);
  const others = options.filter((it) => !isInHead(it));
  return options.filter(isInHead).some((spelled) => {
    const next = spelled.value ? undefined : after(spelled);
    if (next && !head.includes(next) && /^(?:false|null)$/i.test(next.text)) return true;
    return others.some(
      (it) => negates(it, spelled) || negates(spelled, it) || (isSame(it, spelled) && valueOf(it) !== valueOf(spelled)),
    );
  });
}

/** The arguments that a script is given. Those of another command, as in `kubectl exec`, are that command's own. */
function passedOn({ specs, rest }: Arguments): Arguments | undefined {
  const role = roleOf(specs.at(-1)?.operands?.at(-1) ?? "text");
  if (rest.length === 0 || (role !== "script" && role !== "npm-script")) return undefined;
  const words = role === "npm-script" ? rest.filter(({ text }) => text !== "--") : rest;
  return readArguments({ name: "", spec: { names: [] } }, words)[0];
}

function lastValue(args: Arguments, words: readonly Field[], name: string, isSwitch: boolean): Text[] {
  const negation = name.replace(/^--/, "--no-");
  const option = args.options.findLast(({ names }) => names.includes(name) || names.includes(negation));
  const end = option ? words.indexOf(option.words.at(-1) as Field) + 1 : 1;
  const doubt = words.slice(end).some((word) => couldBe(word, name, option?.names ?? [], args)) ? [TEXT] : [];
  if (!option) return doubt;
  if (option.isDoubtful || couldBeValue(option, args, words)) return [TEXT];
  if (!option.names.includes(name)) return ["false", ...doubt];
  if (isSwitch) {
    // The word after an unlisted switch is its value only if it looks like one.
    const text = option.value?.text ?? (option.syntax ? undefined : words[end]?.text) ?? "true";
    const isOpen = hasHole(text) || (option.syntax && !option.value && hasFalseOperand(args));
    return [isOpen ? TEXT : String(!OFF.test(text)), ...doubt];
  }
  const next = option.syntax || words[end]?.text.startsWith("-") ? undefined : words[end];
  return [(option.value ?? next)?.text ?? "true", ...doubt];
}

/** Whether a word could be the option once more: it is not known, or it is an unlisted way to shorten or negate it. */
function couldBe(word: Field, name: string, names: readonly string[], args: Arguments): boolean {
  const { options, operands, rest, dashes } = args;
  if (rest.includes(word) || operands.indexOf(word) >= (dashes ?? Infinity)) return false;
  if (word.text.includes(WORDS)) return true;
  const owner = options.find(({ words }) => words.includes(word));
  if (owner?.syntax) return false;
  const given = word.text.split("=", 1)[0] ?? "";
  if (given.startsWith(TEXT) || (given.startsWith("-") && hasHole(given)) || couldNegate(given, names)) return true;
  return name.startsWith("--") && (`-${given}` === name || (/^--./.test(given) && name.startsWith(given)));
}

/** After an unlisted option of a kind that takes text, as in `-m --dry-run`, a word may be that text. */
function couldBeValue(option: ParsedOption, { options }: Arguments, words: readonly Field[]): boolean {
  const before = words[words.indexOf(option.words[0] as Field) - 1];
  const previous = options.findLast((it) => it.words.at(-1) === before);
  const takesText = /^(?:-[a-z]*[cem]|--(?:message|comment|title|body|name|description|tag|label|note))$/;
  return previous !== undefined && !previous.syntax && !previous.value && takesText.test(before?.text ?? "");
}
