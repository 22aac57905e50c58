export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Converts between offsets and 1-based positions. Columns count UTF-16 units; a byte order mark takes none. */
export class LineIndex {
  readonly #source: string;
  readonly #starts: number[];

  constructor(source: string) {
    this.#source = source;
    this.#starts = [source.startsWith("\uFEFF") ? 1 : 0];
    for (const match of source.matchAll(/\r\n?|\n/g)) this.#starts.push(match.index + match[0].length);
  }

  position(offset: number): Position {
    let line = 1;
    let last = this.#starts.length;
    while (line < last) {
      const middle = Math.ceil((line + last) / 2);
      if (this.#start(middle) <= offset) line = middle;
      else last = middle - 1;
    }
    return { line, column: Math.max(0, offset - this.#start(line)) + 1 };
  }

  /** Without its line break; empty past the end of the source. */
  lineText(line: number): string {
    return this.#source.slice(this.#start(line), this.#start(line + 1)).replace(/\r?\n$|\r$/, "");
  }

  /** A column past the end of its line means that end. */
  offset(line: number, column: number): number {
    return this.#start(line) + Math.min(Math.max(0, column - 1), this.lineText(line).length);
  }

  #start(line: number): number {
    return this.#starts[Math.max(0, line - 1)] ?? this.#source.length;
  }
}
