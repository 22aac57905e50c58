// Whether a colon can follow the last word of a command. If not, a `:*` there was meant as in a settings file.
import type { Command } from "../../../runtime/shell/command/command.js";
import { findProgram } from "../../../runtime/shell/command/specs.js";
import { commandsIn, namesIn } from "./commands.js";

/** How likely it is that some call has a colon there. `possible` is where either reading makes sense. */
export type ColonUse = "usual" | "possible" | "unlikely";

/** The roles of operands that may hold a colon, as in `host:path`, `main:main` and `ubuntu:24.04`. */
const ROLES_WITH_COLONS = /^(?:url|remote|refspec|revision|image|paths|data|package)$/;

/** Commands whose operands hold colons, though their specs take those for plain text. */
const TEXTS_WITH_COLONS =
  /^(?:chown|rclone|heroku|sfdx|socat|[A-Z][a-z]+-[A-Z]\w+|(?:docker|podman) (?:image )?(?:pull|push|rmi|rm|tag|save|cp|inspect)|kubectl (?:cp|port-forward)) /;

const SCHEME = /^(?:https?|s?ftp|ssh|git|file|s3|gs|postgres(?:ql)?|mysql|redis|mongodb|localhost)$/;

/** Task runners whose tasks hardly ever have a colon in their names. */
const PLAIN_TASKS = /^(?:g?make|just)$/;

/** `line` is the command up to the colon. `tasksOf` gives the tasks that the project defines for a program. */
export function colonUseAfter(line: string, tasksOf: (program: string) => readonly string[]): ColonUse {
  const word = line.slice(line.lastIndexOf(" ") + 1);
  if (!/^[\w./~+-][\w./~+:-]*$/.test(word) || /["']/.test(line) || SCHEME.test(word)) return "usual";
  const commands = commandsIn(`${line}:x`);
  const runner = commands.find(endsInTask);
  const last = runner ?? commands.at(-1);
  const subcommands = namesIn(findProgram(last?.program ?? "")?.spec.subcommands);
  if (subcommands.some((name) => name.startsWith(`${word}:`))) return subcommands.includes(word) ? "possible" : "usual";
  if (runner) {
    // An option may choose another package or another file of tasks.
    const tasks = runner.meanings[0].args.options.length > 0 ? [] : tasksOf(runner.program);
    // `yarn publish` is a subcommand, though `yarn publish:x` would be a script.
    const isOwnName = tasks.includes(word) || !commandsIn(line).some(endsInTask);
    if (tasks.some((name) => name.startsWith(`${word}:`))) return isOwnName ? "possible" : "usual";
    return isOwnName || PLAIN_TASKS.test(runner.program) ? "unlikely" : "possible";
  }
  if (subcommands.includes(word)) return "unlikely";
  if (word.includes(":")) return "usual";
  return subcommands.some((name) => name.includes(":")) || commands.some(endsInAddress) ? "possible" : "unlikely";
}

function lastRole({ meanings: [{ values }], words }: Command): string {
  return values.find(({ word }) => word === words.at(-1))?.role ?? "";
}

function endsInTask(command: Command): boolean {
  return /^(?:task|npm-script)$/.test(lastRole(command));
}

/** Its last word is an address, an image, an option's value or the like. */
function endsInAddress(command: Command): boolean {
  const { program, words, meanings } = command;
  const [{ args, spec }] = meanings;
  const text = [program, ...words.slice(1).map((word) => word.text)].join(" ");
  if (TEXTS_WITH_COLONS.test(text) || args.options.some(({ value }) => value === words.at(-1))) return true;
  return lastRole(command) !== "" && (ROLES_WITH_COLONS.test(lastRole(command)) || Boolean(spec.remotePaths));
}
