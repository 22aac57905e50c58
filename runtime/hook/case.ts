import type { Call } from "../call.js";
import type { Context } from "../context.js";
import type { Circumstances, HookRules } from "./rules.js";

/** A call before the hook. */
export interface Case extends Circumstances {
  readonly call: Call;
  /** With no hook's answer in it, and no parts to fill. */
  readonly context: Context;
  readonly rules: HookRules;
}
