/* Calls with all the fields that Claude Code requires. `extra` may name an `agent`, or `approve` the prompt. */
import { posix } from "node:path";
import { world } from "../conformance/world.js";

export const absolute = (path) => posix.resolve(world.cwd, path.replace(/^~(?=\/)/, world.home));

export const bash = (command, extra) => ({ tool: "Bash", input: { command }, ...extra });
export const read = (path, extra) => ({ tool: "Read", input: { file_path: absolute(path) }, ...extra });
export const write = (path, extra) => ({ tool: "Write", input: { file_path: absolute(path), content: "" }, ...extra });
export const webFetch = (url, extra) => ({ tool: "WebFetch", input: { url, prompt: "Summarise." }, ...extra });
export const mcp = (server, tool, extra) => ({ tool: `mcp__${server}__${tool}`, input: {}, ...extra });
export const skill = (name) => ({ tool: "Skill", input: { skill: name } });

export function subagent(type, input) {
  const task = { description: "Idle", prompt: "Do nothing.", run_in_background: false };
  return { tool: "Agent", input: { ...task, subagent_type: type, ...input } };
}

/** A call as a policy's test has it, with only the field that matters, made into one that Claude Code accepts. */
export function completed(call) {
  const { tool, input } = call;
  if (tool === "Read") return read(input.file_path);
  if (tool === "Edit") return write(input.file_path);
  if (tool === "WebFetch") return webFetch(input.url);
  return tool === "Agent" ? subagent(input.subagent_type, input) : call;
}
