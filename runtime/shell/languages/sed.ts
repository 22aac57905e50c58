// Reads a sed script for the files that it reads and writes, and for the commands that it runs.
import type { ProgramEffects } from "./language.js";

const SEPARATORS = /[\s;{}]*/y;
const BLANKS = /[ \t]*/y;
const LINE_ADDRESS = /\$|[+~]?\d+(?:~\d+)?/y;
const PLAIN_COMMAND = /[=dDFgGhHnNpPxz{}]|[lqQ][ \t]*\d*/y;
const LABEL = /[:btT][ \t]*[^\s;}#]*/y;
/** The text of `a`, `i` or `c`, which goes on after an escaped line end. */
const TEXT = /[aic](?:[^\\\n]|\\[^]?)*/y;
const REST_OF_LINE = /.*/y;
/** What follows the `[` of a bracket expression, in which neither a backslash nor the delimiter is special. */
const BRACKETS = /\^?\]?(?:\[:[a-z]+:\]|\[(?![:.=])|[^[\]\n])*\]/y;

export function readSed(script: string): ProgramEffects {
  const prints: string[] = [];
  const writes: string[] = [];
  const runs: string[] = [];
  let at = 0;
  let unknown = false;

  function take(pattern: RegExp): string {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0] ?? "";
    at += text.length;
    return text;
  }

  /** Passes the next `delimiter`, and tells whether there was one. */
  function skipTo(delimiter: string | undefined, isRegex: boolean): boolean {
    while (at < script.length) {
      const character = script[at++];
      if (character === delimiter) return true;
      if (character === "\\") at++;
      else if (character === "[" && isRegex && !take(BRACKETS)) return false;
    }
    return false;
  }

  function skipAddress(): boolean {
    take(BLANKS);
    if (take(/\/|\\./y)) {
      if (!skipTo(script[at - 1], true)) return false;
      take(/[IM]*/y);
    } else take(LINE_ADDRESS);
    take(BLANKS);
    return true;
  }

  function takeFile(files: string[]): void {
    const file = take(REST_OF_LINE).trimStart();
    if (!/^\/dev\/std(?:in|out|err)$/.test(file)) files.push(file);
  }

  function readSubstitution(): boolean {
    const delimiter = script[at++];
    if (!skipTo(delimiter, true) || !skipTo(delimiter, false)) return false;
    if (take(/[gpiImMe\d \t]*/y).includes("e")) unknown = true;
    if (take(/w/y)) takeFile(writes);
    return true;
  }

  /** Reads one command with its addresses, and tells whether it was understood. */
  function readCommand(): boolean {
    if (!skipAddress() || (take(/,/y) && !skipAddress())) return false;
    take(/[! \t]*/y);
    if (take(PLAIN_COMMAND) || take(TEXT) || take(/#.*/y)) return true;
    if (take(LABEL)) {
      // BSD sed's labels run to the end of the line, so it would read what GNU sed takes for continued text.
      unknown ||= continuesLines;
      return true;
    }
    const command = script[at++];
    if (command === "s") return readSubstitution();
    if (command === "y") {
      const delimiter = script[at++];
      return skipTo(delimiter, false) && skipTo(delimiter, false);
    }
    if (command === "r" || command === "R") takeFile(prints);
    else if (command === "w" || command === "W") takeFile(writes);
    else if (command === "e") {
      const code = take(REST_OF_LINE).trim();
      if (code) runs.push(code);
      unknown = true;
    } else return false;
    return true;
  }

  const continuesLines = script.includes("\\\n");
  let understood = true;
  for (take(SEPARATORS); understood && at < script.length; take(SEPARATORS)) understood = readCommand();
  return { prints, writes, runs, ...((unknown || !understood) && { unknown: true }) };
}
