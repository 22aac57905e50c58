import type { SyntaxNode } from "unbash";
import { MAX_VALUE_LENGTH } from "../limits.js";
import { isSafeVariable } from "../variables.js";
import type { Command, Obstacle } from "./line.js";

/** The value of a variable that the line has set, when only running it would tell. */
export const RUNTIME_VALUE = Symbol("runtime value");

/** The values of `$HOME` and of the working directory. */
export interface Places {
  readonly home: string;
  readonly cwd: string | undefined;
}

/** What has been learnt so far on the way through a line's syntax tree. */
export class Reading {
  readonly commands: Command[] = [];
  /** The spans of the top-level pipe operators. */
  readonly pipes: (readonly [number, number])[] = [];
  /** Every variable that has been set, in order. */
  private readonly assigned: string[] = [];
  /** The variables that are certainly set at this point. */
  readonly values = new Map<string, string | typeof RUNTIME_VALUE>();
  obstacle: Obstacle | undefined;
  doubt: Obstacle | undefined;
  grouped = false;
  background = false;
  murky = false;
  depth = 0;
  /** How many substitutions and compound commands are open. */
  enclosures = 0;

  constructor(
    readonly source: string,
    readonly places: Places,
    /** Reads any node, for the commands inside it. */
    readonly visit: (node: SyntaxNode, reading: Reading) => void,
  ) {}

  /** The client gives up on a line with this structure. */
  giveUp(reason: string): void {
    if (this.obstacle?.confined !== false) this.obstacle = { reason, confined: false };
  }

  /** The client's parser stops at this. */
  abort(reason: string): void {
    this.obstacle = { reason, confined: false, absolute: true };
  }

  /** The client gives up on a line with this in one of its words. */
  giveUpOnValue(reason: string): void {
    this.obstacle ??= { reason, confined: true };
  }

  /** In or before a compound command or a here-document, the sandbox no longer excuses a word that was given up on. */
  distrustValues(): void {
    if (this.obstacle) this.giveUp(this.obstacle.reason);
  }

  /** The client reads on, but asks about a line with this structure. */
  ask(reason: string): void {
    this.doubt ??= { reason, confined: true };
  }

  /** The client reads on, but asks even in the sandbox. */
  insist(reason: string): void {
    this.doubt = { reason, confined: false };
  }

  /**
   * The client asks about a new variable until the session has run a command, since only then does it know whether the
   * variable is exported. A decision cannot know the session's past, so it takes the stricter answer.
   */
  introduce(name: string): void {
    if (!isSafeVariable(name)) this.insist(`it sets ${quote(name)}, which other programs may see`);
  }

  /** The operator that joins the command at `pos` to a list. The client drops a leading `cd` to where it already is. */
  operatorBefore(pos: number): string | undefined {
    const before = this.source.slice(0, pos).trimEnd();
    const { cwd } = this.places;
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
  apart(read: () => void): void {
    const before = this.assigned.length;
    read();
    for (const name of this.assigned.slice(before)) this.values.delete(name);
  }

  enclose(read: () => void): void {
    this.enclosures++;
    this.apart(read);
    this.enclosures--;
  }
}

/** The text between each of these nodes and the next. */
export function gaps(nodes: readonly SyntaxNode[], { source }: Reading): string[] {
  return nodes.slice(1).map((node, at) => source.slice(nodes[at]?.end, node.pos));
}

/** A piece of the line for a message, cut short. */
export function quote(text: string): string {
  const line = text.slice(0, 60).split("\n", 1)[0] ?? "";
  return `\`${line}${line.length < text.length ? "…" : ""}\``;
}
