/* The caller's functions. They fail closed: a throw, an abort or an answer of the wrong shape denies. */
import { type Call, type CallOptions, isRecord } from "../call.js";
import { type Effect, EFFECTS, type Input } from "../core/index.js";

/** The circumstances of a call. */
export interface Turn extends Omit<CallOptions, "hook"> {
  readonly signal: AbortSignal;
}

export interface HookResult {
  readonly decision?: Effect;
  readonly reason?: string;
  /** To run in place of the call's input. */
  readonly updatedInput?: Input;
}

export type Eventually<T> = T | Promise<T>;

export type Hook = (call: Call, turn: Turn) => Eventually<HookResult | undefined | void>;

/** Its `ask` hands the call on to a person. */
export type Classifier = (call: Call, turn: Turn) => Eventually<{ decision: Effect; reason?: string }>;

export type PromptResult =
  | { readonly behavior: "allow"; readonly updatedInput?: Input }
  | { readonly behavior: "deny"; readonly message?: string };

/** Shaped as the SDK's `canUseTool`, so that one function can serve both. */
export type Prompt = (
  tool: string,
  input: Record<string, unknown>,
  details: Turn & { readonly decisionReason: string },
) => Eventually<PromptResult>;

export const NOBODY_TO_ASK = "the call needs approval, and there is no `canUseTool` to ask";

/** Rejects as soon as `signal` aborts, whether or not `work` heeds it. */
export async function unlessAborted<T>(signal: AbortSignal, work: () => Eventually<T>): Promise<T> {
  signal.throwIfAborted();
  let abort = (): void => {};
  const aborted = new Promise<never>((_resolve, reject) => (abort = () => reject(signal.reason)));
  signal.addEventListener("abort", abort);
  try {
    return await Promise.race([aborted, (async () => work())()]);
  } finally {
    signal.removeEventListener("abort", abort);
  }
}

export function failure(who: string, error: unknown): string {
  return `${who} failed, so the call is denied: ${error instanceof Error ? error.message : String(error)}`;
}

export function checkHookResult(result: unknown): HookResult {
  if (result === undefined) return {};
  const known = ["decision", "reason", "updatedInput"];
  // An answer in some other shape may well be a denial, so it cannot count as silence.
  if (!isRecord(result) || !Object.keys(result).every((key) => known.includes(key))) {
    throw new TypeError(`its answer must be an object with only ${known.join(", ")}`);
  }
  if (result["decision"] !== undefined) checkEffect(result["decision"]);
  return result;
}

export function checkEffect(decision: unknown): Effect {
  const effect = EFFECTS.find((known) => known === decision);
  if (!effect) throw new TypeError("its `decision` must be allow, ask or deny");
  return effect;
}

export function checkPromptResult<Result extends PromptResult>(result: Result | undefined): Result {
  if (result?.behavior === "allow" || result?.behavior === "deny") return result;
  throw new TypeError("its `behavior` must be allow or deny");
}

export function isStricter(effect: Effect, than: Effect | undefined): boolean {
  return than === undefined || EFFECTS.indexOf(effect) < EFFECTS.indexOf(than);
}
