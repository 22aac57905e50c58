import { homedir } from "node:os";
import { quote } from "../grammar/index.js";
import type { Call } from "../runtime/call.js";
import type { Explanation } from "../runtime/engine.js";
import { nodeHost } from "../runtime/host.js";
import { relativeTo, Workspace } from "../runtime/paths/workspace.js";
import { hostOf } from "../runtime/tools/fetch.js";
import { mainInput } from "./calls.js";

/** The `allow` statements that together would approve a call for which nothing else stands in the way. */
export function remediesFor(
  call: Call,
  { decision, step, rule, parts }: Explanation,
  workspace: Workspace,
  cwd: string,
): string[] {
  if (decision === "allow" || rule || (step !== "callback" && step !== "hook")) return [];
  if (parts.length > 0) return [...new Set(parts.flatMap(({ remedy }) => remedy ?? []))];
  const selector = selectorFor(call, (path) => quote(policyPath(workspace.resolve(path, cwd), workspace)));
  return selector ? [`allow ${selector}`] : [];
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

/** Enough of a session to spell its paths as a policy would. */
export function workspaceAt(root: string): Workspace {
  return new Workspace({ cwd: root, root, home: homedir() }, [], nodeHost);
}
