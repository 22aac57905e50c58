/*
 * A plain line is words, quoted or not, that `&&`, `||`, `;` and `|` join, with ordinary redirects and nothing that
 * expands but globs. Claude Code approves read-only commands and edits only on such a line, and most lines are such, so
 * one pass both recognises them and reads them without a parser.
 */
import { quote } from "../../finding.js";
import { type Command, type Line, NONE, type Redirect, type Word } from "./line.js";
import { PlainWords } from "./plain-words.js";

const REDIRECT = /[12]?>&[ \t]*[12](?![^ \t;&|])|([12]?>>?|<)[ \t]*/y;

/** Words that mean something else in the place of a command's name. */
const RESERVED = new Set(
  `if then elif else fi for select while until do done case esac in function time coproc
  export declare typeset local readonly read`.split(/\s+/),
);

/** The line, if it is plain. */
export function readPlainLine(text: string): Line | undefined {
  return readCommands(new PlainWords(text));
}

/** The first thing that keeps a line from being plain, for a message. */
export function whyNotPlain(text: string): string {
  const words = new PlainWords(text);
  readCommands(words);
  const rest = text.slice(words.at);
  if (/^\\?\n/.test(rest)) return "a line break";
  if (rest.startsWith("#")) return "a comment";
  return rest === "" ? "an operator at its end" : quote(rest.split(/\s/, 1)[0] ?? "");
}

function readCommands(words: PlainWords): Line | undefined {
  const { text } = words;
  const commands: Command[] = [];
  const segments: string[] = [];
  let segmentStart = 0;

  for (;;) {
    const command = readCommand(words, segments.length);
    if (command === undefined) return undefined;
    commands.push(command);
    if (words.at === text.length) break;
    const operator = words.operator();
    if (operator === undefined) return undefined;

    if (operator !== "|") continue;
    segments.push(text.slice(segmentStart, command.tail).trim());
    segmentStart = words.at;
  }
  segments.push(text.slice(segmentStart).trim());
  return {
    text,
    commands,
    segments,
    plain: true,
    grouped: false,
    background: false,
    ambiguousParse: false,
    cannotApprove: undefined,
    mustAsk: undefined,
  };
}

function readCommand(words: PlainWords, segment: number): Command | undefined {
  const args: Word[] = [];
  let verbatim = true;
  let end = -1;
  while (words.skipBlanks() && !words.atRedirect()) {
    const word = words.word();
    if (word === undefined) return undefined;
    if (end < 0 && (RESERVED.has(word.text) || word.text.includes("="))) return words.refuse(word.start);
    if (word.text.length !== word.end - word.start) verbatim = false;
    if (end >= 0 && (word.start !== end + 1 || words.text[end] !== " ")) verbatim = false;
    args.push(word);
    end = word.end;
  }
  const name = args[0];
  if (name === undefined) return undefined;
  const redirects = words.skipBlanks() ? readRedirects(words) : NONE;
  if (redirects === undefined) return undefined;
  const text = words.text.slice(name.start, end);
  return { text, start: name.start, end, tail: words.last, assignments: NONE, args, redirects, verbatim, segment };
}

function readRedirects(words: PlainWords): Redirect[] | undefined {
  const redirects: Redirect[] = [];
  while (words.skipBlanks()) {
    const match = words.take(REDIRECT);
    if (match === null) return undefined;
    if (match[1] === undefined) continue;
    const target = words.word();
    if (target === undefined) return undefined;
    if (target.text.includes("$") || (/^\d+$/.test(target.text) && /[<>]/.test(words.text.charAt(target.end))))
      return words.refuse(target.start);
    redirects.push({ writes: match[1] !== "<", target });
  }
  return redirects;
}
