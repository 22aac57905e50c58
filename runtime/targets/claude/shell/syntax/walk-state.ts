import type { SyntaxNode } from "unbash";
import { quote } from "../../finding.js";
import { MAX_VALUE_LENGTH } from "../limits.js";
import { isSafeVariable } from "../variables.js";
import type { Command, Objection } from "./line.js";

/** The value of a variable that the line has set, when only running it would tell. */
export const RUNTIME_VALUE = Symbol("runtime value");

/** The values of `$HOME` and of the working directory. */
export interface KnownDirectories {
  readonly home: string;
  readonly cwd: string | undefined;
}

/** What the walk over a line's syntax tree has found so far. */
export class WalkState {
  readonly commands: Command[] = [];
  /** The spans of the top-level pipe operators. */
  readonly pipes: (readonly [number, number])[] = [];
  /** Every variable that has been set, in order. */
  private readonly assigned: string[] = [];
  /** The variables that are certainly set at this point. */
  readonly values = new Map<string, string | typeof RUNTIME_VALUE>();
  cannotApprove: Objection | undefined;
  mustAsk: Objection | undefined;
  grouped = false;
  background = false;
  ambiguousParse = false;
  depth = 0;
  /** How many substitutions and compound commands are open. */
  enclosures = 0;

  constructor(
    readonly source: string,
    readonly directories: KnownDirectories,
    /** Reads any node, for the commands inside it. */
    readonly visit: (node: SyntaxNode, state: WalkState) => void,
  ) {}

  /** Claude Code gives up on a line with this structure. */
  giveUp(reason: string): void {
    if (this.cannotApprove?.sandboxApproves !== false) this.cannotApprove = { reason, sandboxApproves: false };
  }

  /** Claude Code's parser fails here, so not even an exact rule approves the line. */
  abort(reason: string): void {
    this.cannotApprove = { reason, sandboxApproves: false, rejectsExactRule: true };
  }

  /** Claude Code gives up on a line with this in one of its words. */
  giveUpOnValue(reason: string): void {
    this.cannotApprove ??= { reason, sandboxApproves: true };
  }

  /** In or before a compound command or a here-document, the sandbox does not approve a word that was given up on. */
  revokeSandboxApproval(): void {
    if (this.cannotApprove) this.giveUp(this.cannotApprove.reason);
  }

  /** Claude Code reads on, but asks about a line with this structure. */
  ask(reason: string): void {
    this.mustAsk ??= { reason, sandboxApproves: true };
  }

  /** Claude Code reads on, but asks even in the sandbox. */
  askEvenInSandbox(reason: string): void {
    this.mustAsk = { reason, sandboxApproves: false };
  }

  /**
   * Claude Code asks about a new variable until the session has run a command, since only then does it know whether the
   * variable is exported. A decision cannot know the session's past, so it takes the stricter answer.
   */
  noteNewVariable(name: string): void {
    if (!isSafeVariable(name)) this.askEvenInSandbox(`it sets ${quote(name)}, which other programs may see`);
  }

  /** The operator that joins the command at `pos` to a list. Claude Code drops a leading `cd` to where it already is. */
  operatorBefore(pos: number): string | undefined {
    const before = this.source.slice(0, pos).trimEnd();
    const { cwd } = this.directories;
    return cwd !== undefined && before === `cd ${cwd} &&` ? undefined : /&&|\|\||\|$/.exec(before.slice(-2))?.[0];
  }

  set(name: string, value: string | typeof RUNTIME_VALUE): void {
    this.assigned.push(name);
    // A line that doubles a variable again and again would fill the memory.
    const isTooLong = typeof value === "string" && value.length > MAX_VALUE_LENGTH;
    if (isTooLong) this.giveUp(`the value of ${quote(name)} is too long to follow`);
    this.values.set(name, isTooLong ? RUNTIME_VALUE : value);
  }

  /** Reads code that may not run, or runs in a subshell, so that what it sets is not known afterwards. */
  inOwnScope(read: () => void): void {
    const before = this.assigned.length;
    read();
    for (const name of this.assigned.slice(before)) this.values.delete(name);
  }

  enclose(read: () => void): void {
    this.enclosures++;
    this.inOwnScope(read);
    this.enclosures--;
  }
}

/** The text between each of these nodes and the next. */
export function gaps(nodes: readonly SyntaxNode[], { source }: WalkState): string[] {
  return nodes.slice(1).map((node, at) => source.slice(nodes[at]?.end, node.pos));
}
