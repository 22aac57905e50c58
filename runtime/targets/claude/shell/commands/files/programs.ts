// Where Claude Code finds the paths of the commands that have a syntax of their own.
import { baseName } from "../../../../../core/index.js";
import type { Argument } from "../../syntax/line.js";
import { isFlag, listHas, splitFlag } from "../words.js";
import {
  attachedFile,
  lastOfCluster,
  operands,
  orCurrentDirectory,
  scriptedPaths,
  type ScriptSyntax,
  withText,
} from "./operands.js";

export function awkPaths(args: readonly Argument[]): Argument[] {
  return scriptedPaths(args, {
    script: "-e --source",
    scriptFile: "-f -E --file --exec",
    skips: "-F -v --field-separator --assign",
  });
}

/** Any flag with an `e` or an `f` in it, even `--quiet`, makes Claude Code take the script for a path. */
export function sedPaths(args: readonly Argument[]): Argument[] {
  // The empty word of BSD's `-i ''` is a backup suffix.
  const rest = args.filter((arg, at) => arg.text !== "" || !/^-[a-zA-Z]*[iI]$/.test(args[at - 1]?.text ?? ""));
  const named: Argument[] = [];
  let hasScript = false;
  let at = 0;
  for (let text; isFlag((text = rest[at]?.text ?? ""));) {
    if (listHas("-f --file", text)) named.push(...rest.slice(at + 1, at + 2));
    at += listHas("-e -f --expression --file", text) ? 2 : 1;
    hasScript ||= /[ef]/.test(text);
    if (text === "--") break;
  }
  return named.concat(rest.slice(hasScript ? at : at + 1));
}

const JQ_SKIPS = "--arg --argjson --args --jsonargs --indent -L --library-path";

/** Claude Code skips one word after `--arg`, which takes two; so it takes the value for the filter, and the filter for a path. */
export function jqPaths(args: readonly Argument[]): Argument[] {
  const paths: Argument[] = [];
  let hasFilter = false;
  for (let at = 0, arg; (arg = args[at]); at++) {
    const [name, attached] = splitFlag(arg.text);
    if (!arg.text.startsWith("-")) {
      if (hasFilter) paths.push(arg);
      hasFilter = true;
    } else if (/^(?:-[a-zA-Z]*f|--from-file$|--run-tests$)/.test(name)) {
      if (attached !== undefined) paths.push(withText(arg, attached));
      hasFilter = true;
    } else if (listHas("--slurpfile --rawfile", arg.text)) {
      paths.push(...args.slice(at + 2, at + 3));
      at += 2;
    } else if (listHas(JQ_SKIPS, arg.text)) at++;
  }
  return paths;
}

const RUNS = "-exec -execdir -ok -okdir";
const WRITES = "-fls -fprint -fprint0 -fprintf -files0-from -delete";

/** Tests whose value Claude Code checks as a path, though for some it is a pattern or a date. */
const PATH_TEST = /^-(?:[acm]?newer|newer[acmBt]{2}|samefile|i?path|i?wholename|i?lname|files0-from|f)$/;
const OTHER_VALUE =
  /^-(?:i?name|i?regex|regextype|x?type|fstype|size|[acmB](?:time|min)|used|perm|user|group|[ug]id|links|inum|m(?:in|ax)depth|context|flags|printf|fls|fprint0?|D)$/;

/** The first action that runs a command or touches a file. */
export function findAction(texts: readonly string[]): string | undefined {
  for (let at = 0; at < texts.length; at++) {
    const text = texts[at] ?? "";
    if (listHas(RUNS, text) || listHas(WRITES, text)) return text;
    if (PATH_TEST.test(text) || OTHER_VALUE.test(text)) at++;
  }
  return undefined;
}

/** Every word that is not a flag, a known flag's value or part of a command to run. */
export function findPaths(args: readonly Argument[]): Argument[] {
  const paths: Argument[] = [];
  for (let at = 0, arg; (arg = args[at]); at++) {
    const { text } = arg;
    if (text === "--") return orCurrentDirectory(paths.concat(args.slice(at + 1)));
    if (listHas(RUNS, text)) at = endOfCommand(args, at);
    else if (text === "-fprintf") at += 2;
    else if (OTHER_VALUE.test(text) && !PATH_TEST.test(args[at + 1]?.text ?? "")) at++;
    else if (!isFlag(text) && !listHas("( ) ! ,", text)) paths.push(arg);
  }
  return orCurrentDirectory(paths);
}

function endOfCommand(args: readonly Argument[], start: number): number {
  let at = start;
  while (at < args.length && args[at]?.text !== ";" && !(args[at]?.text === "+" && args[at - 1]?.text === "{}")) at++;
  return at;
}

const GLOBAL_VALUES =
  "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix --shallow-file";
const GREP: ScriptSyntax = {
  script: "-e",
  scriptFile: "-f",
  skips: "-A -B -C -m --after-context --before-context --context --max-count --max-depth --threads",
};

/** Only `git diff` and `git grep` have their paths checked, from the directory that git's own options move to. */
export function gitPaths(args: readonly Argument[]): Argument[] | undefined {
  let directory = "";
  let at = 0;
  for (let text; isFlag((text = args[at]?.text ?? "")); at++) {
    const [name, attached] = splitFlag(text);
    const value = attached ?? (listHas(GLOBAL_VALUES, name) ? args[++at]?.text : undefined);
    if (value && listHas("-C --work-tree", name)) directory = within(directory, value);
  }
  const paths = subcommandPaths(args[at]?.text, args.slice(at + 1));
  return paths?.map((path) => withText(path, within(directory, path.text)));
}

function subcommandPaths(name: string | undefined, args: readonly Argument[]): Argument[] | undefined {
  if (name === "grep") return orCurrentDirectory(scriptedPaths(args, GREP));
  if (name !== "diff") return undefined;
  const end = args.findIndex((arg) => arg.text === "--");
  return args.filter(({ text }, at) => ((end >= 0 && at > end) || !isFlag(text)) && text !== "/dev/null");
}

function within(directory: string, path: string): string {
  return directory === "" || /^[/~]/.test(path) ? path : `${directory}/${path}`;
}

const TARGET = "-t --target-directory";

/** `cp` and `mv` read their sources. All their paths count as written, and so does the path of each copy. */
export function copyAccesses(args: readonly Argument[]): { reads: Argument[]; writes: Argument[] } {
  const paths = operands(args);
  const named = args.flatMap((arg, at) =>
    isFlag(arg.text) && listHas(TARGET, lastOfCluster(arg.text))
      ? args.slice(at + 1, at + 2)
      : attachedFile(arg, TARGET),
  );
  const reads = named.length > 0 ? paths : paths.slice(0, -1);
  const target = named.at(-1) ?? paths.at(-1);
  const copies = target ? reads.flatMap((source) => copyInside(target, source)) : [];
  return { reads, writes: [...named, ...paths, ...copies] };
}

function copyInside(target: Argument, source: Argument): Argument[] {
  const name = baseName(source.text.replace(/\/$/, ""));
  return /^\.{0,2}$/.test(name) ? [] : [withText(target, `${target.text.replace(/\/$/, "")}/${name}`)];
}
