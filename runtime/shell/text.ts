import type { Effect, Rule } from "../call.js";
import type { CommandForm, Matcher } from "../matcher.js";
import type { Command } from "./syntax/line.js";

export const EXACT: readonly CommandForm[] = ["exact"];
export const PATTERNS: readonly CommandForm[] = ["prefix", "wildcard"];

/** Prefix and wildcard rules take a run of blanks for one space; exact rules do not. */
export function matchText(effect: Effect, text: string, rules: Matcher): Rule | undefined {
  const rule = rules.command(effect, "Bash", text);
  if (rule || !/\t| {2}/.test(text)) return rule;
  return rules.command(effect, "Bash", text.replaceAll(/[ \t]+/g, " "), PATTERNS);
}

/** The command as written from the word at `at`, which alone loses its quotes. */
export function sourceFrom({ text, start, args }: Command, at: number): string {
  const name = args[at];
  return name ? name.text + text.slice(name.end - start) : text;
}
