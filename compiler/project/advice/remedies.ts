import { quote } from "../../../grammar/index.js";
import type { Call } from "../../../runtime/call.js";
import { hasHole, relativeTo, type RunAction, type Word, type Workspace } from "../../../runtime/core/index.js";
import type { Explanation } from "../../../runtime/engine.js";
import { memoryHost } from "../../../runtime/host.js";
import { redactSecrets } from "../../../runtime/redact.js";
import { shellQuote } from "../../../runtime/shell/context/fields.js";
import { hostOf } from "../../../runtime/targets/url.js";
import { callOf, mainInput } from "../../calls.js";
import { compilePolicy } from "../../compile.js";
import { activityRuleFor, SAFE_ACTIVITIES, safePatternFor, writeActivityRule } from "./commands.js";
import { isSafeToOffer } from "./safe.js";

/**
 * The `allow` statements that together would approve a call for which nothing else stands in the way. They are not all
 * fit to be offered: see `isSafeStatement`. `hookApproves` tells whether the policy approves another call. It is given
 * only if the hook enforces, since only then can a rule have `that`.
 */
export function remediesFor(
  call: Call,
  explanation: Explanation,
  workspace: Workspace,
  cwd: string,
  hookApproves?: (call: Call) => boolean,
): string[] {
  const { decision, step, rule, parts, actions } = explanation;
  if (decision === "allow" || rule || (step !== "callback" && step !== "hook")) return [];
  if (parts.length === 0) {
    const selector = selectorFor(call, (path) => quote(policyPath(workspace.resolve(path, cwd), workspace)));
    return selector ? [`allow ${selector}`] : [];
  }
  const forCommands =
    hookApproves && call.tool === "Bash"
      ? commandsOf(actions)
          .filter((command) => !hookApproves(callOf("bash", command)))
          .map(allowByActivity)
      : parts.flatMap(({ remedy, unmatched }) => (unmatched && !remedy ? allowCommand(unmatched) : []));
  const forFiles = parts.flatMap(({ remedy }) => remedy ?? []);
  // Claude Code names no file on a line that it cannot analyse, but the hook does.
  const forOutside = hookApproves && forFiles.length === 0 ? allowOutsideFiles(actions, workspace, hookApproves) : [];
  return [...new Set([...forCommands, ...forFiles, ...forOutside])];
}

function allowOutsideFiles(actions: Explanation["actions"], workspace: Workspace, approves: (call: Call) => boolean) {
  return actions.flatMap((it) => {
    if (!("path" in it) || !it.certain || it.assumed || it.use === "setting" || hasHole(it.path)) return [];
    const subject = it.kind === "read" ? "read" : "edit";
    if (workspace.isInside(it.path) || approves(callOf(subject, it.path))) return [];
    return `allow ${subject} ${quote(policyPath(it.path, workspace))}`;
  });
}

export function isSafeStatement(statement: string): boolean {
  const { table, policy } = compilePolicy(`enforce hook\n${statement}`, { host: memoryHost() });
  if (!table || !policy) return false;
  const isSafeByActivity = policy.rules.every(({ that }) => that?.every((it) => SAFE_ACTIVITIES.includes(it)));
  return isSafeByActivity || (table.rules.length > 0 && table.rules.every(({ native }) => isSafeToOffer(native)));
}

/** Each command of the line that may need a rule, on its own and with its variables filled in. */
function commandsOf(actions: Explanation["actions"]): string[] {
  const spell = ({ text }: Word) =>
    hasHole(text) ? '"$UNKNOWN"' : /^[\w./:=@,+-]+$/.test(text) ? text : shellQuote(text);
  const runs = actions.filter((it) => it.kind === "run").filter(({ via, needs }) => !via && needs !== "setup");
  const isGlue = (run: RunAction) =>
    run.needs === "nothing" && !actions.some((it) => it.kind === "run" && it.via === run);
  return runs.filter((run) => !isGlue(run)).map(({ words }) => words.map(spell).join(" "));
}

function allowByActivity(command: string): string {
  const rule = activityRuleFor(command);
  return rule ? writeActivityRule(rule) : allowCommand(command);
}

/** With no safe rule, an ellipsis stands for the arguments, so that a report can count like commands together. */
function allowCommand(command: string): string {
  const outline = () => `${/^\S*(?: [a-z][\w:-]*(?= |$))?/.exec(redactSecrets(command))?.[0] ?? ""} …`;
  return `allow bash ${quote(safePatternFor(command) ?? outline())}`;
}

function selectorFor(call: Call, spellPath: (path: string) => string): string | undefined {
  const argument = mainInput(call);
  const [family, server, ...tool] = call.tool.split("__");
  if (family === "mcp" && server && tool.length > 0) return `mcp ${quote(server)} ${quote(tool.join("__"))}`;
  switch (call.tool) {
    case "Bash":
    case "PowerShell":
    case "Monitor":
    case "AskUserQuestion":
    case "ExitPlanMode":
      return undefined;
    case "Read":
    case "Grep":
    case "Glob":
      return argument && `read ${spellPath(argument)}`;
    case "Edit":
    case "Write":
    case "NotebookEdit":
      return argument && `edit ${spellPath(argument)}`;
    case "WebFetch":
      return `fetch ${quote(hostOf(argument ?? "") ?? "")}`;
    case "Skill":
      return argument && `skill ${quote(argument)}`;
    default:
      return `tool ${quote(call.tool)}`;
  }
}

function policyPath(path: string, { root, home }: Workspace): string {
  const [inProject, atHome] = [relativeTo(root, path), relativeTo(home, path)];
  const spelled = inProject === undefined ? (atHome === undefined ? path : `~/${atHome}`) : `./${inProject}`;
  return spelled.replaceAll(/[*?[\]\\]/g, "\\$&");
}
