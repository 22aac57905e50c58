// Runs one command on paper: notes what it does, and reads on into whatever it starts.
import type { CommandSpec } from "../../../std/commands/spec.js";
import { type Action, hasHole, isUnknown, parentOf, type Text, YES } from "../../core/index.js";
import { readArguments } from "../command/arguments.js";
import { repositoryOf } from "../command/checkout.js";
import { Command, type Invocation } from "../command/command.js";
import { applyValues } from "../command/effects.js";
import { addFile, isDatabase, isEnvironment, lossOf } from "../command/files.js";
import { inputLaunches, type Launch, launchesOf, scriptLaunches } from "../command/launches.js";
import { outputValue, printedText } from "../command/output.js";
import { isProjectFile } from "../command/scripts.js";
import { programName } from "../command/specs.js";
import { type Field, hasKnownName, textsOf } from "../context/fields.js";
import { cannotApprove, type Frame, mustAsk, noteWritten, pathFrom, type RedirectedFile } from "../context/frame.js";
import {
  after,
  CHECKOUT,
  either,
  exportVariable,
  forgetVariables,
  inherited,
  type Outcome,
  type ShellState,
  union,
  UNKNOWN,
  type Value,
  withVariable,
} from "../context/state.js";
import { isCommandVariable } from "../context/variables.js";
import { builtinFor, listsVariables } from "./builtins.js";
import { hasDisputedText } from "./parser.js";
import { openFiles } from "./redirects.js";
import { splitAssignment } from "./setters.js";

const SAME_SHELL = /^(?:eval|source|\.|command|builtin|time|noglob|trap)$/;
const ACTIVATION = /\/\.?v?env[\w.-]*\/bin\/activate$/;

export function execute(invocation: Invocation, state: ShellState, frame: Frame): Outcome {
  const { reader } = frame;
  const { words, assignments = [], redirects = [] } = invocation;
  // A command costs far more than a word, and more still in a deep folder, since each of its paths is followed.
  reader.spend(30 + 4 * words.length + (state.cwd.length >> 8) * 200);
  const name = words[0]?.text ?? "";
  const command = new Command(invocation, state, frame);
  const index = reader.actions.push(command) - 1;
  if (!hasKnownName(name)) mustAsk(frame, "the name of a command is not known");
  const builtin = builtinFor(name);
  // Glue reads its own arguments.
  const launches = [...(builtin?.kind === "glue" ? [] : describe(command, frame)), ...shellLaunches(command, frame)];
  command.settle(launches.length > 0, frame);
  const isGlue =
    builtin?.kind === "glue" && assignments.every(({ text }) => name === "read" && text.startsWith("IFS="));
  if (isGlue || name === "cd") command.markAs("nothing");
  if (listsVariables(textsOf(words))) [command.does, command.needs] = [["reveals"], "rule"];
  const isActivation =
    /^(?:source|\.)$/.test(name) &&
    words.length === 2 &&
    isVirtualEnvironment(pathFrom(state.cwd, words[1]?.text ?? ""), frame);
  if (isActivation) command.markAs("setup");
  if (builtin?.kind === "refused") cannotApprove(frame, `\`${name}\``);
  judgeRepository(command, frame);
  openRedirects(command, redirects, index, state, frame);
  const effect = builtin?.run(words.slice(1), state, frame) ?? state;
  const changed = isActivation
    ? []
    : [...startAll(launches, command, state, frame), ...callDefinitions(words, state, frame)];
  const outcome = "cwd" in effect ? either([effect]) : effect;
  if (isCheckout(command) && changed.length === 0)
    return { ok: [withVariable(state, CHECKOUT, [{ text: String(index) }])], failed: [state] };
  if (changed.length === 0) return outcome;
  return either(name === "eval" || name === "source" || name === "." ? union(changed) : union(after(outcome), changed));
}

function isCheckout({ program, subcommands: [name = ""] }: Command): boolean {
  return program === "git" && (name === "switch" || name === "checkout");
}

function isVirtualEnvironment(path: Text, frame: Frame): boolean {
  return ACTIVATION.test(path) && isProjectFile(path, frame);
}

/** Applies each reading of the command's arguments, and returns what they start. */
function describe(command: Command, frame: Frame): Launch[] {
  const { reader } = frame;
  let output: Value | undefined;
  reader.outputs.set(command, () => (output ??= outputValue(command, command.meanings[0], frame)));
  const launches = command.meanings.flatMap((meaning) =>
    launchesOf(meaning, command, applyValues(meaning, command, frame), frame),
  );
  // Readings often agree on what they start.
  const identify = (it: Launch) =>
    it.kind + ("words" in it ? textsOf(it.words).join("\0") : "text" in it ? it.text : "") + it.directory;
  return command.meanings.length > 1 ? [...new Map(launches.map((it) => [identify(it), it])).values()] : launches;
}

/** What a command starts that no spec can say: by the shell's own builtins, or by the policy's `runner`s. */
function shellLaunches({ words, program, meanings: [{ spec, args }] }: Command, frame: Frame): Launch[] {
  const [name = "", first, second] = textsOf(words);
  const here = (launch: Launch): Launch => ({ ...launch, sameShell: true, startedBy: "option" });
  const run = (text: Text) => [here({ kind: "code", text, startedBy: "option" })];
  const start = (list: readonly Field[]): Launch => ({ kind: "command", words: list, startedBy: "operand" });
  if (name === "eval") return run(textsOf(words.slice(first === "--" ? 2 : 1)).join(" "));
  if (name === "trap") return first !== undefined && second !== undefined ? run(first === "--" ? second : first) : [];
  if (name === "source" || name === ".") {
    if (first === undefined) return [];
    if (/^\/dev\/(?:stdin|fd\/0)$/.test(first)) return inputLaunches(frame.stdin).map(here);
    return [here({ kind: "file", path: first, startedBy: "option" }), ...scriptLaunches(words.slice(1), true)];
  }
  const launches: Launch[] = name.includes("/")
    ? [{ kind: "file", path: name, args: words.slice(1), startedBy: "option" }]
    : [];
  if (program.startsWith("git-") && spec.names.length === 0)
    launches.push(start([{ text: "git" }, { text: program.slice("git-".length) }, ...words.slice(1)]));
  for (const runner of frame.reader.runners) launches.push(...runnerLaunches(runner.split(" "), words, program));
  // A program with no spec may well run what follows its `--`.
  const afterDashes = args.operands.slice(args.dashes ?? Infinity);
  if (spec.names.length === 0 && /^[\w-]+$/.test(afterDashes[0]?.text ?? ""))
    launches.push({ ...start(afterDashes), startedBy: "script" });
  return launches;
}

/** The command after a runner's own words, under each way to read the runner's options. */
function runnerLaunches(
  [name = "", ...subcommands]: readonly string[],
  words: readonly Field[],
  program: string,
): Launch[] {
  if (program !== programName(name)) return [];
  const nest = (inner: CommandSpec, word: string, at: number): CommandSpec => ({
    names: [at === 0 ? name : (subcommands[at - 1] ?? word)],
    subcommands: [inner],
  });
  const spec = subcommands.reduceRight(nest, { names: [subcommands.at(-1) ?? name], operands: ["command"] });
  return readArguments({ name, spec }, words).flatMap(({ rest }): Launch[] => {
    const first = rest.findIndex(({ text }) => !/^[a-z_]\w*=/i.test(text));
    const [command, dashes] = [
      rest.slice(first < 0 ? rest.length : first),
      rest.findIndex(({ text }) => text === "--"),
    ];
    const lists = [command, ...(dashes > 0 ? [rest.slice(dashes + 1)] : [])].filter((list) => list.length > 0);
    const line = command.length === 1 && command[0]?.text.includes(" ") ? [command[0].text] : [];
    return [
      ...lists.map((list): Launch => ({ kind: "command", words: list, startedBy: "operand" })),
      ...line.map((text): Launch => ({ kind: "code", text, startedBy: "operand" })),
    ];
  });
}

/** Git takes the nearest repository, whose configuration can make it run anything. A bare one is just plain files. */
function judgeRepository(command: Command, { reader }: Frame): void {
  const { workspace, actions } = reader;
  if (command.program !== "git" || hasHole(command.cwd)) return;
  const mayCreate = (it: Action) =>
    it.kind === "write" &&
    it.via?.program !== "git" &&
    /\/(?:HEAD|objects|refs|hooks)(?:\/|$)/i.test(workspace.relative(workspace.root, it.path)?.replace(/^/, "/") ?? "");
  if (actions.some(mayCreate)) command.cannotApprove ??= "it runs `git` on a line that may create a repository";
  for (const alias of command.cwd === reader.start ? [] : workspace.symlinkAliases(command.cwd)) {
    for (
      let folder = alias;
      workspace.contains(folder) && !workspace.directories.includes(folder);
      folder = parentOf(folder)
    ) {
      if (workspace.disk.names(folder)?.some((it) => /^HEAD$/i.test(it)))
        command.cannotApprove ??= "it runs `git` in what may be a bare repository";
    }
  }
}

/** `since` is the number of actions before the command. */
function openRedirects(
  command: Command,
  redirects: readonly RedirectedFile[],
  since: number,
  state: ShellState,
  frame: Frame,
): void {
  const text = printedText(command, frame.stdin);
  const before = frame.reader.actions.length;
  openFiles(redirects, command, state, frame, text);
  const written = frame.reader.actions.slice(before).filter((it) => it.kind === "write");
  // `git show HEAD:a > a` does what `git restore a` does.
  const restores = (path: Text) =>
    command.program === "git" &&
    command.operands.some(({ text }) => {
      const file = text.split(":")[1];
      const from = file && !file.startsWith("./") ? repositoryOf(command.cwd, frame.reader) : undefined;
      return file !== undefined && pathFrom(from ?? command.cwd, file) === path;
    });
  const inputs = frame.reader.actions
    .slice(since)
    .flatMap((it) => (it.kind === "read" && it.use === "print" ? it.path : []));
  if (inputs.some(isEnvironment)) command.does = [...new Set([...command.does, "reveals" as const])];
  // The shell empties the file of `sort a > a` before the command reads it.
  const loses = (path: Text) =>
    lossOf("write", UNKNOWN, path, false, frame) === YES ||
    isDatabase(path, frame) ||
    restores(path) ||
    (!hasHole(path) && inputs.includes(path));
  if (written.length > 0) command.addWrites(written.some((it) => "path" in it && loses(it.path)));
  if (command.program === "tee")
    for (const file of command.operands) noteWritten(pathFrom(state.cwd, file.text), text, frame);
}

/** Reads what a command starts. Returns the states that are left by what runs in this very shell. */
function startAll(launches: readonly Launch[], command: Command, state: ShellState, frame: Frame): ShellState[] {
  const { actions } = frame.reader;
  return launches.flatMap((launch) => {
    const before = actions.length;
    const states = start(launch, command, state, frame);
    for (const action of actions.slice(before))
      if (action.kind === "run" && action.via === command) command.absorb(action, launch.isNamedToDestroy);
    return states;
  });
}

function start(launch: Launch, via: Command, outer: ShellState, outerFrame: Frame): readonly ShellState[] {
  const { startedBy } = launch;
  const inScript = outerFrame.inScript || startedBy === "script";
  const frame: Frame = { ...outerFrame, via, startedBy, inScript, depth: outerFrame.depth + 1 };
  const moved = launch.directory ? { ...outer, cwd: pathFrom(outer.cwd, launch.directory) } : outer;
  const state = (launch.environment ?? []).reduce((next, it) => setForChild(next, it, frame), moved);
  const shell = launch.sameShell ? state : withVariable(inherited(state), "@", launch.args ?? []);
  const states = launched(launch, state, shell, frame);
  if (!launch.sameShell) return [];
  const name = launch.kind === "command" ? (launch.words[0]?.text ?? "") : "eval";
  if (builtinFor(name) || SAME_SHELL.test(name))
    cannotApprove(outerFrame, "code that changes the shell from within a command");
  return states;
}

function launched(launch: Launch, state: ShellState, shell: ShellState, frame: Frame): readonly ShellState[] {
  switch (launch.kind) {
    case "command":
      return after(execute({ words: launch.words }, state, frame));
    case "code":
      return runCode(launch.text, shell, { ...frame, stdin: launch.fromStdin ? undefined : frame.stdin });
    case "file":
      if (launch.sameShell) addFile({ text: launch.path }, { kind: "read", via: frame.via }, state.cwd, frame);
      return (
        runFile(launch.path, launch.sameShell ? "shell" : frame.via?.words[0]?.isScript, shell, frame) ?? [
          forgetVariables(state),
        ]
      );
    case "unknown":
      mustAsk(frame, launch.reason);
      cannotApprove(frame, launch.reason);
      return [state];
  }
}

function setForChild(state: ShellState, assignment: Field, frame: Frame): ShellState {
  const [name, text = ""] = splitAssignment(assignment);
  if (isCommandVariable(name)) frame.reader.code(text, state, frame);
  return exportVariable(name, withVariable(state, name, [{ text }]));
}

function runCode(text: Text, state: ShellState, frame: Frame): readonly ShellState[] {
  if (isUnknown(text)) mustAsk(frame, "it runs code that is not known");
  if (isUnknown(text) || hasDisputedText(text)) cannotApprove(frame, "code that is not understood");
  return after(frame.reader.code(text, state, frame));
}

/** A script is opaque, unless this very line wrote it. `language` is that of the interpreter which was given it. */
function runFile(
  path: Text,
  language: Field["isScript"],
  state: ShellState,
  frame: Frame,
): readonly ShellState[] | undefined {
  const { written } = frame.reader;
  const file = pathFrom(state.cwd, path);
  const text = written.get(file);
  if (text === undefined) {
    if (written.has(file)) mustAsk(frame, "it runs a script that the same line writes");
    return undefined;
  }
  const isShell = language ? language === "shell" : !text.startsWith("#!") || /^#!.*\b(?:ba|z|da|k)?sh\b/.test(text);
  return isShell ? runCode(text, state, frame) : undefined;
}

/** A function or an alias that the line has defined may stand in for the command. */
function callDefinitions([name, ...args]: readonly Field[], state: ShellState, frame: Frame): readonly ShellState[] {
  const { reader } = frame;
  const key = name?.text ?? "";
  const definitions = reader.functions.get(key) ?? [];
  const states = definitions.flatMap((definition) =>
    after(reader.call(definition, withVariable(state, "@", args), frame)),
  );
  const alias = reader.aliases.get(key);
  if (alias === undefined) return states.map((next) => withVariable(next, "@", state.variables.get("@") ?? []));
  // An alias is not expanded within itself.
  reader.aliases.delete(key);
  const aliased = runCode(`${alias} "$@"`, withVariable(state, "@", args), frame);
  reader.aliases.set(key, alias);
  return [...states, ...aliased];
}
