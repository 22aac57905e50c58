/* From a text that the search found to calls that the runtime can judge. */
import type { Call, Input } from "../../runtime/call.js";
import type { Condition } from "../../runtime/hook/program.js";
import { WHOLE_TOOLS } from "../../runtime/table/format.js";
import { documentationSites } from "../../runtime/tools/documentation.js";
import { hostOf } from "../../runtime/tools/fetch.js";
import { type Domain, isPathDomain } from "./domain.js";
import { pathIn, type World } from "./world.js";

export interface Example {
  readonly call: Call;
  /** The subagent that makes the call. */
  readonly agent?: string;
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

export function toolsOf(domain: Domain): string[] {
  return [...TOOLS.keys()].filter((tool) => domainOfTool(tool) === domain);
}

/** The calls of `tools` that are about this text. There are none for a host that no URL has. */
export function callsAbout(domain: Domain, text: string, world: World, tools: readonly string[]): Call[] {
  if (domain === WHOLE_TOOLS) return [{ tool: text, input: {} }];
  const values = domain === "WebFetch" ? urlsOf(text) : [isPathDomain(domain) ? pathIn(world, text) : text];
  return tools.flatMap((tool) => values.map((value) => ({ tool, input: { [TOOLS.get(tool)?.[1] ?? ""]: value } })));
}

/** The top of the host, and each folder of it that the client trusts. */
function urlsOf(host: string): string[] {
  const sites = [host, ...documentationSites().filter((site) => site.startsWith(`${host}/`))];
  return sites.map((site) => `https://${site}/`).filter((url) => hostOf(url) === host);
}

/** How many combinations of `when` values are tried on one call. */
const MOST_VARIANTS = 64;

/** The call as it is, and then with the values that the conditions test for. */
export function variantsOf(call: Call, conditions: readonly Condition[]): Example[] {
  const variants: Example[] = [{ call }];
  for (const { input: field, values } of conditions) {
    const value = (values[0] ?? "").replaceAll("*", "x");
    const vary = (it: Example): Example =>
      field === undefined ? { ...it, agent: value } : { ...it, call: withInput(it.call, { [field]: value }) };
    const isOwnField = field !== undefined && Object.hasOwn(call.input ?? {}, field);
    if (!isOwnField && variants.length < MOST_VARIANTS) variants.push(...variants.map(vary));
  }
  return variants;
}

export function withInput(call: Call, input: Input): Call {
  return { ...call, input: { ...call.input, ...input } };
}
