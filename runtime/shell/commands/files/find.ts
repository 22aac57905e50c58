import type { Argument } from "../../argument.js";
import { isFlag, lists } from "../words.js";
import { orHere } from "./operands.js";

const RUNS = "-exec -execdir -ok -okdir";
const WRITES = "-fls -fprint -fprint0 -fprintf -files0-from -delete";

/** Tests whose value the client checks as a path, though for some it is a pattern or a date. */
const PATH_TEST = /^-(?:[acm]?newer|newer[acmBt]{2}|samefile|i?path|i?wholename|i?lname|files0-from|f)$/;
const OTHER_VALUE =
  /^-(?:i?name|i?regex|regextype|x?type|fstype|size|[acmB](?:time|min)|used|perm|user|group|[ug]id|links|inum|m(?:in|ax)depth|context|flags|printf|fls|fprint0?|D)$/;

/** The first action that runs a command or touches a file. */
export function findAction(texts: readonly string[]): string | undefined {
  for (let at = 0; at < texts.length; at++) {
    const text = texts[at] ?? "";
    if (lists(RUNS, text) || lists(WRITES, text)) return text;
    if (PATH_TEST.test(text) || OTHER_VALUE.test(text)) at++;
  }
  return undefined;
}

/** Every word that is not a flag, a known flag's value or part of a command to run. */
export function findPaths(args: readonly Argument[]): Argument[] {
  const paths: Argument[] = [];
  for (let at = 0, arg; (arg = args[at]); at++) {
    const { text } = arg;
    if (text === "--") return orHere(paths.concat(args.slice(at + 1)));
    if (lists(RUNS, text)) at = endOfCommand(args, at);
    else if (text === "-fprintf") at += 2;
    else if (OTHER_VALUE.test(text) && !PATH_TEST.test(args[at + 1]?.text ?? "")) at++;
    else if (!isFlag(text) && !lists("( ) ! ,", text)) paths.push(arg);
  }
  return orHere(paths);
}

function endOfCommand(args: readonly Argument[], start: number): number {
  let at = start;
  while (at < args.length && args[at]?.text !== ";" && !(args[at]?.text === "+" && args[at - 1]?.text === "{}")) at++;
  return at;
}
