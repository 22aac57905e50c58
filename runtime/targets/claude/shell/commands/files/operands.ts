import type { Argument } from "../../syntax/line.js";
import { isFlag, listHas, splitFlag } from "../words.js";

/** How Claude Code tells a command's paths from its other words. Lists are separated by single spaces. */
export interface Syntax {
  /** Flags whose next word is not a path. */
  readonly skips?: string;
  /** Flags whose value is a path, even when it is attached, clustered or the flag is abbreviated. */
  readonly files?: string;
}

const CURRENT_DIRECTORY: Argument = { text: ".", glob: false, unknown: false };

/** Other text that comes from the same word. */
export function withText(arg: Argument, text: string): Argument {
  return { ...arg, text };
}

/** The first operand and every word after it, flags included, as on a system where flags have to come first. */
export function operands(args: readonly Argument[], { skips = "", files }: Syntax = {}): Argument[] {
  let at = 0;
  for (let text; isFlag((text = args[at]?.text ?? ""));) {
    at += takesNextWord(text, skips) ? 2 : 1;
    if (text === "--") break;
  }
  const rest = args.slice(at);
  return files === undefined ? rest : [...args.flatMap((arg) => attachedFile(arg, files)), ...rest];
}

export function orCurrentDirectory(paths: Argument[]): Argument[] {
  return paths.length > 0 ? paths : [CURRENT_DIRECTORY];
}

/** `-e` for `-rne`; anything but a cluster stays as it is. */
export function lastOfCluster(text: string): string {
  return /^-[a-zA-Z]+$/.test(text) ? `-${text.slice(-1)}` : text;
}

/** In a cluster, the first letter that takes a value takes the rest of the cluster, if there is any. */
function takesNextWord(flag: string, skips: string): boolean {
  return flag.startsWith("--") ? listHas(skips, flag) : shortValue(flag, skips) === "";
}

export function attachedFile(arg: Argument, files: string): Argument[] {
  if (!isFlag(arg.text)) return [];
  const value = arg.text.startsWith("--") ? longValue(arg.text, files) : shortValue(arg.text, files);
  return value ? [withText(arg, value)] : [];
}

function longValue(text: string, files: string): string | undefined {
  const [name, value] = splitFlag(text);
  // These two are flags of their own, not abbreviations.
  return !listHas("--exclude --format", name) && ` ${files}`.includes(` ${name}`) ? value : undefined;
}

function shortValue(text: string, files: string): string | undefined {
  const at = text.split("").findIndex((letter) => listHas(files, `-${letter}`));
  return at < 0 ? undefined : text.slice(at + 1);
}

/** The syntax of a command whose first operand is a pattern or a program. Lists are separated by single spaces. */
export interface ScriptSyntax {
  /** Flags that give the script, so that the first operand is a path after all. */
  readonly script: string;
  /** Flags that name a file with the script in it. */
  readonly scriptFile: string;
  /** Flags that name some other file. */
  readonly files?: string;
  /** Flags whose value is not a path. */
  readonly skips: string;
}

/** The files that flags name, then every word after the script, flags included. */
export function scriptedPaths(args: readonly Argument[], syntax: ScriptSyntax): Argument[] {
  const { script, scriptFile, files = "", skips } = syntax;
  const named: Argument[] = [];
  let hasScript = false;
  let at = 0;
  for (let arg; (arg = args[at]) && isFlag(arg.text);) {
    at++;
    if (arg.text === "--") break;
    const [name, attached] = nameAndValue(arg.text, syntax);
    const isFile = listHas(scriptFile, name) || listHas(files, name);
    if (!isFile && !listHas(script, name) && !listHas(skips, name)) continue;
    const value = attached === undefined ? args[at++] : withText(arg, attached);
    if (isFile && value) named.push(value);
    hasScript ||= givesScript(name, syntax);
  }
  const rest = args.slice(hasScript ? at : at + 1);
  return [...named, ...rest, ...rest.flatMap((arg) => attachedScriptFile(arg, syntax))];
}

function attachedScriptFile(arg: Argument, syntax: ScriptSyntax): Argument[] {
  const [name, attached] = nameAndValue(arg.text, syntax);
  return attached && listHas(syntax.scriptFile, name) ? [withText(arg, attached)] : [];
}

/** Only a flag that gives the script is found with its value attached, or at the end of a cluster. */
function nameAndValue(text: string, syntax: ScriptSyntax): [name: string, value?: string] {
  if (text.length > 2 && givesScript(text.slice(0, 2), syntax)) return [text.slice(0, 2), text.slice(2)];
  const last = lastOfCluster(text);
  return givesScript(last, syntax) ? [last] : splitFlag(text);
}

function givesScript(flag: string, { script, scriptFile }: ScriptSyntax): boolean {
  return listHas(script, flag) || listHas(scriptFile, flag);
}
