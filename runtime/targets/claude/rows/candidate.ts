import { damagedTable } from "../../../table-error.js";
import type { CommandForm } from "../matcher.js";
import type { Row } from "./format.js";
import { type Gap, isGapNeedleTail, isTail, type Tail } from "./shortcut.js";

/** A row in memory. Its `RegExp` is built when it is first needed. */
export class Candidate {
  readonly rule: number;
  readonly form: CommandForm | undefined;
  readonly broad: boolean;
  readonly list: number | undefined;
  private readonly tail: Tail | undefined;
  private readonly gap: Gap | undefined;
  private readonly needle: string;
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
    this.gap = row.around?.[0];
    this.tail = row.around?.[1] ?? row.tail;
    this.needle = row.needle ?? "";
  }

  /** `text` is known to start with the row's prefix. A path matches if it or one of its parents does. */
  matches(text: string): boolean {
    if (this.tail === undefined) {
      this.regex ??= this.isPath ? compile(`${this.row.regex}(?:/|$)`, "si") : compile(this.row.regex, "s");
      return this.regex.test(text);
    }
    return this.gap === undefined
      ? isTail(this.tail, text, this.prefixLength)
      : isGapNeedleTail(this.gap, this.needle, this.tail, text, this.prefixLength);
  }

  /** Whether this very path matches, its parents aside. A directory ends in a slash. */
  matchesExactly(path: string): boolean {
    return (this.exactRegex ??= compile(`${this.row.regex}/?$`, "si")).test(path);
  }
}

/** To try every regex on loading would cost more than the decisions do, so this damage is found late. */
function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch (cause) {
    throw damagedTable("buckets", cause);
  }
}
