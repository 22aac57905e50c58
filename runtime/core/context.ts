import type { Action, Input, Insertion, Span } from "./action.js";
import type { Condition, Effect, Mode, Rule, RuleIndex, TableRule, Waiver } from "./table.js";
import type { Certainty, Text } from "./text.js";
import type { Workspace } from "./workspace.js";

/** All that a decision depends on, besides the rules and what the call does. */
export interface Context {
  readonly workspace: Workspace;
  /** Where the call starts. */
  readonly cwd: string;
  readonly mode: Mode;
  /** Whether writing here could make some tool run code later, so that no allow rule approves it. */
  isProtected(path: string): boolean;
  /** No allow rule reaches outside the working directories. */
  readonly blocksOutside?: boolean | undefined;
  /** The target can run a changed line in place of the one that it asked about. */
  readonly canRewrite?: boolean | undefined;
  /** What `when` tests: the coding agent, its subagent, its environment, the tool's input and the caller's values. */
  readonly target: string;
  readonly agent?: string | undefined;
  readonly env?: Input | undefined;
  readonly input: Input;
  readonly context?: Input | undefined;
  /** The git branches that one of the call's actions is about. `runtime/git/` has the answer. */
  branchesOf(action: Action, request: Request): readonly Text[];
  /** Asks for a verdict on every action, though one of them stops the call. */
  readonly explains?: boolean;
  /** Is told of each condition that is tested, and of each waiver that covers a part of the call. */
  readonly trace?: ((event: TraceEvent) => void) | undefined;
}

/** `value` is the one that decides the condition, and undefined where the field is absent. */
export type TraceEvent =
  | { readonly rule: Rule; readonly condition: Condition; readonly value: Text | undefined; readonly holds: Certainty }
  | { readonly rule: Rule; readonly waiver: Waiver };

/** One call before the rules. */
export interface Request extends Context {
  readonly rules: RuleIndex;
  readonly actions: readonly Action[];
}

/** What was found for one action or one place in a line. */
export interface Verdict {
  /** Undefined if nothing stops it and nothing approves it. */
  readonly effect: Effect | undefined;
  /** One lowercase clause for a person, with any input in backticks. */
  readonly reason: string;
  readonly rule?: TableRule | undefined;
  readonly span?: Span | undefined;
  /** The rule holds only for some values of what is not known. */
  readonly doubt?: boolean;
  /** The changes to the line with which the rule no longer stops it. */
  readonly insertions?: readonly Insertion[];
}
