import type { Argument } from "../../argument.js";
import { lists, textsOf } from "../words.js";
import { findHazard } from "./find.js";

/** What no word of the command may match, and why. */
type Signs = readonly (readonly [RegExp, string])[];

const AWK: Signs = [
  [/(?<![a-zA-Z_])system\s*\(/, "the awk program can run a command with `system`"],
  [/(?<!\|)\|(?!\|)(?:[^|/;{}"]*"|&?\s*getline)/, "the awk program may pipe to or from a command"],
  [/@\s*(?:load|include|\w+\s*\()|(?<![a-zA-Z_])extension\s*\(/, "the awk program can load other code"],
  [/"\/inet[46]?\//, "the awk program can open a network connection"],
  [/^(?:-(?![Fv])[a-zA-Z]*?[feEilW]|--(?:fil|e|i|lo|s))/, "an option gives awk code that cannot be seen here"],
];

const JQ: Signs = [
  [/\bsystem\s*\(/, "the jq filter may run a command"],
  [/\b(?:include|import)\b/, "the jq filter may load a module"],
  [/^(?:-[a-zA-Z]*[fL]|--(?:from-file|rawfile|slurpfile|library-path)(?:=|$))/, "an option makes jq load other files"],
];

/** Why a pattern rule does not approve this command, whatever its paths are. */
export function hazardOf(name: string, args: readonly Argument[]): string | undefined {
  if (name === "jq") return firstSign(args, JQ);
  if (lists("awk gawk mawk nawk", name)) return globHazard(name, args) ?? firstSign(args, AWK);
  if (name === "find") return globHazard(name, args) ?? actionHazard(findHazard(textsOf(args)));
  if (lists("cp mv", name) && args.some((arg) => arg.text.startsWith("-"))) {
    return `options can change which files \`${name}\` writes`;
  }
  return undefined;
}

function firstSign(args: readonly Argument[], signs: Signs): string | undefined {
  return signs.find(([sign]) => args.some((arg) => sign.test(arg.text)))?.[1];
}

function globHazard(name: string, args: readonly Argument[]): string | undefined {
  return args.some((arg) => arg.glob) ? `an unquoted glob could expand to an option of \`${name}\`` : undefined;
}

function actionHazard(action: string | undefined): string | undefined {
  return action && `\`find ${action}\` can run commands or touch other files`;
}
