import type { Comment, Span } from "../ast.js";
import { lex } from "../lexer.js";
import { Comma, spanOf } from "../tokens.js";
import type { Builders, Doc } from "./doc.js";

const LINE_BREAK = /[\r\n]/;
const BLANK_LINE = /(?:\n|\r(?!\n))[ \t]*[\r\n]/;
const IGNORE = /^#\s*prettier-ignore\s*$/;

/**
 * Hands out a policy's tokens in order, each with the comments before it. The printer chooses only the space between
 * tokens, so it cannot lose a comment or change a meaning. Commas are left out, since the printer writes its own.
 */
export class Cursor {
  readonly #source: string;
  readonly #builders: Builders;
  /** Both in reverse, so that the next one is popped. */
  readonly #tokens: Span[];
  readonly #comments: Comment[];
  #printed = 0;
  /** Where the latest `# prettier-ignore` with a line to itself ends. */
  #ignoreEnd: number | undefined;

  constructor(source: string, builders: Builders) {
    const { tokens, comments } = lex(source);
    this.#source = source;
    this.#builders = builders;
    this.#tokens = tokens
      .filter((token) => token.tokenType !== Comma)
      .map(spanOf)
      .reverse();
    this.#comments = comments.reverse();
  }

  /** Where the next token starts. */
  get offset(): number {
    return this.#tokens.at(-1)?.start ?? this.#source.length;
  }

  get text(): string {
    return this.#source.slice(this.offset, this.#tokens.at(-1)?.end);
  }

  get startsLine(): boolean {
    return LINE_BREAK.test(this.#before(this.offset));
  }

  /** The next token. The gap before it must have been taken. */
  take(): string {
    const { text } = this;
    this.#printed = this.#tokens.pop()?.end ?? this.#source.length;
    return text;
  }

  /** The source up to `end` as it was written, if a `# prettier-ignore` comes right before it. */
  takeIgnored(end: number): Doc | undefined {
    if (this.#ignoreEnd !== this.#printed) return undefined;
    const { join, literalline } = this.#builders;
    const lines = this.#source.slice(this.offset, end).split(/\r\n?|\n/);
    while (this.offset < end) this.take();
    while ((this.#comments.at(-1)?.start ?? end) < end) this.#comments.pop();
    return join(literalline, lines);
  }

  /** The space before a token within a statement: `usual`, unless comments force a new line. */
  gap(usual: Doc): Doc {
    const comments = this.comments("none");
    return comments.length > 0 ? [comments, this.#builders.hardline] : usual;
  }

  /** The space before a statement, an `expect` or a list item. One blank line is kept, but not at the top of a block. */
  gapBeforeItem(usual: Doc, isFirst: boolean): Doc {
    const atTop = this.#printed === 0;
    const comments = this.comments(isFirst ? "inner" : "all");
    if (comments.length > 0) return [comments, this.#newLine(this.offset, true)];
    if (atTop) return "";
    return !isFirst && BLANK_LINE.test(this.#before(this.offset)) ? this.#newLine(this.offset, true) : usual;
  }

  /** The comments before the next token, with no line break after the last. `blanks` says which blank lines stay. */
  comments(blanks: "none" | "inner" | "all"): Doc[] {
    const docs: Doc[] = [];
    for (let next = this.#comments.at(-1); next && next.start < this.offset; next = this.#comments.at(-1)) {
      docs.push(this.#comment(next, blanks === "all" || (blanks === "inner" && docs.length > 0)));
      const hasOwnLine = this.#printed === 0 || LINE_BREAK.test(this.#before(next.start));
      if (hasOwnLine && IGNORE.test(next.text)) this.#ignoreEnd = next.end;
      this.#comments.pop();
      this.#printed = next.end;
    }
    return docs;
  }

  #comment({ text, start }: Comment, keepsBlank: boolean): Doc {
    const { lineSuffix, breakParent } = this.#builders;
    if (this.#printed === 0) return text.trimEnd();
    if (LINE_BREAK.test(this.#before(start))) return [this.#newLine(start, keepsBlank), text.trimEnd()];
    return [lineSuffix([" ", text.trimEnd()]), breakParent];
  }

  #newLine(offset: number, keepsBlank: boolean): Doc {
    const { hardline } = this.#builders;
    return keepsBlank && BLANK_LINE.test(this.#before(offset)) ? [hardline, hardline] : hardline;
  }

  #before(offset: number): string {
    return this.#source.slice(this.#printed, offset);
  }
}
