import { PROGRAM_NAMES } from "../knowledge/spellings.js";
import type { Field } from "../line/field.js";
import { type Option, type Parse, parseArguments } from "./parse.js";

/** Every combination is tried for this many unlisted options, and then the reading in which all take values. */
const MOST_GUESSES = 3;

/** A command's words, and the ways in which its program may read them. */
export class Invocation {
  /** The program, without its directory, extension or version. */
  readonly name: string;
  /** The likeliest reading, in which no unlisted option takes a value. */
  readonly parse: Parse;
  /** All readings, the likeliest first. */
  readonly parses: readonly Parse[];

  constructor(
    readonly words: readonly Field[],
    runners: readonly string[],
  ) {
    this.name = programName(words[0]?.text ?? "");
    const read = (guess: (index: number) => boolean) => parseArguments(this.name, words, runners, guess);
    this.parse = read(() => false);
    const parses = [this.parse];
    for (let mask = 1; mask < 2 ** Math.min(MOST_GUESSES, Math.max(...parses.map(({ guesses }) => guesses))); mask++) {
      parses.push(read((index) => index < MOST_GUESSES && (mask & (1 << index)) !== 0));
    }
    if (parses.some(({ guesses }) => guesses > MOST_GUESSES)) parses.push(read(() => true));
    this.parses = parses;
  }

  get args(): readonly Field[] {
    return this.words.slice(1);
  }

  /** The words after the first `--`. */
  get afterDashes(): readonly Field[] {
    const at = this.words.findIndex(({ text }) => text === "--");
    return at < 0 ? [] : this.words.slice(at + 1);
  }

  /** The words that follow an option and its value. */
  after({ at, value }: Option): readonly Field[] {
    return this.words.slice(this.words[at + 1] === value ? at + 2 : at + 1);
  }

  option(name: string): Option | undefined {
    return this.parse.options.find(({ names }) => names.includes(name));
  }
}

/** Lowercase, since macOS finds `GIT` too. */
function programName(path: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const bare = name.replace(/\.exe$|(?<=.)@[^@]*$|(?<=^(?:python|pip)3)\.\d+$/, "");
  return PROGRAM_NAMES.get(bare) ?? bare;
}

export function textsOf(fields: readonly Field[]): string[] {
  return fields.map(({ text }) => text);
}
