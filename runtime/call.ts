import { type Effect, type Input, type Mode, MODES, type Rule, type TraceEvent } from "./core/index.js";
import type { TargetName } from "./targets/names.js";

/** Claude Code also takes `manual` for `default`. */
export type ModeName = Mode | "manual";

export const STEPS = ["hook", "deny", "ask", "mode", "allow", "callback"] as const;
export type Step = (typeof STEPS)[number];

export interface Call {
  readonly tool: string;
  readonly input?: Input;
  /** For a target whose names of MCP tools do not mark where the server's ends: the servers that it has. */
  readonly servers?: readonly string[];
  /** The MCP tool is marked `anthropic/requiresUserInteraction`. */
  readonly requiresUserInteraction?: boolean;
  /** An organization set this connector tool to ask. */
  readonly organizationAsk?: boolean;
}

export interface CallOptions {
  /** The coding agent that makes the call. Defaults to `claude`. */
  readonly target?: TargetName | undefined;
  /** Defaults to the table's mode. */
  readonly mode?: ModeName;
  /** Where the shell is now, if it has left the directory that the session started in. */
  readonly cwd?: string;
  /** The subagent that makes the call. */
  readonly agent?: string;
  /** The answer of some other PreToolUse hook. */
  readonly hook?: Effect;
  /** The call runs outside Claude Code's sandbox, which therefore approves nothing. */
  readonly unsandboxed?: boolean;
  /** The caller's own values, which `when context.NAME` tests. */
  readonly context?: Input;
  /** The agent's environment, which `when env.NAME` tests. Defaults to the engine's. */
  readonly env?: Input;
  /** The git branch to take as checked out, or `""` for none. By default the repository is read. */
  readonly branch?: string;
  /** Is told of each `when` that is tested, and of each waiver that covers a part of the call. */
  readonly trace?: (event: TraceEvent) => void;
}

export interface Decision {
  readonly decision: Effect;
  readonly step: Step;
  readonly reason: string;
  readonly rule?: Rule;
  /** The input to run in place of the call's own, where a search has to leave guarded files out. */
  readonly updatedInput?: Input;
  /** For a target other than Claude Code: no rule covers the call, so the target's own default decides. */
  readonly uncovered?: true;
  /** In `auto`: the classifier answers this ask, not a person. */
  readonly classifier?: true;
}

export function isModeName(name: unknown): name is ModeName {
  return name === "manual" || MODES.includes(name as Mode);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Merging would lose the values of a promise, a map or a class's getters, and every rule that tests one would lapse. */
export function isPlainContext(context: unknown): context is Input {
  return isRecord(context) && Object.getPrototypeOf(Object.getPrototypeOf(context) ?? Object.prototype) === null;
}

export function checkContext(context: unknown): Input {
  if (isPlainContext(context)) return context;
  throw new TypeError("`context` must be a plain object");
}

export function stringField(input: Input, field: string): string | undefined {
  const value = input[field];
  return typeof value === "string" ? value : undefined;
}

/** The denial of a call that lacks the shape of one. Calls come from models and from JSON, whatever their type says. */
export function refuseMalformed(call: unknown): Decision | undefined {
  const refuse = (fault: string): Decision => ({ decision: "deny", step: "deny", reason: `the call ${fault}` });
  if (!isRecord(call)) return refuse("is not an object");
  if (typeof call["tool"] !== "string" || call["tool"] === "") return refuse("names no tool");
  return call["input"] === undefined || isRecord(call["input"])
    ? undefined
    : refuse("has an input that is not an object");
}
