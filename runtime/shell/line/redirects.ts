// Redirects and here-documents.
import type { HereDoc, Redirect, Redirection } from "unbash";
import type { RunAction, Text } from "../../core/index.js";
import { addFile } from "../command/files.js";
import { type Field, PIPE } from "../context/fields.js";
import { cannotApprove, type Frame, noteWritten, pathFrom, type RedirectedFile, type Stdin } from "../context/frame.js";
import type { ShellState } from "../context/state.js";
import { readReevaluated } from "./evaluation.js";
import { lacksTarget } from "./parser.js";
import { guessOutput } from "./substitutions.js";
import { expandText, expandWord } from "./words.js";

export function readRedirects(
  redirects: readonly Redirection[],
  state: ShellState,
  frame: Frame,
): { readonly stdin: Stdin | undefined; readonly files: readonly RedirectedFile[] } {
  let { stdin } = frame;
  const files: RedirectedFile[] = [];
  for (const redirect of redirects) {
    if (redirect.descriptor?.type === "FileDescriptorVariable") cannotApprove(frame, "a redirect that sets a variable");
    if (lacksTarget(redirect, frame.source)) cannotApprove(frame, "a redirect with no target");
    if (redirect.type === "HereDoc") stdin = { text: hereDocument(redirect, state, frame) };
    else if (redirect.type === "HereString")
      stdin = { text: redirect.target ? expandText(redirect.target, state, frame).text : "" };
    else {
      const before = frame.reader.actions.length;
      const targets = readTarget(redirect, state, frame);
      const writes = redirect.operator.includes(">");
      const named = targets.filter((file) => file.text !== PIPE || file.written);
      files.push(...named.map((file) => ({ file, writes })));
      if (writes || targets.length === 0) continue;
      const paths = targets.map(({ text }) => pathFrom(state.cwd, text));
      if (paths.includes(PIPE)) stdin = { guesses: guessOutput(before, frame) };
      else if (paths.some((path) => frame.reader.written.has(path)))
        stdin = { guesses: paths.flatMap((path) => frame.reader.written.get(path) ?? []) };
      else if (!redirect.descriptor && !paths[0]?.startsWith("/dev/")) stdin = { isFile: true };
    }
  }
  return { stdin, files };
}

function hereDocument({ body, delimiter, closing }: HereDoc, state: ShellState, frame: Frame): string {
  if (!closing) cannotApprove(frame, "a here-document with no end");
  if (delimiter?.quoted) return body.text;
  const value = body.text.replaceAll(/\\([$`\\])|\\\n/g, "$1");
  return body.parts ? expandText({ text: "", value, parts: body.parts }, state, frame).text : value;
}

function readTarget({ operator, target }: Redirect, state: ShellState, frame: Frame): Field[] {
  const duplicates = operator === "<&" || operator === ">&";
  if (!target || (duplicates && /^(?:\d+-?|-)$/.test(target.text))) return [];
  const files = expandWord(target, state, frame);
  if (duplicates) for (const { text } of files) readReevaluated(text, `\`${operator}\` with a file`, state, frame);
  return files;
}

/** Notes the files that redirects open, and remembers what is written, in case the line goes on to run it. */
export function openFiles(
  files: readonly RedirectedFile[],
  via: RunAction | undefined,
  { cwd }: ShellState,
  frame: Frame,
  text?: Text,
): void {
  for (const { file, writes } of files) {
    if (/^\/dev\/(?:tcp|udp)\//.test(file.text)) cannotApprove(frame, "a redirect that opens a network connection");
    addFile(
      file,
      { kind: writes ? "write" : "read", use: writes ? undefined : "print", byShell: true, via },
      cwd,
      frame,
    );
    if (writes) noteWritten(pathFrom(cwd, file.text), text, frame);
  }
}
