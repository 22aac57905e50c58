/* What the log keeps of a call's input: enough to decide it again, and no file's contents. */
import { isRecord } from "../../runtime/call.js";
import type { Input, Rule } from "../../runtime/core/index.js";
import { analyzeShell, type Environment } from "../../runtime/shell/analyze.js";

const OMITTED = "omitted";
const EDIT_TOOLS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit"]);
const PATH_FIELDS = new Set(["file_path", "notebook_path", "path", "url"]);
const CONTENT_FIELD = /(?:contents?|text|string|str|source|body|data|patch|diff|code)$/i;
const LONGEST_VALUE = 200;
/** Group 1 is the dash of `<<-`, and group 2 the marker. */
const HERE_DOCUMENT = /(?<!<)<<(-?)[ \t]*\\?["']?([^\s"'<>;&|()]+)/g;
/** A here-document for a shell holds commands, which decide the call. */
const FEEDS_SHELL = /(?:^|[\s;&|(])(?:ba|z|da)?sh(?: -\w+)* *$/;

/** A piece of a word. It has none of the shell's syntax in it, so a line still parses with another in its place. */
const PIECE = /[^\s"'`;&|<>(){}$\\/=#]+/g;
/** Too short to be a secret, an option, or part of how a line or a program in it is put together. */
const STRUCTURE = /^(?:..?|-\w{2,3}|--[a-z-]+|then|elif|else|while|until|for|done|dev|null|open|print|\w*\.write\w*)$/;
/** A variable that is set. The line may go on to use it as a file's name. */
const VARIABLE = /\b[A-Z_]{3,24}=(?!=)/g;

/** Where a call was made, and the deny or ask rule that stopped it, if one did. */
interface CallContext extends Environment {
  readonly rule?: Rule | undefined;
}

export function withoutContents(tool: string, input: Input, context: CallContext): Input {
  const fields = Object.entries(input).filter(([name]) => !EDIT_TOOLS.has(tool) || PATH_FIELDS.has(name));
  return Object.fromEntries(fields.map(([name, value]) => [name, shorten(name, value, context)]));
}

/** Short values stay, since a `when` may test them. */
function shorten(name: string, value: unknown, context: CallContext): unknown {
  if (Array.isArray(value)) return value.map((item) => shorten(name, item, context));
  if (isRecord(value)) return withoutContents("", value, context);
  if (typeof value !== "string" || PATH_FIELDS.has(name)) return value;
  if (name === "command") return withoutWrittenText(withoutHereDocuments(value), context);
  return CONTENT_FIELD.test(name) || value.length > LONGEST_VALUE || value.includes("\n") ? OMITTED : value;
}

function withoutHereDocuments(command: string): string {
  const kept: string[] = [];
  const open: RegExpExecArray[] = [];
  for (const line of command.split("\n")) {
    const [, dash, marker] = open[0] ?? [];
    if (!marker) {
      kept.push(line);
      for (const it of line.matchAll(HERE_DOCUMENT))
        if (!FEEDS_SHELL.test(line.slice(Math.max(0, it.index - 40), it.index))) open.push(it);
    } else if ((dash ? line.replace(/^\t+/, "") : line) === marker) {
      kept.push(line);
      open.shift();
    } else if (kept.at(-1) !== OMITTED) kept.push(OMITTED);
  }
  return kept.join("\n");
}

/**
 * Leaves out what a line may put in a file, however the text gets there. That is what `echo`, `printf` and here-strings
 * are given. If a rule stopped the line, it is all but the names of commands, options and files, and the rule's own words.
 */
function withoutWrittenText(line: string, context: CallContext): string {
  const { actions } = analyzeShell(line, context);
  if (!actions.some(({ kind }) => kind === "write")) return line;
  const given: unknown[] = [context.rule ? line : line.match(/<<<.*/g)];
  const needed: unknown[] = [context.rule?.native, line.match(HERE_DOCUMENT), line.match(VARIABLE)];
  const starters = new Set(actions.map((it) => it.kind === "run" && it.startedBy !== "script" && it.via));
  for (const action of actions) {
    if ("path" in action && !(action.kind === "read" && action.assumed)) needed.push(action.path);
    if (action.kind !== "run") continue;
    needed.push(action.program, action.subcommands);
    const words = action.words.flatMap(({ text, written }) => [text, written]);
    if (/^(?:echo|printf)$/.test(action.program)) given.push(words);
    // Another command may have a word in common with the text, as in `echo test; npm test`. A wrapper has them all.
    else if (!context.rule && !starters.has(action)) needed.push(words);
  }
  const [hidden, kept] = [given, needed].map((texts) => new Set(texts.flat().join(" ").match(PIECE)));
  return line.replace(PIECE, (it) => (hidden?.has(it) && !kept?.has(it) && !STRUCTURE.test(it) ? OMITTED : it));
}
