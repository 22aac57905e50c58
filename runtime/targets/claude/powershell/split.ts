/**
 * Cuts a PowerShell line into commands. This is no parser: it understands words, quotes and separators, and notes the
 * first thing besides those. It still cuts at `&&`, `||` and brackets, and inside `"$(…)"`, so that deny and ask rules reach
 * what no pattern can approve.
 */
export interface Line {
  readonly commands: readonly Command[];
  /** The first piece that is not understood. */
  readonly unparsed: string | undefined;
}

export interface Command {
  /** As written, quotes included. */
  readonly words: readonly string[];
  readonly start: number;
  readonly end: number;
}

const QUOTED = /'[^']*'?|"(?:[^"`]|`[^])*"?/.source;
const HARMLESS_REDIRECT = /[2-6*]>&1|[1-6*]?>\s*\$null(?![^\s;|&])/.source;
const PIECES = new RegExp(
  `(?<skipped>[ \\t]+|#[^\\r\\n]*|${HARMLESS_REDIRECT})|(?<doubtful>&&?|\\|\\||[$@]?[({]|[)}]|<#[^]*?(?:#>|$))|[|;\\r\\n]` +
    `|(?<word>>>?|(?:${QUOTED}|\`[^]?|[^ \\t\\r\\n;|&(){}>'"\`])+)`,
  "gi",
);

/** PowerShell takes typographic quotes and dashes, and more kinds of space, for the plain ones. */
const PLAIN_WORD = /^(?!--%)(?:[\w./\\:=,*?+~%!^\p{L}-]|'[^'\u2018-\u201b]*'|"[^"`$\u201c-\u201e]*")+$/u;

export function splitLine(text: string, offset = 0, isEmbedded = false): Line {
  const commands: Command[] = [];
  let unparsed: string | undefined;
  let open: { words: string[]; start: number; end: number } | undefined;
  for (const { 0: piece, index, groups = {} } of text.matchAll(PIECES)) {
    const start = offset + index;
    if (groups["word"] === undefined) {
      if (groups["skipped"] === undefined) open = undefined;
      unparsed ??= groups["doubtful"];
      continue;
    }
    if (!open) commands.push((open = { words: [], start, end: start }));
    open.words.push(piece);
    open.end = start + piece.length;
    if (!PLAIN_WORD.test(piece)) unparsed ??= piece;
    for (const command of isEmbedded ? [] : embedded(piece, start)) commands.push(command);
  }
  return { commands, unparsed };
}

function embedded(word: string, start: number): readonly Command[] {
  const at = word.startsWith("'") ? -1 : word.indexOf("$(");
  return at < 0 ? [] : splitLine(word.slice(at).replaceAll('"', " "), start + at, true).commands;
}

/** The text that a word stands for, its variables aside. */
export function unquote(word: string): string {
  return word.replaceAll(/'([^']*)'|"([^"]*)"|`/g, "$1$2");
}
