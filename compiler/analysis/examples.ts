/* From a text that the search found to calls that the runtime can judge. */
import type { Call, CallOptions } from "../../runtime/call.js";
import type { Condition, Input, Mode } from "../../runtime/core/index.js";
import { lineOf } from "../../runtime/targets/actions.js";
import { ADAPTERS } from "../../runtime/targets/adapters.js";
import { WHOLE_TOOLS } from "../../runtime/targets/claude/rows/format.js";
import { documentationSites } from "../../runtime/targets/claude/tools/documentation.js";
import { isTargetName } from "../../runtime/targets/names.js";
import { hostOf } from "../../runtime/targets/url.js";
import { groupBy } from "../collections.js";
import { withValueAt } from "../policy/given.js";
import type { Expectation } from "../policy/policy.js";
import { describePattern } from "./describe.js";
import { Budget, findText } from "./languages/search.js";
import { NORMAL_PATHS, pathLanguages } from "./path-language.js";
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

export function toolsOf(domain: Domain): string[] {
  return [...TOOLS.keys()].filter((tool) => domainOfTool(tool) === domain);
}

/** The calls of `tools` that are about this text. There are none for a host that no URL has. */
export function callsAbout(domain: Domain, text: string, layout: DirectoryLayout, tools: readonly string[]): Call[] {
  if (domain === WHOLE_TOOLS) return [{ tool: text, input: {} }];
  const values = domain === "WebFetch" ? urlsOf(text) : [isPathDomain(domain) ? pathIn(layout, text) : text];
  return tools.flatMap((tool) => values.map((value) => ({ tool, input: { [TOOLS.get(tool)?.[1] ?? ""]: value } })));
}

/** The top of the host, and each folder of it that Claude Code trusts. */
function urlsOf(host: string): string[] {
  const sites = [host, ...documentationSites().filter((site) => site.startsWith(`${host}/`))];
  return sites.map((site) => `https://${site}/`).filter((url) => hostOf(url) === host);
}

/** How many combinations of `when` values are tried on one call, and how many values of one condition. */
const MOST_VARIANTS = 48;
const MOST_VALUES = 6;

/** The call as it is, and then with the values that the conditions test for: the first conditions' in every combination. */
export function variantsOf(call: Call, conditions: readonly Condition[], layout: DirectoryLayout): Example[] {
  const variants: Example[] = [{ call }];
  for (const same of groupBy(conditions, ({ field, name }) => JSON.stringify([field, name])).values()) {
    const values = new Set(same.flatMap((condition) => valuesFor(condition, layout).slice(0, MOST_VALUES)));
    const earlier = variants.length < MOST_VARIANTS ? [...variants] : [{ call }];
    for (const value of values)
      variants.push(...earlier.flatMap((it) => (same[0] && withValue(it, same[0], value)) ?? []));
  }
  return variants;
}

/** A value that each pattern matches, or those on both sides of a number. */
function valuesFor({ field, patterns, literal }: Condition, layout: DirectoryLayout): (string | number | boolean)[] {
  if (field === "target") return ADAPTERS.map(({ name }) => name);
  if (literal !== undefined)
    return typeof literal === "number" ? [literal + 1, literal, literal - 1] : [literal, !literal];
  return patterns.flatMap((pattern) => {
    if (pattern.kind !== "path") return describePattern(pattern).replaceAll("*", "x");
    const [language] = pathLanguages(pattern, "allow", layout);
    const budget = new Budget(10_000);
    const find = () => language && findText({ within: [language, NORMAL_PATHS], outside: [] }, budget);
    const path = budget.attempt(find, undefined);
    return path === undefined ? [] : pathIn(layout, path);
  });
}

/** Undefined where the call cannot be given that value. The mode is chosen apart. */
function withValue(
  example: Example,
  { field, name = [] }: Condition,
  value: string | number | boolean,
): Example | undefined {
  const { call, given } = example;
  const command = lineOf(call);
  const withCommand = (line: string) =>
    command === undefined ? undefined : { ...example, call: withInput(call, { command: line }) };
  switch (field) {
    case "agent":
      return { ...example, agent: String(value) };
    case "target":
      return isTargetName(value) ? { ...example, given: { ...given, target: value } } : undefined;
    case "branch":
    case "cwd":
      return { ...example, given: { ...given, [field]: String(value) } };
    case "env":
    case "context":
      return {
        ...example,
        given: { ...given, [field]: withValueAt(given?.[field], name, field === "env" ? String(value) : value) },
      };
    case "input":
      return name[0] === TOOLS.get(call.tool)?.[1]
        ? undefined
        : { ...example, call: { ...call, input: withValueAt(call.input, name, value) } };
    case "option":
      return withCommand(
        value === true ? `${command} ${name[0]}` : `${command} ${name[0]}${name[0]?.length === 2 ? " " : "="}${value}`,
      );
    case "host":
      return withCommand(`${command?.replaceAll(/ \w+:\/\/\S*/g, "")} https://${value}/`);
    case "path":
      return withCommand(`${command} ${value}/x`);
    default:
      return undefined;
  }
}

export function optionsFor({ agent, given }: Example, mode: Mode): CallOptions {
  return { mode, agent, branch: "", env: {}, ...given };
}

export function withInput(call: Call, input: Input): Call {
  return { ...call, input: { ...call.input, ...input } };
}
