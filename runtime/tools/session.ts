import { type Input, isRecord } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { assessBash } from "../shell/bash.js";
import { assessSocket } from "./fetch.js";
import { stringField } from "./input.js";

/** A monitor's command is judged as Bash's is, but a bare `Bash` allow does not approve it. */
export function assessMonitor(input: Input, context: Context): Finding {
  const { ws: socket } = input;
  const finding =
    isRecord(socket) && !("command" in input) ? assessSocket(socket, context) : assessBash(input, context);
  const asked = finding.kind === "denied" ? undefined : context.rules.tool("ask", "Bash");
  return asked ? ruleFinding(asked) : finding;
}

/** For `EnterWorktree` and `ExitWorktree`, which move the working directory. */
export function assessWorktree(input: Input, { settings, workspace, cwd }: Context): Finding {
  if (settings.permissions.blockWritesOutsideWorkingDirectories) {
    return { kind: "denied", reason: "blocking writes outside the working directories takes this tool away" };
  }
  const path = stringField(input, "path");
  const spellings = path === undefined ? [] : workspace.spellings(workspace.resolve(path, cwd));
  return spellings.every((spelling) => workspace.relative(`${workspace.root}/.claude/worktrees`, spelling))
    ? { kind: "built-in", reason: "the client's own worktrees need no rule" }
    : { kind: "protected", reason: `\`${path}\` is not one of the client's own worktrees` };
}
