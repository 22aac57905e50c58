/* What the specs say of all the commands that start with the same words, whatever follows those. */
import { type Activity, type Analysis, hasHole, OTHER } from "../../../runtime/core/index.js";
import { analyzeShell } from "../../../runtime/shell/analyze.js";
import { type Arguments, readArguments, slotsOf } from "../../../runtime/shell/command/arguments.js";
import { Command } from "../../../runtime/shell/command/command.js";
import { CHANGING, interpret } from "../../../runtime/shell/command/meaning.js";
import { findProgram, roleOf, takesRest } from "../../../runtime/shell/command/specs.js";
import { builtinFor } from "../../../runtime/shell/line/builtins.js";
import type { Case, Change, Role } from "../../../std/commands/spec.js";
import { type Language, mentionsOf, remainder, stepAll } from "../languages/language.js";
import { DISKS, type DirectoryLayout, type ImaginedDisk, workspaceIn } from "../layout.js";

export interface CommandStart {
  /** The plain words that every command starts with, as one text. */
  readonly text: string;
  /** Nothing follows them. */
  readonly isWhole: boolean;
  /** Those words, read as a command. Undefined if they name no program. */
  readonly command: Command | undefined;
  /** The command that it runs, if the words name one and all further words go to it. */
  readonly inner: Command | undefined;
  /** The words make it run some other command. */
  readonly runsOthers: boolean;
  /** One of these is true of each command, on any disk and however its options are read. */
  readonly cases: readonly Facts[];
}

interface Facts {
  /** It does at least this. */
  readonly does: readonly Activity[];
  /** No spec accounts for every word. */
  readonly isUndescribed: boolean;
}

const NO_FACTS: Facts = { does: [], isUndescribed: false };
const PLAIN_WORD = /^[\w@%+=:,./~^-]+$/;

/** `foldersFor` gives the folders that a command may run in. */
export function startOf(
  language: Language,
  layout: DirectoryLayout,
  foldersFor: (command: string) => readonly string[] = () => ["."],
): CommandStart {
  const { text, isWhole } = knownWords(language);
  const readings = foldersFor(text).flatMap((cwd) => DISKS.map((disk) => readCommands(text, layout, disk, cwd)));
  const cases = readings.flatMap((commands) => {
    const command = commands.find(({ via }) => !via);
    return !command ? NO_FACTS : isWhole ? factsOfWhole(command) : factsOf(command, commands);
  });
  const [commands = []] = readings;
  const command = commands.find(({ via }) => !via);
  const distinct = new Map(cases.map((it) => [JSON.stringify(it), it]));
  const runsOthers = readings.some((it) => it.length > 1);
  return {
    text,
    isWhole,
    command,
    inner: command && innerOf(command, commands),
    runsOthers,
    cases: [...distinct.values()],
  };
}

export function analyzeIn(line: string, layout: DirectoryLayout, disk: ImaginedDisk = "bare", cwd = "."): Analysis {
  const workspace = workspaceIn(layout, disk);
  return analyzeShell(line, { workspace, cwd: workspace.resolve(cwd, layout.root), runners: [] });
}

/** Every command that a line runs. */
export function readCommands(line: string, layout: DirectoryLayout, disk?: ImaginedDisk, cwd?: string): Command[] {
  return analyzeIn(line, layout, disk, cwd).actions.filter((it) => it instanceof Command);
}

function knownWords(language: Language): Pick<CommandStart, "text" | "isWhole"> {
  const { prefix } = language.outline();
  const rest = remainder(language, prefix);
  const next = [...mentionsOf(rest).split(""), OTHER, " "].filter((it) => stepAll(rest, it).length > 0);
  const all = prefix.split(" ");
  const complete = next.every((it) => it === " ") ? all : all.slice(0, -1);
  const end = complete.findIndex((word) => !PLAIN_WORD.test(word));
  const words = end < 0 ? complete : complete.slice(0, end);
  return { text: words.join(" "), isWhole: next.length === 0 && words.length === all.length };
}

function factsOfWhole({ does, described }: Command): Facts {
  return { does, isUndescribed: !described };
}

/** A command also does what the command that it runs does. */
function factsOf(command: Command, commands: readonly Command[]): Facts[] {
  const own = ownFacts(command);
  const inner = innerOf(command, commands);
  if (!inner) return own;
  // What another machine edits or installs counts as `sends`.
  const isRemote = command.meanings[0].args.specs.some(({ elsewhere }) => elsewhere);
  return factsOf(inner, commands).flatMap(({ does, isUndescribed }) =>
    own.map((outer) => ({
      does: [...outer.does, ...does.filter((it) => !isRemote || (it !== "edits" && it !== "installs"))],
      isUndescribed: outer.isUndescribed || isUndescribed,
    })),
  );
}

function innerOf(command: Command, commands: readonly Command[]): Command | undefined {
  const [{ args, values }, ...others] = command.meanings;
  const [inner, ...more] = commands.filter(({ via, startedBy }) => via === command && startedBy === "operand");
  const takesWords = values.some(({ role, option }) => !option && /^(?:command|package|script|npm-script)$/.test(role));
  // npm goes on reading its own options, up to a `--`.
  const isClosed = args.path[0] !== "npm" || command.words.some(({ text }) => text === "--");
  return takesWords && isClosed && others.length + more.length === 0 ? inner : undefined;
}

function ownFacts(command: Command): Facts[] {
  const end = command.words.findIndex(({ text }) => hasHole(text));
  const words = end < 0 ? command.words : command.words.slice(0, end);
  if (words.length === 0 || builtinFor(command.program) || /^(?:source|\.)$/.test(command.program)) return [NO_FACTS];
  const program = findProgram(command.program);
  // A script of the project's goes by its name and first words.
  if (!program && words[0]?.text.includes("/"))
    return [{ does: command.does.filter((it) => /^(?:sends|installs|executes)$/.test(it)), isUndescribed: false }];
  if (!program) return [{ does: [], isUndescribed: true }];
  const readings = readArguments(program, words);
  const byValues = end < 0 && keepsOperands(readings[0]) ? [...command.meanings[0].does] : [];
  const facts = readings.map((args) => factsOfReading(args, byValues));
  if (!readings.every(takesCode)) return facts;
  // The last option may still wait for its code, and get none.
  const running = facts.map((it): Facts => ({ ...it, does: [...it.does, "executes"] }));
  return command.does.includes("executes") ? running : [...running, factsOfWhole(command)];
}

/** Whether it has an option such as `python -c`, whose value is a program whatever else follows. */
function takesCode(args: Arguments): boolean {
  const hasCode = args.options.some(({ syntax }) => syntax?.value === "code" && !syntax.optional);
  return hasCode && !changesOf(args).some(({ optionRoles }) => optionRoles);
}

/** Each option and case that some more words could bring into play. */
export function changesOf({
  specs,
}: Pick<Arguments, "specs">): (Change & Case & { readonly names?: readonly string[] })[] {
  return specs.flatMap(({ options = [], cases = [] }) => [
    ...options.map((it) => ({ ...it, value: undefined })),
    ...cases,
  ]);
}

/** Whether a further word could name a subcommand. */
export function isGroup({ specs, operands, rest }: Arguments): boolean {
  const spec = specs.at(-1);
  const hasVerbs = (!spec?.does || spec.verbs) && specs.some(({ verbs }) => verbs);
  return operands.length + rest.length === 0 && Boolean(spec?.subcommands ?? hasVerbs);
}

/** Whether more words can make a case stop holding, or the disk decides it. */
function isUndoable({ without, most, namesFile, remote }: Case): boolean {
  return (without ?? most ?? namesFile ?? remote) !== undefined;
}

/** `byValues` is what the words do so far, their files and tasks included. */
function factsOfReading(args: Arguments, byValues: readonly Activity[]): Facts {
  const mayAskForHelp =
    args.operands.length + args.rest.length === 0 &&
    args.options.every(({ names }) => /^--(?:help|version)$/.test(names[0] ?? ""));
  if (mayAskForHelp) return NO_FACTS;
  if (isGroup(args)) return { does: [], isUndescribed: args.isOpen };
  const { spec, changes: applied } = interpret(args, () => false);
  const possible = changesOf(args);
  const lasting = applied.slice(1).filter((it) => !isUndoable(it));
  const isUnknownSubcommand = spec.subcommands !== undefined && !spec.operands;
  const own = isUnknownSubcommand ? undefined : spec.does;
  const mentions = ({ does = [], adds = [] }: Change, activity: Activity) => [...does, ...adds].includes(activity);
  const isReplaceable = (activity: Activity) =>
    possible.some(
      (it) =>
        (it.does && own?.includes(activity) && !mentions(it, activity)) || (isUndoable(it) && mentions(it, activity)),
    );
  const mayBeDryRun = spec.dryRun === true || possible.some(({ dryRun }) => dryRun);
  const does = [
    ...[...(own ?? []), ...(own ? byValues.filter((it) => it !== "edits") : [])].filter((it) => !isReplaceable(it)),
    ...lasting.flatMap((it) => [...(it.does ?? []), ...(it.adds ?? [])]),
  ].filter((it) => it !== "reads" && it !== "queries" && !(mayBeDryRun && CHANGING.includes(it)));
  const isUnknown = own === undefined && (isUnknownSubcommand || !possible.some((it) => it.does));
  return {
    does: [...new Set(does)],
    isUndescribed: args.isOpen || isUnknown || [spec, ...lasting].some(({ unknown }) => unknown),
  };
}

/** Whether the operands keep their roles and their folder, whatever follows them. */
function keepsOperands(args: Arguments): boolean {
  const spec = args.specs.at(-1);
  const slots = slotsOf(spec, []);
  const [last = "text"] = slots.slice(-1);
  const roles = args.specs.flatMap(({ options = [] }) =>
    options.flatMap(({ value = [] }): readonly Role[] => [value].flat()),
  );
  const isNamed = slots.every((slot) => /^(?:task|npm-script|text)$/.test(roleOf(slot)));
  return (
    (last.endsWith("...") || takesRest(roleOf(last))) &&
    (isNamed || !roles.includes("cwd")) &&
    ![spec ?? {}, ...changesOf(args)].some((it: Change) => it.roles ?? it.omits ?? it.defaultOperand)
  );
}

/** The roles whose values bring no activity that reaches beyond this machine's files. */
const INERT_ROLE =
  /^(?:text|pattern|print|read|use|list|write|delete|source|destination|revision|data|load|cwd|url|remote|refspec|include|exclude|exclude-folder|rest|jq)$/;

/** False only if no command with this start can do it. */
export function mayDo({ command, isWhole }: CommandStart, activity: Activity): boolean {
  if (!command?.isTrusted || builtinFor(command.program)) return true;
  const runsMore = command.meanings.some(({ values }) => values.some(({ role }) => !INERT_ROLE.test(role)));
  if (activity !== "sends" && activity !== "installs") return true;
  if (isWhole && !runsMore) return command.does.includes(activity);
  const program = findProgram(command.program);
  if (runsMore || !program) return true;
  return readArguments(program, command.words).some((args) => {
    const spec = args.specs.at(-1);
    const open = args.specs.filter((it) => it === spec || !it.syntax?.includes("before"));
    const roles = [
      ...slotsOf(spec, []).map(roleOf),
      ...open.flatMap(({ options = [] }) => options.flatMap(({ value = [] }) => value)),
      ...changesOf(args).flatMap((it) => Object.values(it.roles ?? {})),
    ];
    const isListed = [spec ?? {}, ...changesOf(args)].some((it: Change) =>
      [...(it.does ?? []), ...(it.adds ?? [])].includes(activity),
    );
    const readsMore = args.specs.some(({ stdin, verbs }) => stdin ?? verbs);
    return isGroup(args) || isListed || readsMore || roles.some((role) => !INERT_ROLE.test(role));
  });
}
