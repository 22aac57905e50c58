// How targets name tools and files, where that differs from a policy.
import type { Call } from "../call.js";

/** Reads a list such as `bash:Bash view:Read`, of a target's names with a policy's. */
export function toolNames(pairs: string): ReadonlyMap<string, string> {
  return new Map(pairs.split(/\s+/).map((pair) => pair.split(":") as [string, string]));
}

/** A leading `~` is home to some tools and the name of a folder to others, so both are decided. */
export function placesOf(path: unknown): string[] {
  return typeof path !== "string" ? [] : path.startsWith("~") ? [path, `./${path}`] : [path];
}

/**
 * For an MCP tool whose name is its server's and its own, joined by a character that both may hold.
 * One call for each way to split the name, so that a rule for the server `db` cannot approve a tool of `db-admin`.
 * Where some splits name one of the call's `servers`, only those count. None if the name cannot be split.
 */
export function callsOfJoinedName({ tool, input = {}, servers = [] }: Call, separator: string): Call[] {
  const parts = tool.startsWith("mcp__") ? [] : tool.split(separator);
  const starts = parts.slice(1).map((_, at) => parts.slice(0, at + 1).join(separator));
  const known = starts.filter((it) => servers.includes(it));
  return (known.length > 0 ? known : starts).map((server) => ({
    tool: `mcp__${server}__${tool.slice(server.length + 1)}`,
    input,
  }));
}
