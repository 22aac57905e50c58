import type { Argument } from "../../argument.js";
import { isFlag, lists, splitFlag } from "../words.js";
import { orHere, part } from "./operands.js";
import { type ScriptSyntax, scriptedPaths } from "./scripted.js";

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
    const value = attached ?? (lists(GLOBAL_VALUES, name) ? args[++at]?.text : undefined);
    if (value && lists("-C --work-tree", name)) directory = within(directory, value);
  }
  const paths = subcommandPaths(args[at]?.text, args.slice(at + 1));
  return paths?.map((path) => part(path, within(directory, path.text)));
}

function subcommandPaths(name: string | undefined, args: readonly Argument[]): Argument[] | undefined {
  if (name === "grep") return orHere(scriptedPaths(args, GREP));
  if (name !== "diff") return undefined;
  const end = args.findIndex((arg) => arg.text === "--");
  return args.filter(({ text }, at) => ((end >= 0 && at > end) || !isFlag(text)) && text !== "/dev/null");
}

function within(directory: string, path: string): string {
  return directory === "" || /^[/~]/.test(path) ? path : `${directory}/${path}`;
}
