import { homedir } from "node:os";
import { resolve } from "node:path";
import { quote } from "../../../grammar/index.js";
import type { Call, Rule } from "../../../runtime/call.js";
import type { Explanation } from "../../../runtime/engine.js";
import { relativeTo } from "../../../runtime/paths/workspace.js";
import { hostOf } from "../../../runtime/tools/fetch.js";
import { mainInput } from "../../calls.js";
import { compilePolicy } from "../../compile.js";
import { toPosix } from "../../resolve/locate.js";
import type { Session } from "../session.js";

export interface Advice {
  readonly text: string;
  /** Statements to add to the policy, or without one, rules to add to the settings. */
  readonly additions: readonly string[];
}

/** What to change to get the other answer. */
export function advise(call: Call, explanation: Explanation, session: Session): Advice | undefined {
  const { decision, rule, step } = explanation;
  if (decision === "allow") return undefined;
  if (rule && rule.effect !== "allow") return { text: narrow(rule, session), additions: [] };
  const statements = step === "callback" || step === "hook" ? remedies(call, explanation, session) : [];
  if (statements.length === 0) return undefined;
  if (session.compiled) return { text: "to allow it, add to the policy:", additions: statements };
  const natives = compilePolicy(statements.join("\n")).table?.rules.map(({ native }) => JSON.stringify(native)) ?? [];
  return natives.length > 0 ? { text: "to allow it, add to `permissions.allow`:", additions: natives } : undefined;
}

function narrow({ effect, file }: Rule, { compiled }: Session): string {
  const lead = `no allow rule overrides ${effect === "ask" ? "an ask" : "a deny"} rule`;
  if (!compiled) return `${lead}: narrow or remove that one`;
  if (file?.startsWith("std/"))
    return `${lead}: in place of \`use\`, copy what you need from \`permc std ${file.slice(4, -5)}\``;
  return `${lead}: narrow its pattern, or give it an \`except\``;
}

function remedies(call: Call, { parts }: Explanation, session: Session): string[] {
  if (parts.length > 0) return [...new Set(parts.flatMap(({ remedy }) => remedy ?? []))];
  const selector = selectorFor(call, session);
  return selector === undefined ? [] : [`allow ${selector}`];
}

function selectorFor(call: Call, session: Session): string | undefined {
  const argument = mainInput(call);
  const [family, server, ...tool] = call.tool.split("__");
  if (family === "mcp" && server && tool.length > 0) return `mcp ${quote(server)} ${quote(tool.join("__"))}`;
  switch (call.tool) {
    case "Bash":
    case "PowerShell":
    case "AskUserQuestion":
      return undefined;
    case "Read":
    case "Grep":
    case "Glob":
      return argument && `read ${quote(policyPath(argument, session))}`;
    case "Edit":
    case "Write":
    case "NotebookEdit":
      return argument && `edit ${quote(policyPath(argument, session))}`;
    case "WebFetch":
      return `fetch ${quote(hostOf(argument ?? "") ?? "")}`;
    case "Skill":
      return argument && `skill ${quote(argument)}`;
    default:
      return `tool ${quote(call.tool)}`;
  }
}

function policyPath(written: string, { options, compiled }: Session): string {
  const path = toPosix(resolve(options.cwd, written.replace(/^~(?=\/|$)/, homedir())));
  const inProject = relativeTo(toPosix(compiled?.root ?? options.cwd), path);
  const atHome = relativeTo(toPosix(homedir()), path);
  const spelled = inProject === undefined ? (atHome === undefined ? path : `~/${atHome}`) : `./${inProject}`;
  return spelled.replaceAll(/[*?[\]\\]/g, "\\$&");
}
