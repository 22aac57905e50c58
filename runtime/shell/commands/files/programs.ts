// Where the client finds the paths of the commands that run a program of their own.
import type { Argument } from "../../argument.js";
import { isFlag, lists, splitFlag } from "../words.js";
import { part } from "./operands.js";
import { scriptedPaths } from "./scripted.js";

export function awkPaths(args: readonly Argument[]): Argument[] {
  return scriptedPaths(args, {
    script: "-e --source",
    scriptFile: "-f -E --file --exec",
    skips: "-F -v --field-separator --assign",
  });
}

/** Any flag with an `e` or an `f` in it, even `--quiet`, makes the client take the script for a path. */
export function sedPaths(args: readonly Argument[]): Argument[] {
  // The empty word of BSD's `-i ''` is a backup suffix.
  const rest = args.filter((arg, at) => arg.text !== "" || !/^-[a-zA-Z]*[iI]$/.test(args[at - 1]?.text ?? ""));
  const named: Argument[] = [];
  let hasScript = false;
  let at = 0;
  for (let text; isFlag((text = rest[at]?.text ?? ""));) {
    if (lists("-f --file", text)) named.push(...rest.slice(at + 1, at + 2));
    at += lists("-e -f --expression --file", text) ? 2 : 1;
    hasScript ||= /[ef]/.test(text);
    if (text === "--") break;
  }
  return named.concat(rest.slice(hasScript ? at : at + 1));
}

const JQ_SKIPS = "--arg --argjson --args --jsonargs --indent -L --library-path";

/** The client skips one word after `--arg`, which takes two; so it takes the value for the filter, and the filter for a path. */
export function jqPaths(args: readonly Argument[]): Argument[] {
  const paths: Argument[] = [];
  let hasFilter = false;
  for (let at = 0, arg; (arg = args[at]); at++) {
    const [name, attached] = splitFlag(arg.text);
    if (!arg.text.startsWith("-")) {
      if (hasFilter) paths.push(arg);
      hasFilter = true;
    } else if (/^(?:-[a-zA-Z]*f|--from-file$|--run-tests$)/.test(name)) {
      if (attached !== undefined) paths.push(part(arg, attached));
      hasFilter = true;
    } else if (lists("--slurpfile --rawfile", arg.text)) {
      paths.push(...args.slice(at + 2, at + 3));
      at += 2;
    } else if (lists(JQ_SKIPS, arg.text)) at++;
  }
  return paths;
}
