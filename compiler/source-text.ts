import type { Span } from "../grammar/ast.js";
import { LineIndex } from "../grammar/index.js";
import type { Location } from "./diagnostics/diagnostic.js";

/** A text, and the name that diagnostics know it by. */
export class SourceText {
  readonly lines: LineIndex;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    this.lines = new LineIndex(text);
  }

  locate({ start, end }: Span): Location {
    return { file: this.file, ...this.lines.position(start), start, end };
  }
}
