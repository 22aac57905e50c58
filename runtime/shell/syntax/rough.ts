import { type Command, NONE } from "./line.js";

const PIECE = /[^\s;&|()`{}<>][^\n;&|()`<>]*/g;
const LEADING_KEYWORDS = new Set(["if", "then", "elif", "else", "while", "until", "do", "!"]);

/** For text past the limits: cuts it at every operator, quoted or not, so that deny and ask rules still see commands. */
export function roughCommands(source: string, offset: number): Command[] {
  const commands: Command[] = [];
  for (const piece of source.matchAll(PIECE)) {
    const words = Array.from(piece[0].matchAll(/\S+/g), ({ 0: word, index }) => {
      const start = offset + piece.index + index;
      return { text: word.replaceAll(/["'\\]/g, ""), glob: false, unknown: false, start, end: start + word.length };
    });
    const args = words.slice(words.findIndex((word) => !LEADING_KEYWORDS.has(word.text)));
    const start = args[0]?.start ?? offset;
    const end = args.at(-1)?.end ?? offset;
    const text = source.slice(start - offset, end - offset);
    commands.push({
      text,
      start,
      end,
      tail: end,
      assignments: NONE,
      args,
      redirects: NONE,
      verbatim: false,
      segment: 0,
    });
  }
  return commands;
}
