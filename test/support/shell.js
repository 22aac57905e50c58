import { hasHole } from "../../runtime/core/index.js";
import { nodeWorkspace } from "../../runtime/node.js";
import { analyzeShell } from "../../runtime/shell/analyze.js";
import { virtualDisk } from "../conformance/virtual-disk.js";

const DIRECTORIES = { cwd: "/home/dev/app", root: "/home/dev/app", home: "/home/dev", platform: "linux" };

/** Gives a function that analyses lines in the file system of the recordings plus `files`. */
export function analyzerInWorld(files = {}) {
  const { host } = virtualDisk({ files: { "package.json": "{}", ...files } });
  const workspace = nodeWorkspace({ ...DIRECTORIES, host });
  return (line) => analyzeShell(line, { workspace, cwd: workspace.cwd, runners: [] });
}

/** All that a line does, in the words of a spec's examples. */
export function factsOf({ actions, mustAsk, cannotApprove }) {
  const commands = actions.filter(({ kind }) => kind === "run");
  const does = new Set(commands.flatMap((command) => (command.via ? [] : command.does)));
  if (does.size > 1) does.delete("reads");
  const isOpen = commands.some((command) => !command.via && !command.described);
  const facts = actions.flatMap((action) => {
    if (action.kind === "run") {
      const isScript = action.startedBy === "script" || action.words[0].isScript;
      return action.via && !isScript ? `run ${action.program}` : [];
    }
    if (action.kind === "network") return hasHole(action.host) ? [] : `host ${action.host}`;
    const isNamed = action.certain && !action.assumed && action.use !== "list" && action.use !== "setting";
    return isNamed ? `${action.kind} ${action.path.replace(/^\/home\/dev\/app(?:\/|$)/, "") || "."}` : [];
  });
  const unknown = isOpen || mustAsk.length + cannotApprove.length > 0 ? ["unknown"] : [];
  return [...new Set([...does, ...facts, ...unknown])].sort((a, b) => (a < b ? -1 : 1));
}
