import { closeSync, constants, lstatSync, mkdirSync, openSync, renameSync, writeSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { ModeName, Step } from "../../runtime/call.js";
import type { Effect, Input, Rule, Workspace } from "../../runtime/core/index.js";
import { redactJson } from "../../runtime/redact.js";
import type { HookProgram } from "../../runtime/table/format.js";
import { excludeFromGit } from "./git-exclude.js";
import { withoutContents } from "./input.js";
import type { Provenance } from "./provenance.js";

const LOG_FORMAT = "permc-log";
/** Fields may be added without a new version, since a reader ignores those that it does not know. */
const LOG_VERSION = 1;
const MOST_BYTES = 10 * 2 ** 20;

/** One line of the hook's log. */
interface LogEntry extends Provenance {
  readonly format: typeof LOG_FORMAT;
  readonly version: typeof LOG_VERSION;
  readonly time: string;
  readonly tool: string;
  readonly input: Input;
  readonly cwd: string;
  /** The project's root. */
  readonly root: string;
  readonly mode: ModeName;
  readonly agent?: string | undefined;
  /** The coding agent. */
  readonly target: string;
  readonly tool_use_id?: string | undefined;
  readonly session_id?: string | undefined;
  /** What the policy decides, with the hook's answer heeded. */
  readonly decision: Effect;
  readonly step: Step;
  readonly reason: string;
  readonly rule?: Rule | undefined;
  /** What the hook answered, or would have. Absent if it had nothing to add. */
  readonly hook?: Effect | undefined;
  readonly observe?: true | undefined;
}

/** Where the hook logs; undefined if it does not. A relative path starts at the project root. */
export function logFile(
  { log, observe }: Pick<HookProgram, "log" | "observe">,
  root: string,
  home: string,
): string | undefined {
  if (log !== undefined) return log.startsWith("~/") ? join(home, log.slice(1)) : resolve(root, log);
  const state = process.env["XDG_STATE_HOME"] ?? "";
  return observe && join(isAbsolute(state) ? state : join(home, ".local", "state"), "permc", "hook.jsonl");
}

/**
 * One write in append mode, so the lines of parallel calls do not mix. A repository could aim the path at another file
 * with a symlink, or at a pipe that never drains: neither is opened.
 */
export function appendToLog(
  file: string,
  entry: Omit<LogEntry, "format" | "version" | "time">,
  workspace: Workspace,
): void {
  const rule = entry.decision === "allow" ? undefined : entry.rule;
  const input = withoutContents(entry.tool, entry.input, { workspace, cwd: entry.cwd, runners: [], rule });
  // A reason can quote the part of a command that was left out.
  const reason = input["command"] === entry.input["command"] ? entry.reason : entry.reason.replace(/`.*`/s, "`…`");
  const line = { format: LOG_FORMAT, version: LOG_VERSION, time: new Date().toISOString(), ...entry, input, reason };
  const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK } = constants;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  for (const path of [file, rotatedLog(file)]) excludeFromGit(path);
  rotate(file);
  const descriptor = openSync(file, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0o600);
  try {
    writeSync(descriptor, `${JSON.stringify(redactJson(line))}\n`);
  } finally {
    closeSync(descriptor);
  }
}

/** Where a log's older lines are. */
export function rotatedLog(file: string): string {
  return `${file}.1`;
}

function rotate(file: string): void {
  try {
    if (lstatSync(file).size >= MOST_BYTES) renameSync(file, rotatedLog(file));
  } catch (failure) {
    // There is no log yet, or a parallel call has just moved it.
    if ((failure as NodeJS.ErrnoException).code !== "ENOENT") throw failure;
  }
}
