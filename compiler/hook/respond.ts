import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import type { Call, CallOptions } from "../../runtime/call.js";
import type { EngineOptions } from "../../runtime/engine.js";
import type { Answer } from "../../runtime/hook/answer.js";
import { asEnforced } from "../../runtime/hook/program.js";
import type { Table } from "../../runtime/table/format.js";
import { appendToLog, logFile } from "./log.js";
import { oneShotEngine } from "./one-shot-matcher.js";
import { isVetoed } from "./other-sources.js";
import type { Request } from "./request.js";

/** What the hook in `directory` prints for a request: nothing, or one JSON object. */
export function respond(table: Table, request: Request, directory: string): string {
  const places = { cwd: projectRoot(table, request, directory), home: homedir() };
  const found = answerOf(table, directory, places, request.call, request.options);
  const answer = request.isUnknownMode && found?.decision === "allow" ? undefined : found;
  try {
    log(table, request, places, answer);
  } catch {
    // A failure to log never changes a decision.
  }
  return answer && !table.hook?.observe ? hookOutput(answer) : "";
}

export function hookOutput({ decision, message }: Answer): string {
  const output = { hookEventName: "PreToolUse", permissionDecision: decision, permissionDecisionReason: message };
  return `${JSON.stringify({ hookSpecificOutput: output })}\n`;
}

/** What the hook in `directory` answers, or under `observe` would. */
export function answerOf(
  table: Table,
  directory: string,
  places: EngineOptions,
  call: Call,
  options: CallOptions,
): Answer | undefined {
  const answer = oneShotEngine(table, places).hookAnswer(call, options);
  return answer?.decision === "allow" && isVetoed(table, directory, places, call, options) ? undefined : answer;
}

function projectRoot({ scope }: Table, { options }: Request, directory: string): string {
  const isInProject = (scope === "project" || scope === "local") && basename(directory) === ".claude";
  return process.env["CLAUDE_PROJECT_DIR"] || (isInProject ? dirname(directory) : (options.cwd ?? process.cwd()));
}

function log(
  table: Table,
  request: Request,
  places: EngineOptions & { home: string },
  answer: Answer | undefined,
): void {
  const file = table.hook && logFile(table.hook, places.cwd, places.home);
  if (!file) return;
  const { call, options } = request;
  const heeded = answer ? asEnforced(table) : { ...table, hook: undefined };
  const { decision, step, reason, rule, mode } = oneShotEngine(heeded, places).explain(call, options);
  const { tool, input = {} } = call;
  const { cwd = places.cwd, agent } = options;
  const ids = { tool_use_id: request.toolUseId, session_id: request.sessionId };
  const outcome = { decision, step, reason, rule, hook: answer?.decision, observe: table.hook?.observe };
  appendToLog(file, { tool, input, cwd, root: places.cwd, mode, agent, ...ids, ...outcome });
}
