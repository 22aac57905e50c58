export type { Call, CallOptions, Decision, Effect, Mode, ModeName, Rule, Source, Step } from "./call.js";
export { createEngine, type Engine, type EngineOptions, type Explanation } from "./engine.js";
export type { Part } from "./finding.js";
export type { Host } from "./host.js";
export type { Scope, Table } from "./table/format.js";
export { parseTable, TableError } from "./table/load.js";
export { subagentMode } from "./modes.js";
