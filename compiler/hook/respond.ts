// What the hook prints for one request, and what it logs.
import type { Call, Decision } from "../../runtime/call.js";
import type { Effect, Input, Mode } from "../../runtime/core/index.js";
import { type SystemHost, workspaceAt } from "../../runtime/host.js";
import { type Table, targetsOf } from "../../runtime/table/format.js";
import type { Adapter, HookRequest, HookSite } from "../../runtime/targets/adapter.js";
import type { Answer } from "../../runtime/targets/answer.js";
import { withoutApproval } from "../../runtime/targets/claude/hook.js";
import { effectiveMode } from "../../runtime/targets/claude/modes.js";
import { judgeCall, modeFor, rulesFor, strictestOf } from "../../runtime/targets/judge.js";
import { sessionAt } from "../../runtime/targets/session.js";
import { appendToLog, logFile } from "../log/log.js";
import { provenanceOf } from "../log/provenance.js";
import { anchorings, consultHook, projectOf } from "../targets/claude/hook/answer.js";
import { readClaudeRequest } from "./request.js";

/** A generated hook, as it runs. */
export interface Hook {
  readonly table: Table;
  /** The folder that holds the file. */
  readonly directory: string;
  readonly host: SystemHost;
  readonly link?: HookSite["link"];
}

export function respondToClaude({ table, directory, host }: Hook, payload: Input): string {
  const request = readClaudeRequest(payload);
  const start = host.env["CLAUDE_PROJECT_DIR"] || projectOf(table, directory) || request.options.cwd || host.cwd();
  const site = { directory, start, host };
  const { answer: found, otherwise } = consultHook(table, site, request);
  // A caller that takes no approval takes no changed line either.
  const refused = found?.updatedInput && { ...found, decision: "deny" as const, updatedInput: undefined };
  const answer = request.mayApprove ? found : (refused ?? withoutApproval(found));
  const mode = effectiveMode(request.options.mode, table.settings);
  const outcome = answer ? { ...answer, step: "hook" as const, hook: answer.decision } : otherwise;
  log(table, site, request, { ...outcome, mode });
  return answer && !table.hook?.observe ? claudeOutput(answer) : "";
}

function claudeOutput({ decision, message, updatedInput }: Answer): string {
  const output = {
    hookEventName: "PreToolUse",
    permissionDecision: decision,
    permissionDecisionReason: message,
    updatedInput,
  };
  return `${JSON.stringify({ hookSpecificOutput: output })}\n`;
}

/** `isBorrowed` if the call came through the registration in Claude Code's settings. */
export function respond(
  { table, directory, host, link }: Hook,
  adapter: Adapter,
  payload: Input,
  isBorrowed: boolean,
): string {
  const start = projectOf(table, directory) ?? (host.env[adapter.projectVariable ?? ""] || host.cwd());
  const site = { directory, start, host, link, isBorrowed };
  const request = adapter.read(payload, site);
  if (!request || !table.hook) return "";
  const isTarget = targetsOf(table).includes(adapter.name);
  if (isBorrowed && isTarget && hasOwnRegistration(adapter, table, site))
    return adapter.write(undefined, request, site);

  const { call, options } = request;
  const mode = modeFor(undefined, table.settings.permissions.defaultMode);
  const rules = rulesFor(adapter, table.hook.rules);
  const [current, ...others] = anchorings(table, site, options.cwd);
  const reported = options.mode && modeFor(options.mode, mode);
  const judge = (places: typeof current) =>
    judgeCall(adapter, rules, call, { ...sessionAt(table, places, options, mode), reported });
  // The deny and ask rules hold wherever the policy may be anchored, and the allow rules only where the session is.
  const stops = others.map(judge).filter(({ answer }) => answer.decision !== "allow" && !answer.uncovered);
  const { answer, step, call: deciding, actions } = strictestOf([judge(current), ...stops]);
  // A policy that is not built for this target stops what its rules stop, and leaves the rest to the target.
  const hasSay = isTarget || (answer.decision !== "allow" && !answer.uncovered);
  // It approves nothing, but a search still has to leave guarded files out.
  const change = answer.updatedInput && { ...answer, decision: "allow" as const, uncovered: true as const };
  const hook = hasSay && (!answer.uncovered || answer.decision === "deny") ? answer.decision : undefined;
  if (!request.isRepeat && (!request.comesAgain || (hook === "deny" && !table.hook.observe)))
    log(table, site, request, {
      ...answer,
      step,
      mode: reported ?? mode,
      hook,
      target: adapter.name,
      call: deciding,
    });
  return adapter.write(table.hook.observe ? undefined : hasSay ? answer : change, request, site, actions);
}

function hasOwnRegistration({ name, borrowed }: Adapter, { scope }: Table, site: HookSite): boolean {
  const file = borrowed?.ownRegistration(scope === "user" ? "user" : "project", site);
  if (file === undefined || !site.host.exists(file)) return false;
  try {
    // A target skips a file that does not parse.
    const text = JSON.stringify(JSON.parse(site.host.readFile(file)));
    return new RegExp(`policy\\.hook\\.cjs\\W+--target\\W+${name}`).test(text);
  } catch {
    return false;
  }
}

interface Outcome extends Decision {
  readonly mode: Mode;
  readonly hook?: Effect | undefined;
  readonly target?: string;
  /** In a policy's terms, where the request's is not. */
  readonly call?: Call;
}

function log(table: Table, site: HookSite, request: HookRequest, outcome: Outcome): void {
  try {
    const file = table.hook && logFile(table.hook, projectOf(table, site.directory) ?? site.start, site.host.home());
    if (!file) return;
    const [places] = anchorings(table, site, request.options.cwd);
    const root = places.cwd;
    const { decision, step, reason, rule, mode, hook, target = "claude", call = request.call } = outcome;
    const { cwd = root, agent } = request.options;
    const workspace = workspaceAt(places);
    const origin = { target, ...provenanceOf(table, cwd, workspace) };
    const ids = { tool_use_id: request.toolUseId, session_id: request.sessionId };
    const found = { decision, step, reason, rule, hook, observe: table.hook?.observe };
    const entry = { tool: call.tool, input: call.input ?? {}, cwd, root, mode, agent, ...origin, ...ids, ...found };
    appendToLog(file, entry, workspace);
  } catch {
    // A failure to log never changes a decision.
  }
}
