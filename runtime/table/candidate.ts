import type { CommandForm } from "../matcher.js";
import type { Row, Tail } from "./format.js";

const SPACE = 0x20;
const SLASH = 0x2f;

/** A row in memory. Its `RegExp` is built when it is first needed. */
export class Candidate {
  readonly rule: number;
  readonly form: CommandForm | undefined;
  readonly broad: boolean;
  readonly list: number | undefined;
  private readonly tail: Tail | undefined;
  private regex: RegExp | undefined = undefined;
  private exactRegex: RegExp | undefined = undefined;

  constructor(
    readonly row: Row,
    private readonly prefixLength: number,
    private readonly isPath: boolean,
  ) {
    this.rule = row.rule;
    this.form = row.form;
    this.broad = row.broad === true;
    this.list = row.list;
    this.tail = row.tail;
  }

  /** `text` is known to start with the row's prefix. A path matches if it or one of its parents does. */
  matches(text: string): boolean {
    if (this.tail === undefined) {
      this.regex ??= this.isPath ? new RegExp(`${this.row.regex}(?:/|$)`, "si") : new RegExp(this.row.regex, "s");
      return this.regex.test(text);
    }
    if (this.tail === "any" || text.length === this.prefixLength) return true;
    return this.tail !== "none" && text.charCodeAt(this.prefixLength) === (this.tail === "words" ? SPACE : SLASH);
  }

  /** Whether this very path matches, its parents aside. A directory ends in a slash. */
  matchesExactly(path: string): boolean {
    return (this.exactRegex ??= new RegExp(`${this.row.regex}/?$`, "si")).test(path);
  }
}
