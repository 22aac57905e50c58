// One simple command: its assignments, its words and its redirects.
import type { Assignment, Command } from "unbash";
import { TEXT, WORDS } from "../../core/index.js";
import type { Field } from "../context/fields.js";
import { type Frame, mustAsk, type RedirectedFile, UNPARSABLE } from "../context/frame.js";
import {
  after,
  anyOf,
  assign,
  either,
  EXPORTED,
  exportVariable,
  lookUp,
  type Outcome,
  type ShellState,
  union,
  type Value,
  withVariable,
} from "../context/state.js";
import { isCommandVariable } from "../context/variables.js";
import { readReevaluated } from "./evaluation.js";
import { execute } from "./execute.js";
import { precedesParenthesis } from "./parser.js";
import { openFiles, readRedirects } from "./redirects.js";
import { expandText, expandWord } from "./words.js";

/** Reads one simple command in one state: its words, its redirects, its assignments, and then what it runs. */
export function readSimpleCommand(command: Command, state: ShellState, frame: Frame): Outcome {
  if (command.name && precedesParenthesis(command.name, frame.source)) mustAsk(frame, UNPARSABLE);
  const assignments = command.prefix.filter((item) => item.type === "Assignment");
  const isAlias = command.name?.text === "alias";
  const words = [...(command.name ? [command.name] : []), ...command.args].flatMap((word) =>
    word.type === "Word"
      ? expandWord(word, state, frame).map((field) => ({ ...field, end: word.end }))
      : [{ text: isAlias ? aliasText(word, state, frame) : word.name }],
  );
  const { stdin, files } = readRedirects(command.redirects, state, frame);
  const declared = command.args.filter((word) => word.type === "Assignment");
  if (words.length === 0) openFiles(files, frame.via, state, frame);
  const outcome =
    words.length === 0
      ? either([assignAll(assignments, state, frame)])
      : run(words, assignments, files, assignAll(declared, state, frame, state), { ...frame, stdin });
  // A command whose redirect fails does not run.
  return command.redirects.length === 0 ? outcome : { ok: outcome.ok, failed: union(outcome.failed, [state]) };
}

function aliasText(assignment: Assignment, state: ShellState, frame: Frame): string {
  return `${assignment.name}=${assignedValues(assignment, state, frame)[0]?.text}`;
}

/** `export a=1 b=$a` expands both values first, in `source`, where plain assignments see each other. */
function assignAll(
  assignments: readonly Assignment[],
  state: ShellState,
  frame: Frame,
  source?: ShellState,
): ShellState {
  return assignments.reduce(
    (next, assignment) => assign(assignment.name, assignedValues(assignment, source ?? next, frame), next, frame),
    state,
  );
}

function run(
  words: readonly Field[],
  prefix: readonly Assignment[],
  redirects: readonly RedirectedFile[],
  state: ShellState,
  frame: Frame,
): Outcome {
  if (prefix.length === 0) return execute({ words, redirects }, state, frame);
  const fields: Field[] = [];
  const inside = prefix.reduce((next, assignment) => {
    const values = assignedValues(assignment, next, frame);
    fields.push({ text: `${assignment.name}=${values.length === 1 ? values[0]?.text : TEXT}` });
    return exportVariable(assignment.name, withVariable(next, assignment.name, values));
  }, state);
  const states = after(execute({ words, assignments: fields, redirects }, inside, frame));
  return either(states.map((next) => restore(prefix, state, next)));
}

/** Assignments in front of a command last only as long as it does. */
function restore(
  prefix: readonly Assignment[],
  before: ShellState,
  { cwd, variables: inside }: ShellState,
): ShellState {
  const variables = new Map(inside);
  for (const { name } of prefix) {
    const values = before.variables.get(name);
    if (values) variables.set(name, values);
    else variables.delete(name);
    if (!before.variables.has(EXPORTED + name)) variables.delete(EXPORTED + name);
  }
  return { cwd, variables };
}

/** The elements that an assignment leaves in its variable. */
function assignedValues(assignment: Assignment, state: ShellState, frame: Frame): readonly Value[] {
  const { name, value, append, index, text } = assignment;
  const isArray = value.type === "ArrayValue";
  const values = isArray
    ? value.elements.flatMap((word) => expandWord(word, state, frame)).map(({ text, guesses }) => ({ text, guesses }))
    : [expandText(value, state, frame)];
  const before = append ? lookUp(name, state, frame) : (state.variables.get(name) ?? []);
  const hasSubscripts = isArray ? value.elements.some((word) => word.text.startsWith("[")) : value.text.startsWith("(");
  if (index || hasSubscripts) {
    readReevaluated(text, "an assignment with a subscript", state, frame);
    return [{ ...anyOf([...before, ...values]), text: WORDS }];
  }
  // The shell's own numeric variables evaluate what they are given, and prompts are expanded later.
  if (/^(?:PS\d|RANDOM|SRANDOM|OPTIND|HISTCMD|BASH_ENV|ENV)$/.test(name)) {
    readReevaluated(values[0]?.text ?? "", `setting \`${name}\``, state, frame);
  }
  // An editor is handed a file, and a pager is not.
  if (isCommandVariable(name) && values[0]?.text)
    frame.reader.code(`${values[0].text}${name.endsWith("PAGER") ? "" : ` "${TEXT}"`}`, state, frame);
  if (isArray) return append ? [...before, ...values] : values;
  return [
    append ? { text: (before[0]?.text ?? "") + (values[0]?.text ?? "") } : (values[0] ?? { text: "" }),
    ...before.slice(1),
  ];
}
