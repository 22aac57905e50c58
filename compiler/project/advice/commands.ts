// Which rules for a command are known to be safe. The command specs say what it does, and what more arguments could make it do.
import { quote } from "../../../grammar/index.js";
import { ACTIVITIES, type Action, type Activity, relativeTo } from "../../../runtime/core/index.js";
import { hasHarmlessOptions, hasSyntax } from "../../../runtime/shell/command/arguments.js";
import type { Command } from "../../../runtime/shell/command/command.js";
import { roleOf } from "../../../runtime/shell/command/specs.js";
import type { Change, OptionSpec, Role } from "../../../std/commands/spec.js";
import { analyzeExample, commandsIn, PLACES } from "../../checks/specs/commands.js";
import { listOf } from "../../text.js";

/** Everyday development. permc never advises allowing more. */
export const SAFE_ACTIVITIES: readonly Activity[] = ["reads", "queries", "builds", "edits"];

/** An option with no value, or a lowercase path below the current folder. Any other word could be a secret. */
const PLAIN_ARGUMENT =
  /^(?:-[a-zA-Z]{1,2}|-\d+|--(?:[a-z][a-zA-Z-]*)?|\.|\.\/\.\.\.|(?:\.\/)?(?:[a-z_][a-z_.-]*\/)+[a-z_]*)$/;
const PLAIN_NAME = /^[a-z][a-z:_-]*$/;

/** What any number of further arguments may be, and leave a command as harmless as it was. */
const INERT: readonly Role[] = [
  "text",
  "pattern",
  "list",
  "read",
  "use",
  "revision",
  "include",
  "exclude",
  "exclude-folder",
];
/** What the options of a build may also name. None is a command, code or a file to delete. */
const OF_A_BUILD: readonly Role[] = ["print", "jq", "write", "load", "cwd", "url"];
/** Each further word of these kinds picks something else to run. */
const CHOOSING: readonly Role[] = ["task", "npm-script", "script", "package", "command", "joined", "image", "shell"];

/** The one command of a line, if all that it does is known and safe, and it stays among the project's visible files. */
function safeCommand(line: string): Command | undefined {
  const analysis = analyzeExample(line);
  const [command, ...others] = commandsIn(analysis);
  const isUnderstood = analysis.mustAsk.length + analysis.cannotApprove.length === 0;
  return isUnderstood && others.every(({ via }) => via) && analysis.actions.every(isSafeAction) ? command : undefined;
}

function isSafeAction(action: Action): boolean {
  if (action.kind === "run") {
    // What a project's script starts is the project's business, and counts towards the command that runs the script.
    if (action.startedBy === "script") return true;
    const does = [...action.does, ...action.mayDo];
    const staysInside = !action.cwd.split("/").includes("..");
    return action.described && !action.cannotApprove && staysInside && does.every((it) => SAFE_ACTIVITIES.includes(it));
  }
  const path = "path" in action ? relativeTo(PLACES.cwd, action.path) : undefined;
  return path !== undefined && !/(?:^|\/)\.[^./]/.test(path);
}

/** Whether a rule for just this command is safe, and shows nothing that could be a secret. */
export function isSafeAsWritten(line: string): boolean {
  const command = /^[\w ./:-]+$/.test(line) ? safeCommand(line) : undefined;
  // An edit of one named file or branch is not needed twice.
  if (!command || (command.does.includes("edits") && command.operands.length > 0)) return false;
  const words = line.split(" ");
  const names = commandsIn(line).flatMap((it) => [it.program, ...it.subcommands, relativeTo(PLACES.cwd, it.cwd)]);
  const isName = (word: string, at: number) => PLAIN_NAME.test(word) && !words[at - 1]?.startsWith("-");
  return words.every((word, at) => at === 0 || PLAIN_ARGUMENT.test(word) || names.includes(word) || isName(word, at));
}

/** Whether a rule for this command with any arguments is safe. */
export function isSafePrefix(prefix: string): boolean {
  const command = isSafeAsWritten(prefix) ? commandsIn(prefix).findLast((it) => it.startedBy !== "script") : undefined;
  if (!command) return false;
  const further = furtherActivities(command);
  const [{ spec, values }] = command.meanings;
  const given = values.filter(({ role }) => role !== "task").map(({ role }) => role);
  const operands = (spec.operands ?? []).map(roleOf).filter((it) => !CHOOSING.includes(it) || !given.includes(it));
  if (spec.does === undefined || ((spec.subcommands ?? spec.verbs) && !given.includes("npm-script"))) return false;
  const optionRoles = changesOf(command).flatMap(({ value = [], roles = {}, optionRoles = {} }) =>
    [value, Object.values(roles), Object.values(optionRoles)].flat(),
  );
  // A build runs the project's code, which can already read, write and fetch. So only what the specs know to be worse counts.
  if (command.does.includes("builds"))
    return (
      further.every((it) => SAFE_ACTIVITIES.includes(it) || it === "fetches") &&
      !operands.some((role) => CHOOSING.includes(role) || role === "delete") &&
      optionRoles.every((role) => INERT.includes(role) || OF_A_BUILD.includes(role))
    );
  return (
    knowsEveryUse(command) &&
    further.every((it) => SAFE_ACTIVITIES.includes(it)) &&
    operands.every((role) => INERT.includes(role)) &&
    optionRoles.every((role) => INERT.includes(role) || role === "print" || role === "jq")
  );
}

/**
 * Whether no further argument could make the command do something that its spec has no activity for, as in `date -s`
 * and `dmesg --clear`. After a subcommand, an operand only picks what to act on, and so does a file that lists operands.
 */
function knowsEveryUse(command: Command): boolean {
  const [{ args }] = command.meanings;
  const onlyPicks = ({ names, value }: Further) =>
    names
      ? names.every((name) => /-from(?:-file)?$/.test(name)) && value !== undefined
      : command.subcommands.length > 0;
  const listsOptions = hasHarmlessOptions(args) || hasSyntax(args, "none");
  return listsOptions && changesOf(command).every((it) => !it.unknown || onlyPicks(it));
}

/** What the command could also do, given more arguments. */
export function furtherActivities(command: Command): Activity[] {
  const all = changesOf(command).flatMap(({ does = [], adds = [] }) => [...does, ...adds]);
  return ACTIVITIES.filter((it) => all.includes(it) && it !== "reads" && !command.does.includes(it));
}

/** An option, or a case, which has no `names`. */
type Further = Change & Partial<Pick<OptionSpec, "names" | "value">>;

/** The options and cases that can still apply after its subcommand. */
function changesOf({ meanings: [{ args }] }: Command): Further[] {
  const open = args.specs.filter((spec) => spec === args.specs.at(-1) || !spec.syntax?.includes("before"));
  return open.flatMap(({ options = [], cases = [] }) => [
    ...options,
    ...cases.map((it) => ({ ...it, value: undefined })),
  ]);
}

/** The pattern of a safe rule that covers this simple command, if there is one: the shortest that takes any arguments. */
export function safePatternFor(command: string): string | undefined {
  const words = command.split(" ");
  const end = words.findIndex((_, at) => at < 4 && isSafePrefix(words.slice(0, at + 1).join(" ")));
  if (end >= 0) return `${words.slice(0, end + 1).join(" ")} *`;
  return isSafeAsWritten(command) ? command : undefined;
}

/** A rule for a program, as long as it does no more than this. It needs the hook. */
export interface ActivityRule {
  readonly pattern: string;
  readonly that: readonly Activity[];
}

/** The safe `that` rule that covers this command, if there is one. */
export function activityRuleFor(line: string): ActivityRule | undefined {
  const command = safeCommand(line) && commandsIn(line).find(({ needs }) => needs !== "wrapper" && needs !== "nothing");
  const program = command?.plainForms.at(-1)?.split(" ")[0];
  if (!command || !program || !/^[\w./-]+$/.test(program)) return undefined;
  const does = [...command.does, ...command.mayDo].filter((it) => it !== "edits" || !command.editsByRedirect);
  return { pattern: `${program} *`, that: does.length > 0 ? does : ["reads"] };
}

/** The safe `that` rule for a command with any arguments. It keeps the everyday uses where `isSafePrefix` fails. */
export function activityRuleForPrefix(prefix: string): ActivityRule | undefined {
  const rule = isSafeAsWritten(prefix) ? activityRuleFor(prefix) : undefined;
  const all = [...(rule?.that ?? []), ...commandsIn(prefix).flatMap(furtherActivities)];
  const that = SAFE_ACTIVITIES.filter((it) => it !== "reads" && all.includes(it));
  return rule && { pattern: `${prefix} *`, that: that.length > 0 ? that : ["reads"] };
}

export function writeActivityRule({ pattern, that }: ActivityRule): string {
  return `allow bash ${quote(pattern)} that ${listOf(that)}`;
}
