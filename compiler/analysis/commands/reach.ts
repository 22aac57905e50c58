/*
 * The hook stops more than a rule's text: `git push --force *` also stops `git push -f`, and an exception may hold for
 * one spelling of a command and not for another. These functions say when a comparison of texts is still sound.
 */
import type { Pattern } from "../../../runtime/targets/claude/rules/pattern.js";

/** A Bash pattern as a policy spells it. Undefined for a pattern of another kind. */
export function commandText(pattern: Pattern): string | undefined {
  return pattern.kind === "command" && pattern.shell === "Bash" ? pattern.glob.literals.join("*") : undefined;
}

/** A pattern for all that the hook may stop by this one, whose options count in any spelling and place. */
export function reachOf(pattern: string): string {
  const words = pattern.split(" ").filter((word) => word !== "*");
  const first = words.findIndex((word) => word.startsWith("-"));
  const command = words.slice(0, first).join(" ");
  return first < 1 || command.includes("*") ? pattern : `${command} *`;
}

/** Whether `pattern` is `wider` with more words at its end, so that in every reading it matches no more. */
export function isNarrowing(pattern: string, wider: string): boolean {
  return pattern === wider || (wider.endsWith(" *") && `${pattern} `.startsWith(wider.slice(0, -1)));
}

/** Whether two patterns name different programs or subcommands before either has a star or an option. */
export function areApart(a: string, b: string): boolean {
  const [ours, theirs] = [leadingWords(a), leadingWords(b)];
  return ours.slice(0, theirs.length).some((word, at) => word !== theirs[at]);
}

function leadingWords(pattern: string): string[] {
  const words = pattern.split(" ");
  const end = words.findIndex((word) => /^-|\*/.test(word));
  return end < 0 ? words : words.slice(0, end);
}

/** A plain command that the pattern matches. */
export function sampleOf(pattern: string): string {
  return pattern.replace(/ \*$/, "").replaceAll("*", "x");
}

/** The command, and guesses at other ways to write it. Only the runtime can tell which of them mean the same. */
export function respellings(command: string): string[] {
  const [program = "", ...args] = command.split(" ");
  const options = args.filter((word) => word.startsWith("-"));
  const operands = args.filter((word) => !word.startsWith("-"));
  const forms = [
    args,
    ...args.flatMap((word, at) => shorterForms(word).map((other) => args.with(at, other))),
    [...operands, "x", ...options],
    [...operands, ...options.toReversed()],
    ["-C", "x", ...args],
  ];
  const commands = forms.map((words) => [program, ...words].join(" "));
  return [...new Set([...commands, `/usr/bin/${command}`, `sudo ${command}`, `bash -c '${command}'`])];
}

function shorterForms(word: string): string[] {
  if (word.startsWith("--")) return [word.slice(1, 3), word.slice(0, -1), `${word}=true`];
  if (!word.startsWith("-")) return [word.slice(0, 1)];
  const letters = word.slice(1).split("");
  return [letters.map((letter) => `-${letter}`).join(" "), `-${letters.toReversed().join("")}`, `-v${word.slice(1)}`];
}
