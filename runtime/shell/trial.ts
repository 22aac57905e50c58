import type { Context } from "../context.js";
import { ruleFinding } from "../finding.js";
import { type Directory, directoryOf } from "./directory.js";
import { isFenced, outsideFence } from "./paths.js";
import type { Line } from "./syntax/line.js";
import { whyNotPlain } from "./syntax/plain.js";
import { EXACT } from "./text.js";
import { unapproved, type Verdict } from "./verdict.js";

const WHOLE_LINE = -1;

/** One line under judgement. What depends on the whole line is worked out once, however many commands ask for it. */
export class Trial {
  readonly directory: Directory;
  private exact: Map<number, Verdict | undefined> | undefined;
  private unplain: string | undefined;

  constructor(
    readonly line: Line,
    readonly context: Context,
  ) {
    this.directory = directoryOf(line, context);
  }

  /** The approval of a rule that spells out all of this segment, or all of the line. */
  exactAllowance(segment = WHOLE_LINE): Verdict | undefined {
    this.exact ??= new Map();
    if (!this.exact.has(segment)) {
      const text = segment === WHOLE_LINE ? this.line.text.trim() : (this.line.segments[segment] ?? "");
      const rule = this.context.rules.command("allow", "Bash", text, EXACT);
      this.exact.set(segment, rule && ruleFinding(rule));
    }
    return this.exact.get(segment);
  }

  /** What the client cannot vouch for passes only by a rule that spells out the line. */
  unvouched(reason: string): Verdict {
    if (isFenced(this.context)) return outsideFence(reason);
    return (this.line.obstacle?.absolute ? undefined : this.exactAllowance()) ?? beyondPatterns(reason);
  }

  whyNotPlain(): string {
    return (this.unplain ??= whyNotPlain(this.line.text));
  }
}

export function beyondPatterns(reason: string): Verdict {
  return unapproved(`no pattern can approve this line: ${reason}`);
}
