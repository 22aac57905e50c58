import { words } from "../../shell/commands/words.js";
import { OPERAND_PREFIXES, SYNONYMS, WORD_GROUPS } from "./spellings.js";

type Groups = readonly (readonly string[])[];

let groups: Groups | undefined;

export function synonymGroups(): Groups {
  return (groups ??= SYNONYMS.split("\n").map((line) => line.split(",")));
}

/** The other ways to write the start of these commands, which begin with a program's `name` if they have any. */
export function respell(name: string, commands: readonly string[]): string[] {
  if (!SYNONYMS.includes(name)) return [];
  const relevant = synonymGroups().filter((group) => group.some((start) => start.startsWith(name)));
  return relevant.flatMap((group) => commands.flatMap((command) => respellStart(command, group)));
}

function respellStart(command: string, group: readonly string[]): string[] {
  const found = group.find((start) => command.startsWith(start) && (command[start.length] ?? " ") === " ");
  return found ? group.filter((start) => start !== found).map((start) => start + command.slice(found.length)) : [];
}

export function hasOtherWords(key: string): boolean {
  return OPERAND_PREFIXES.has(key) || WORD_GROUPS.has(key);
}

/** The other ways to write one argument of the command `key`. For `ns/web`, they are two words each. */
export function respellWord(key: string, word: string): string[] {
  const prefix = OPERAND_PREFIXES.get(key);
  if (prefix && !word.includes(" ")) return [word.replace(prefix, "")].filter((bare) => bare !== word);
  const [kind = "", ...name] = word.split("/", 2);
  const group =
    WORD_GROUPS.get(key)
      ?.map((it) => words(it))
      .find((it) => it.includes(kind)) ?? [];
  return group.map((other) => [other, ...name].join(" "));
}
