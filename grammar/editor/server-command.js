import { existsSync } from "node:fs";
import { join } from "node:path";

/** How to start `permc lsp`. A workspace's own copy comes before the one on PATH, so the editor agrees with its CI. */
export function serverCommand(configured, folders) {
  const local = folders.map((folder) => join(folder, "node_modules/permc/dist/permc.cjs")).find(existsSync);
  const program = configured || local;
  // npm installs a global program on Windows as a batch file, which only a shell can start.
  if (!program) return { command: "permc", args: ["lsp"], options: { shell: process.platform === "win32" } };
  return /\.[cm]?js$/.test(program) ? { command: "node", args: [program, "lsp"] } : { command: program, args: ["lsp"] };
}
