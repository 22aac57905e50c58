/* Turns a suite's calls into what the stub model says, and into the tools and subagents that Claude Code must offer. */
import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";

export const MAIN_PROMPT = "Work through the main script.";

/** Claude Code offers Glob and Grep only when tools are named, which in turn denies all the others. */
const SEARCH_TOOLS = ["Glob", "Grep"];
const CORE_TOOLS = "Agent AskUserQuestion Bash Edit NotebookEdit Read WebFetch WebSearch Write".split(" ");

export const idOf = (index) => `toolu_${String(index).padStart(4, "0")}`;

const agentsOf = (calls) => [...new Set(calls.flatMap(({ agent }) => agent ?? []))];

/** The main thread makes its own calls, and then starts each subagent that has some. */
export function scriptsFor(calls) {
  const block = (index, name, input) => ({ type: "tool_use", id: idOf(index), name, input });
  const blocksOf = (agent) =>
    calls.flatMap((call, at) => (call.agent === agent ? block(at, call.tool, call.input) : []));
  const tasks = agentsOf(calls).map((agent) => ({
    description: `Run ${agent}`,
    prompt: `Work through the script of ${agent}.`,
    subagent_type: agent,
    run_in_background: false,
  }));
  return new Map([
    [MAIN_PROMPT, [...blocksOf(undefined), ...tasks.map((task, at) => block(calls.length + at, "Agent", task))]],
    ...tasks.map((task) => [task.prompt, blocksOf(task.subagent_type)]),
  ]);
}

export function toolOptionsFor(calls) {
  const searches = calls.some((call) => SEARCH_TOOLS.includes(call.tool));
  const agents = agentsOf(calls).map((name) => [name, { description: name, prompt: `You are ${name}.` }]);
  return {
    mcpServers: serversFor(calls),
    ...(agents.length > 0 && { agents: Object.fromEntries(agents) }),
    ...(searches && { tools: [...CORE_TOOLS, ...SEARCH_TOOLS] }),
  };
}

function serversFor(calls) {
  const distinct = new Map(calls.map((call) => [call.tool, call]));
  const servers = new Map();
  for (const { tool: fullName, requiresUserInteraction } of distinct.values()) {
    const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(fullName) ?? [];
    if (server) servers.set(server, [...(servers.get(server) ?? []), idleTool(name, requiresUserInteraction)]);
  }
  return Object.fromEntries([...servers].map(([name, tools]) => [name, createSdkMcpServer({ name, tools })]));
}

function idleTool(name, needsPerson) {
  const definition = tool(name, "Does nothing.", {}, async () => ({ content: [{ type: "text", text: "Done." }] }));
  return needsPerson ? { ...definition, _meta: { "anthropic/requiresUserInteraction": true } } : definition;
}
