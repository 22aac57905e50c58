/* From a text that the search found to calls that the runtime can judge. */
import type { Call, CallOptions } from "../../runtime/call.js";
import type { Input, Mode } from "../../runtime/core/index.js";
import { WHOLE_TOOLS } from "../../runtime/targets/claude/rows/format.js";
import { documentationSites } from "../../runtime/targets/claude/tools/documentation.js";
import { hostOf } from "../../runtime/targets/url.js";
import type { Expectation } from "../policy/policy.js";
import { type Domain, isPathDomain } from "./domain.js";
import { type DirectoryLayout, pathIn } from "./layout.js";

export interface Example {
  readonly call: Call;
  /** The subagent that makes the call. */
  readonly agent?: string;
  /** The branch, the folder and the other values that it needs. */
  readonly given?: Expectation["given"];
}

/** For each tool that rules match by a text: the domain of that text, and the input field that holds it. */
const TOOLS: ReadonlyMap<string, readonly [Domain, field: string]> = new Map([
  ["Bash", ["Bash", "command"]],
  ["Monitor", ["Bash", "command"]],
  ["PowerShell", ["PowerShell", "command"]],
  ["Read", ["Read", "file_path"]],
  ["Grep", ["Read", "path"]],
  ["Glob", ["Read", "path"]],
  ["Edit", ["Edit", "file_path"]],
  ["Write", ["Edit", "file_path"]],
  ["NotebookEdit", ["Edit", "notebook_path"]],
  ["WebFetch", ["WebFetch", "url"]],
  ["Agent", ["Agent", "subagent_type"]],
  ["Skill", ["Skill", "skill"]],
]);

export function domainOfTool(tool: string): Domain | undefined {
  return TOOLS.get(tool)?.[0];
}

export function textFieldOf(tool: string): string | undefined {
  return TOOLS.get(tool)?.[1];
}

export function toolsOf(domain: Domain): string[] {
  return [...TOOLS.keys()].filter((tool) => domainOfTool(tool) === domain);
}

/** The calls of `tools` that are about this text. There are none for a host that no URL has. */
export function callsAbout(domain: Domain, text: string, layout: DirectoryLayout, tools: readonly string[]): Call[] {
  if (domain === WHOLE_TOOLS) return [{ tool: text, input: {} }];
  const values = domain === "WebFetch" ? urlsOf(text) : [isPathDomain(domain) ? pathIn(layout, text) : text];
  return tools.flatMap((tool) => values.map((value) => ({ tool, input: { [textFieldOf(tool) ?? ""]: value } })));
}

/** The top of the host, and each folder of it that Claude Code trusts. */
function urlsOf(host: string): string[] {
  const sites = [host, ...documentationSites().filter((site) => site.startsWith(`${host}/`))];
  return sites.map((site) => `https://${site}/`).filter((url) => hostOf(url) === host);
}

export function optionsFor({ agent, given }: Example, mode: Mode): CallOptions {
  return { mode, agent, branch: "", env: {}, ...given };
}

export function withInput(call: Call, input: Input): Call {
  return { ...call, input: { ...call.input, ...input } };
}
