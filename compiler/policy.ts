import type { Subject } from "../grammar/ast.js";
import type { Call, Effect, ModeName } from "../runtime/call.js";
import type { Condition } from "../runtime/hook/program.js";
import type { Scope, Settings } from "../runtime/table/format.js";
import type { Location } from "./diagnostics/diagnostic.js";

/** A policy with its `use`s followed and its names, lists and braces expanded. */
export interface Policy {
  readonly scope: Scope;
  readonly rules: readonly PolicyRule[];
  readonly settings: Settings;
  readonly hook?: HookSetting;
  /** Commands declared to run the rest of their arguments, such as `devbox run`. */
  readonly runners: readonly Located<string>[];
  readonly invariants: readonly Invariant[];
  readonly tests: readonly PolicyTest[];
}

export interface Located<T> {
  readonly value: T;
  readonly location: Location;
}

/** Some calls of one subject. */
export interface Selector {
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
  /** Patterns of the same subject, spelled as `pattern` is. */
  readonly except: readonly Located<string>[];
  readonly when: readonly Condition[];
  readonly reason?: string;
  /** The whole statement. Its line is the one that decisions report. */
  readonly statement: Location;
}

export interface HookSetting {
  readonly observe: boolean;
  readonly log?: string;
  readonly location: Location;
}

/** One pattern of a `never allow` statement. */
export interface Invariant extends Selector {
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
  readonly location: Location;
}
