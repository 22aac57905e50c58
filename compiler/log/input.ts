/* What the log keeps of a call's input: enough to decide it again, and no file's contents. */
import { type Command, parse } from "unbash";
import { isRecord } from "../../runtime/call.js";
import type { Input } from "../../runtime/core/index.js";

const OMITTED = "omitted";
const EDIT_TOOLS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit"]);
const PATH_FIELDS = new Set(["file_path", "notebook_path", "path", "url"]);
const CONTENT_FIELD = /(?:contents?|text|string|str|source|body|data|patch|diff|code)$/i;
const LONGEST_VALUE = 200;
/** Group 1 is the dash of `<<-`, and group 2 the marker. */
const HERE_DOCUMENT = /(?<!<)<<(-?)[ \t]*\\?["']?([^\s"'<>;&|()]+)/g;
/** A here-document for a shell holds commands, which decide the call. */
const FEEDS_SHELL = /(?:^|[\s;&|(])(?:ba|z|da)?sh(?: -\w+)* *$/;

export function withoutContents(tool: string, input: Input): Input {
  const fields = Object.entries(input).filter(([name]) => !EDIT_TOOLS.has(tool) || PATH_FIELDS.has(name));
  return Object.fromEntries(fields.map(([name, value]) => [name, shorten(name, value)]));
}

/** Short values stay, since a `when` may test them. */
function shorten(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => shorten(name, item));
  if (isRecord(value)) return withoutContents("", value);
  if (typeof value !== "string" || PATH_FIELDS.has(name)) return value;
  if (name === "command") return withoutEchoedText(withoutHereDocuments(value));
  return CONTENT_FIELD.test(name) || value.length > LONGEST_VALUE || value.includes("\n") ? OMITTED : value;
}

function withoutHereDocuments(command: string): string {
  const kept: string[] = [];
  const open: { marker: string; stripsTabs: boolean }[] = [];
  for (const line of command.split("\n")) {
    const [current] = open;
    if (!current) {
      kept.push(line);
      for (const { 1: dash, 2: marker = "", index } of line.matchAll(HERE_DOCUMENT)) {
        const before = line.slice(Math.max(0, index - 40), index);
        if (!FEEDS_SHELL.test(before)) open.push({ marker, stripsTabs: dash === "-" });
      }
    } else if ((current.stripsTabs ? line.replace(/^\t+/, "") : line) === current.marker) {
      kept.push(line);
      open.shift();
    } else if (kept.at(-1) !== OMITTED) kept.push(OMITTED);
  }
  return kept.join("\n");
}

/** Leaves out the arguments of an `echo` or `printf` that writes to a file, by a redirect or through `tee`. */
function withoutEchoedText(command: string): string {
  const commands = commandsIn(parse(command));
  let kept = "";
  let from = 0;
  for (const [at, { name, args, redirects }] of commands.entries()) {
    const [first] = args;
    const isSaved = redirects.some(writesFile) || commands[at + 1]?.name?.text === "tee";
    if (!isSaved || !/^(?:echo|printf)$/.test(name?.text ?? "") || !first || first.pos < from) continue;
    kept += command.slice(from, first.pos) + OMITTED;
    from = args.at(-1)?.end ?? first.end;
  }
  return kept + command.slice(from);
}

function writesFile(redirect: Command["redirects"][number]): boolean {
  return (
    redirect.type === "Redirect" && redirect.operator.includes(">") && !/^[\d-]+$/.test(redirect.target?.text ?? "")
  );
}

/** The simple commands of a syntax tree, in the order of the text. */
function commandsIn(node: unknown): Command[] {
  if (typeof node !== "object" || node === null) return [];
  return (node as Command).type === "Command" ? [node as Command] : Object.values(node).flatMap(commandsIn);
}
