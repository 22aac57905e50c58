import type { Subject } from "../../grammar/ast.js";
import type { Call, CallOptions, ModeName } from "../../runtime/call.js";
import type { Activity, Condition as TableCondition, Effect, Scope } from "../../runtime/core/index.js";
import type { Settings } from "../../runtime/targets/claude/settings.js";
import type { TargetName } from "../../runtime/targets/names.js";
import type { Location } from "../diagnostics/diagnostic.js";

/** A policy with its `use`s followed and its names, lists and braces expanded. */
export interface Policy {
  readonly scope: Scope;
  readonly rules: readonly PolicyRule[];
  readonly settings: Settings;
  readonly hook?: HookSetting;
  /** The coding agents to build for. Any but `claude` implies the hook. */
  readonly targets: readonly TargetName[];
  /** Commands declared to run the rest of their arguments, such as `devbox run`. */
  readonly runners: readonly Located<string>[];
  /** Every waiver, whether or not some rule has it among its exceptions. */
  readonly waivers: readonly Waiver[];
  readonly invariants: readonly Invariant[];
  readonly tests: readonly PolicyTest[];
}

export interface Located<T> {
  readonly value: T;
  readonly location: Location;
}

export interface WrittenPattern extends Located<string> {
  /** What was meant, if a space in braces ended up in the pattern. */
  readonly withoutStraySpaces?: string;
  /** Some of it is the value of a param. */
  readonly hasParam?: true;
}

/** Some calls of one subject. */
export interface Selector extends Pick<WrittenPattern, "withoutStraySpaces" | "hasParam"> {
  readonly subject: Subject;
  /**
   * In the policy's spelling, and undefined for `all`. For `mcp` it is the whole tool name or glob, such as
   * `mcp__tracker__get_*`, or `mcp__tracker` for a server.
   */
  readonly pattern: string | undefined;
  /** The string that the pattern was expanded from. */
  readonly location: Location;
}

/** One pattern of a rule statement. */
export interface PolicyRule extends Selector {
  readonly effect: Effect;
  /** One word of each list must be among the arguments. */
  readonly with: readonly (readonly string[])[];
  /** For commands: what they do. */
  readonly that?: readonly Activity[];
  /** Patterns of the same subject, spelled as `pattern` is: its own exceptions, and then those of waivers. */
  readonly except: readonly Exception[];
  readonly when: readonly Condition[];
  /** A file that uses this rule's may waive it. */
  readonly waivable?: true;
  readonly reason?: string;
  /** The whole statement. Its line is the one that decisions report. */
  readonly statement: Location;
}

export interface Exception extends WrittenPattern {
  readonly waiver?: Waiver;
}

/** One pattern of a `waive` statement. */
export interface Waiver extends Selector {
  readonly pattern: string;
  /** The used file, as the statement spells it. */
  readonly from: string;
  readonly because: string;
  readonly by?: string;
  /** The last day on which it holds, as `2027-03-01`, in UTC. */
  readonly until?: string;
  readonly statement: Location;
}

export interface Condition extends Omit<TableCondition, "patterns"> {
  /** Patterns; `=` holds if one matches, and `!=` if none does. For a `literal`, its text. */
  readonly values: readonly string[];
  /** The values with their places, for the checks. */
  readonly written?: readonly WrittenPattern[];
}

export interface HookSetting {
  readonly observe: boolean;
  readonly log?: string;
  readonly location: Location;
}

/** One pattern of a `never allow` statement. */
export interface Invariant extends Selector {
  /** For commands: the claim is about those that do any of these. */
  readonly that?: readonly Activity[] | undefined;
  /** The calls that it makes no claim about, spelled as a rule's exceptions are. */
  readonly except?: readonly WrittenPattern[];
  readonly mode?: ModeName;
  readonly reason?: string;
  readonly statement: Location;
}

export interface PolicyTest {
  readonly name: string;
  readonly expectations: readonly Expectation[];
  readonly location: Location;
}

export interface Expectation {
  readonly decision: Effect;
  readonly call: Call;
  readonly mode?: ModeName;
  readonly agent?: string;
  /** What its `when` states. A test sees no other branch or variable, so that it gives one result on every machine. */
  readonly given: Pick<CallOptions, "branch" | "cwd" | "env" | "context" | "target">;
  readonly location: Location;
}
