// Why a pattern rule does not approve a command, whatever its paths are. Each function takes the words after the name.
import type { Argument } from "../../syntax/line.js";
import { listHas, textsOf } from "../words.js";
import { findAction, findPaths } from "./programs.js";

/** What no word of the command may match, and why. */
type HazardPatterns = readonly (readonly [RegExp, string])[];

const AWK: HazardPatterns = [
  [/(?<![a-zA-Z_])system\s*\(/, "the awk program can run a command with `system`"],
  [/(?<!\|)\|(?!\|)(?:[^|/;{}%#"]*"|&?\s*getline\b)/, "the awk program may pipe to or from a command"],
  [/@\s*(?:load|include|\w+\s*\()|(?<![a-zA-Z_])extension\s*\(/, "the awk program can load other code"],
  [/"\/inet[46]?\//, "the awk program can open a network connection"],
  [/^(?:-[bcCdDghIkLMnNoOpPrsStVY]*[feEilW]|--(?:fil|e|i|lo|s))/, "an option gives awk code that cannot be seen here"],
];

const JQ: HazardPatterns = [
  [/\bsystem\s*\(/, "the jq filter may run a command"],
  [/\b(?:include|import)\b/, "the jq filter may load a module"],
  [/^(?:-[a-zA-Z]*[fL]|--(?:from-file|rawfile|slurpfile|library-path)(?:=|$))/, "an option makes jq load other files"],
];

const INTEGER = /^-?(?:\d+|0[xX][\da-fA-F]+|\d+#[\da-zA-Z]+)$/;

export function awkHazard(args: readonly Argument[]): string | undefined {
  return globHazard(args) ?? unknownHazard(args) ?? firstHazard(args, AWK);
}

export function jqHazard(args: readonly Argument[]): string | undefined {
  return firstHazard(args, JQ);
}

export function findHazard(args: readonly Argument[]): string | undefined {
  const action = findAction(textsOf(args));
  return action
    ? `\`find ${action}\` can run commands or touch other files`
    : (globHazard(args) ?? unknownHazard(findPaths(args)));
}

export function copyHazard(args: readonly Argument[]): string | undefined {
  return args.some((arg) => arg.text.startsWith("-")) ? "its options can change which files it writes" : undefined;
}

export function testHazard(args: readonly Argument[]): string | undefined {
  const isText = (arg: Argument | undefined) => arg !== undefined && !INTEGER.test(arg.text);
  const evaluates = args.some(({ text }, at) =>
    listHas("-eq -ne -lt -le -gt -ge", text)
      ? isText(args[at - 1]) || isText(args[at + 1])
      : text === "-t" && isText(args[at + 1]),
  );
  return evaluates ? "some shells evaluate text that stands where `test` wants a number" : undefined;
}

function firstHazard(args: readonly Argument[], patterns: HazardPatterns): string | undefined {
  return patterns.find(([pattern]) => args.some((arg) => pattern.test(arg.text)))?.[1];
}

function globHazard(args: readonly Argument[]): string | undefined {
  return args.some((arg) => arg.glob) ? "an unquoted glob could expand to a dangerous option" : undefined;
}

function unknownHazard(args: readonly Argument[]): string | undefined {
  return args.some((arg) => arg.unknown) ? "a word that is not known before it runs could be dangerous" : undefined;
}
