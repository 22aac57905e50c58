import { runInThisContext } from "node:vm";

/** Some agents run a call when its hook times out, so the hook gives up first. The shortest timeout is 30 seconds. */
export const DEADLINE_MS = 20_000;

/** Runs `work`, and throws if it takes longer. A timer would not do, since a decision never yields. */
export function withDeadline<T>(milliseconds: number, work: () => T): T {
  // A new context would take the function without a global, and add half a millisecond to every call.
  Object.assign(globalThis, { permcWork: work });
  return runInThisContext("permcWork()", { timeout: milliseconds }) as T;
}
