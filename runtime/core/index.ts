// The door to the evaluator. Nothing in this folder imports anything from outside it.
export * from "./action.js";
export { heldWrite } from "./approvals.js";
export { matchCommand, showCommand } from "./commands.js";
export { describeValue, isPartOf } from "./conditions.js";
export type { Context, Request, TraceEvent, Verdict } from "./context.js";
export * from "./decide.js";
export { hasExpired } from "./exceptions.js";
export * from "./paths.js";
export * from "./pattern.js";
export * from "./table.js";
export * from "./text.js";
export * from "./workspace.js";
