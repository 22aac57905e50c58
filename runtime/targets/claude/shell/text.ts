import type { Effect, Rule } from "../../../core/index.js";
import type { CommandForm, Matcher } from "../matcher.js";
import type { Argument, Command } from "./syntax/line.js";

export const EXACT: readonly CommandForm[] = ["exact"];
export const PATTERNS: readonly CommandForm[] = ["prefix", "wildcard"];
/** Only a star matches this. */
export const ANY_WORD = "\0";

/** Prefix and wildcard rules take a run of blanks for one space; exact rules do not. */
export function matchText(effect: Effect, text: string, rules: Matcher): Rule | undefined {
  const rule = rules.command(effect, "Bash", text);
  if (rule || !/\t| {2}/.test(text)) return rule;
  return rules.command(effect, "Bash", text.replaceAll(/[ \t]+/g, " "), PATTERNS);
}

/**
 * The text that rules see: the command from the word at `at`, which alone loses its quotes, or all of it if that is left
 * out. A command with a variable or a newline in it is put together again from its words.
 */
export function commandText({ text, start, args, assignments }: Command, at?: number): string {
  if (/\$[A-Za-z_]|\n/.test(text))
    return [...(at === undefined ? assignments : []), ...args.slice(at).map(requoted)].join(" ");
  const name = at === undefined ? undefined : args[at];
  if (name?.start === start && name.text.length === name.end - start) return text;
  return name ? name.text + text.slice(name.end - start) : text;
}

function requoted({ text }: Argument): string {
  return /^$|["'\\\s$`;|&<>(){}*?[\]#]|.~/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : text;
}
