import type { Effect, Mode, Workspace } from "../../core/index.js";
import type { Part } from "./finding.js";
import type { Matcher } from "./matcher.js";
import type { Settings } from "./settings.js";

/** All that a decision depends on, besides the call. */
export interface Context {
  readonly rules: Matcher;
  readonly settings: Settings;
  readonly workspace: Workspace;
  /** After aliases and disabled modes are resolved. */
  readonly mode: Mode;
  /** What relative paths are relative to: absolute and normalised. */
  readonly cwd: string;
  readonly agent: string | undefined;
  /** The strictest answer of the PreToolUse hooks. */
  readonly hook: Effect | undefined;
  /** Present only when the decision is being explained: shell checks add one entry a command. */
  readonly parts: Part[] | undefined;
}
