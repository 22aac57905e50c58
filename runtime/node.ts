// The runtime's functions, with Node's host as their default.
import type { Workspace } from "./core/index.js";
import type { Host } from "./disk.js";
import { embed, type EmbeddedEngine, type EmbeddedOptions } from "./embedded.js";
import { createEngineAt, type EngineOptions } from "./engine.js";
import { placesOn, workspaceAt } from "./host.js";
import { nodeHost } from "./node-host.js";
import type { Table } from "./table/format.js";

export { type Host, nodeHost };

/** Throws a `TableError` for a table that is damaged or of another version. */
export function createEngine(table: Table, options: EmbeddedOptions): EmbeddedEngine {
  if (typeof options?.cwd !== "string") throw new TypeError("`createEngine` needs a `cwd`");
  const places = placesOn(nodeHost, options);
  return embed(table, options, (it) => createEngineAt(it, places));
}

/** A session's workspace, with this process's own directory, home, platform and file system wherever none is given. */
export function nodeWorkspace(options: EngineOptions): Workspace {
  return workspaceAt(placesOn(nodeHost, options));
}
