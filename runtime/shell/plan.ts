import type { Matcher } from "../matcher.js";
import { readsOnly } from "./allowance.js";
import { combinationConcern } from "./repository.js";
import type { Command } from "./syntax/line.js";
import type { Trial } from "./trial.js";
import { isSafeAssignment } from "./variables.js";

/** A variable, or another user's home. */
const EXPANDS = /\$HOME|\s~[^\s/]/;

/** In plan mode, a hook's allow lifts only a line that changes nothing, wherever it reads. */
export function isHeldByPlan({ line, directory, context }: Trial): boolean {
  if (context.mode !== "plan" || context.hook !== "allow" || context.rules.tool("allow", "Bash")) return false;
  if (line.obstacle || line.doubt || EXPANDS.test(line.text)) return true;
  if (directory.targets.length < 2 && combinationConcern(line, directory, context)) return true;
  return !line.commands.every((command) => changesNothing(command, context.rules));
}

function changesNothing(command: Command, rules: Matcher): boolean {
  const { args, assignments, redirects } = command;
  if (redirects.some(({ writes, target }) => writes && target.text !== "/dev/null")) return false;
  return assignments.every(isSafeAssignment) && (readsOnly(command, rules) || /^\[\[?$/.test(args[0]?.text ?? ""));
}
