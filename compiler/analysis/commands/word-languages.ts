/* Languages of commands that go by words, where a native pattern goes by characters. */
import { readGlob } from "../../../runtime/core/index.js";
import { words } from "../../../runtime/targets/claude/shell/commands/words.js";
import { ANY_ARGUMENTS, IN_WORD } from "../domain.js";
import { allBut, anyText, ANYTHING, choice, END, glob, one, plus, repeat, star, text } from "../languages/build.js";
import type { Language } from "../languages/language.js";

export function withOneOf(list: readonly string[]): Language {
  return anyText(text(" ", choice(...list.map((word) => wordLike(word, ANY_ARGUMENTS)))));
}

/** A star stays within its word. The hook passes over the options that it knows before a subcommand: perhaps any. */
export function narrowly(exception: string, pastOptions: boolean): Language {
  const [name = "", ...rest] = words(exception);
  const isOpen = rest.at(-1) === "*";
  if (name === "*" && rest.length === 0) return ANYTHING;
  const tail = (isOpen ? rest.slice(0, -1) : rest).reduceRight(
    (next, word) => text(" ", argumentLike(word, next)),
    isOpen ? ANY_ARGUMENTS : END,
  );
  if (!pastOptions) return wordLike(name, tail);
  const anyPath = (next: Language) => choice(next, star(IN_WORD, text("/", next)));
  return anyPath(wordLike(name, repeat(option, tail)));
}

/** A star does not stand for an option. */
function argumentLike(word: string, next: Language): Language {
  if (!word.startsWith("*")) return wordLike(word, next);
  const rest = word.replace(/^\*+/, "");
  const filled = one(allBut(" -"), wordLike(word, next));
  return rest === "" ? filled : choice(filled, wordLike(rest, next));
}

function wordLike(word: string, next: Language): Language {
  return glob(readGlob(word).literals, next, (rest) => star(IN_WORD, rest));
}

/** A space and an option, with or without a value after it. */
export function option(next: Language): Language {
  return text(" -", star(IN_WORD, choice(next, text(" ", plus(IN_WORD, next)))));
}
