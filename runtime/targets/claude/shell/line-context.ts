import type { Context } from "../context.js";
import { type Finding, ruleFinding, unapproved } from "../finding.js";
import { type Directory, directoryOf } from "./directory.js";
import { blockedOutsideRead, blocksOutsideReads } from "./paths.js";
import type { Line } from "./syntax/line.js";
import { whyNotPlain } from "./syntax/plain.js";
import { EXACT } from "./text.js";

const WHOLE_LINE = -1;

/** A line that is being judged, with a cache of the results that all its commands share. */
export class LineContext {
  readonly directory: Directory;
  private exact: Map<number, Finding | undefined> | undefined;
  private notPlainReason: string | undefined;

  constructor(
    readonly line: Line,
    readonly context: Context,
  ) {
    this.directory = directoryOf(line, context);
  }

  /** The approval of an exact rule for this segment, or for the whole line. */
  exactAllowance(segment = WHOLE_LINE): Finding | undefined {
    this.exact ??= new Map();
    if (!this.exact.has(segment)) {
      const text = segment === WHOLE_LINE ? this.line.text.trim() : (this.line.segments[segment] ?? "");
      const rule = this.context.rules.command("allow", "Bash", text, EXACT);
      this.exact.set(segment, rule && ruleFinding(rule));
    }
    return this.exact.get(segment);
  }

  /** Only an exact rule for the whole line approves what Claude Code cannot analyse. */
  requireExactRule(reason: string): Finding {
    if (blocksOutsideReads(this.context)) return blockedOutsideRead(reason);
    return (this.line.cannotApprove?.rejectsExactRule ? undefined : this.exactAllowance()) ?? noPatternApproves(reason);
  }

  whyNotPlain(): string {
    return (this.notPlainReason ??= whyNotPlain(this.line.text));
  }
}

export function noPatternApproves(reason: string): Finding {
  return unapproved(`no pattern can approve this line: ${reason}`);
}
