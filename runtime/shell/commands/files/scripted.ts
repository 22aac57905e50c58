import type { Argument } from "../../argument.js";
import { isFlag, lists, splitFlag } from "../words.js";
import { lastOfCluster, part } from "./operands.js";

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
    const isFile = lists(scriptFile, name) || lists(files, name);
    if (!isFile && !lists(script, name) && !lists(skips, name)) continue;
    const value = attached === undefined ? args[at++] : part(arg, attached);
    if (isFile && value) named.push(value);
    hasScript ||= givesScript(name, syntax);
  }
  const rest = args.slice(hasScript ? at : at + 1);
  return [...named, ...rest, ...rest.flatMap((arg) => attachedScriptFile(arg, syntax))];
}

function attachedScriptFile(arg: Argument, syntax: ScriptSyntax): Argument[] {
  const [name, attached] = nameAndValue(arg.text, syntax);
  return attached && lists(syntax.scriptFile, name) ? [part(arg, attached)] : [];
}

/** Only a flag that gives the script is found with its value attached, or at the end of a cluster. */
function nameAndValue(text: string, syntax: ScriptSyntax): [name: string, value?: string] {
  if (text.length > 2 && givesScript(text.slice(0, 2), syntax)) return [text.slice(0, 2), text.slice(2)];
  const last = lastOfCluster(text);
  return givesScript(last, syntax) ? [last] : splitFlag(text);
}

function givesScript(flag: string, { script, scriptFile }: ScriptSyntax): boolean {
  return lists(script, flag) || lists(scriptFile, flag);
}
