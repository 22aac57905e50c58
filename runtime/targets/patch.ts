// The patches of the `apply_patch` tool, which several agents give to OpenAI's models.
import type { Call } from "../call.js";

const HEADER = /^[\s\x85]*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/s;

/**
 * One call for each file that a patch adds, changes, removes or moves to. Agents differ in how much space they allow
 * around a header, so whatever any of them could take for one counts.
 */
export function callsOfPatch(patch: unknown): Call[] {
  const lines = typeof patch === "string" ? patch.split("\n") : [];
  return lines.flatMap((line) => {
    const [, operation, rest = ""] = HEADER.exec(line) ?? [];
    const path = rest.replaceAll("\x85", " ").trim();
    // In a patch, `~` is the name of a folder.
    const input = { file_path: path.startsWith("~") ? `./${path}` : path };
    return path === "" ? [] : { tool: operation === "Add File" ? "Write" : "Edit", input };
  });
}
