import type { Word } from "./line.js";
import { splicedWordProblem } from "./suspicious.js";

const OTHER = 0;
const LETTER = 1;
const GLOB = 2;
/** Ordinary only after a letter or a digit. */
const INNER = 3;
const QUOTING = 4;
const BLANK = 5;
const OPERATOR = 6;

const CLASSES = new Uint8Array(128);
for (const [kind, chars] of [
  [LETTER, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:@^_"],
  [GLOB, "*?"],
  [INNER, "~#="],
  [QUOTING, "'\"\\"],
  [BLANK, " \t"],
  [OPERATOR, "&|;"],
] as const) {
  for (const char of chars) CLASSES[char.charCodeAt(0)] = kind;
}

const ALPHANUMERIC = /[A-Za-z\d]/;

/** A quoted run or an escape. Inside double quotes, a `$` must be one that cannot expand. */
const QUOTED = /'([^']*)'|"((?:[^"\\$`]|\\[^\n]|\$(?=[ "|)]))*)"|\\([!-z|}~])/y;

/** A cursor over the tokens of a plain line. Each reader gives undefined for what is not plain. */
export class PlainWords {
  at = 0;
  /** Where the last word or redirect ended. */
  last = 0;

  constructor(readonly text: string) {}

  /** Whether the command goes on after the blanks. */
  skipBlanks(): boolean {
    while (this.classAt(this.at) === BLANK) this.at++;
    return this.classAt(this.at) !== OPERATOR;
  }

  atRedirect(): boolean {
    const char = this.text[this.at];
    return char === ">" || char === "<" || ((char === "2" || char === "1") && this.text[this.at + 1] === ">");
  }

  operator(): "&&" | "||" | "|" | ";" | undefined {
    const char = this.text[this.at++];
    if (char === ";") return ";";
    if (char !== this.text[this.at]) return char === "|" && this.text[this.at] !== "&" ? "|" : this.refuse(this.at - 1);
    this.at++;
    return char === "&" ? "&&" : "||";
  }

  /** Gives up, with the cursor on what is not plain. */
  refuse(at: number): undefined {
    this.at = at;
    return undefined;
  }

  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = this.last = pattern.lastIndex;
    return match;
  }

  word(): Word | undefined {
    const start = this.at;
    let text = "";
    let from = start;
    let glob = false;
    for (let kind = this.classAt(start); kind < BLANK; kind = this.classAt(this.at)) {
      if (kind === OTHER || (kind === INNER && !this.followsAlphanumeric())) return undefined;
      if (kind === GLOB) glob = true;
      if (kind !== QUOTING) {
        this.at++;
        continue;
      }
      const before = this.text.slice(from, this.at);
      const quoted = this.take(QUOTED);
      if (quoted === null) return undefined;
      text += before + (quoted[1] ?? quoted[3] ?? unescape(quoted[2] ?? ""));
      from = this.at;
    }
    const end = (this.last = this.at);
    if (end === start) return undefined;
    const word = { text: text + this.text.slice(from, end), glob, unknown: false, start, end };
    return from === start ? word : this.unlessSpliced(word);
  }

  /** The word, unless Claude Code would misread how its quoted pieces are joined. */
  private unlessSpliced(word: Word): Word | undefined {
    if (!word.text.includes("{") && !word.text.startsWith("=")) return word;
    const written = this.text.slice(word.start, word.end);
    QUOTED.lastIndex = 0;
    const isOnePiece = QUOTED.exec(written)?.[0] === written;
    return isOnePiece || splicedWordProblem(written, word.text) === undefined ? word : this.refuse(word.start);
  }

  private followsAlphanumeric(): boolean {
    return ALPHANUMERIC.test(this.text[this.at - 1] ?? "");
  }

  /** The end of the line ends a command, as an operator does. */
  private classAt(at: number): number {
    if (at >= this.text.length) return OPERATOR;
    const code = this.text.charCodeAt(at);
    return code < CLASSES.length ? (CLASSES[code] ?? OTHER) : OTHER;
  }
}

function unescape(doubleQuoted: string): string {
  return doubleQuoted.includes("\\") ? doubleQuoted.replaceAll(/\\([$`"\\])/g, "$1") : doubleQuoted;
}
