export const EFFECTS = ["deny", "ask", "allow"] as const;
export type Effect = (typeof EFFECTS)[number];

export const MODES = ["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions", "auto"] as const;
export type Mode = (typeof MODES)[number];
/** The client also takes `manual` for `default`. */
export type ModeName = Mode | "manual";

export const STEPS = ["hook", "deny", "ask", "mode", "allow", "callback"] as const;
export type Step = (typeof STEPS)[number];

export type Source = "managed" | "flag" | "cli" | "local" | "project" | "user" | "session";

export type Input = Readonly<Record<string, unknown>>;

export interface Call {
  readonly tool: string;
  readonly input?: Input;
  /** The MCP tool is marked `anthropic/requiresUserInteraction`. */
  readonly requiresUserInteraction?: boolean;
  /** An organization set this connector tool to ask. */
  readonly organizationAsk?: boolean;
}

export interface CallOptions {
  /** Defaults to the table's mode. */
  readonly mode?: ModeName;
  /** Where the shell is now, if it has left the directory that the session started in. */
  readonly cwd?: string;
  /** The subagent that makes the call. */
  readonly agent?: string;
  /** The answer of some other PreToolUse hook. */
  readonly hook?: Effect;
}

/** A rule in the client's syntax, and where it was written. */
export interface Rule {
  readonly effect: Effect;
  readonly native: string;
  readonly source: Source;
  readonly file?: string;
  readonly line?: number;
  /** The author's `because`. */
  readonly reason?: string;
  /** Which of several settings files holds it: a `!path` rule cancels rules of its own file only. */
  readonly list?: number;
  /** What a single leading slash means, in native spelling, where that is not the project root. */
  readonly base?: string;
}

export interface Decision {
  readonly decision: Effect;
  readonly step: Step;
  readonly reason: string;
  readonly rule?: Rule;
  /** In `auto`: the classifier answers this ask, not a person. */
  readonly classifier?: true;
}

export function isModeName(name: unknown): name is ModeName {
  return name === "manual" || MODES.includes(name as Mode);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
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
