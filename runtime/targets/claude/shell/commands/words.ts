import type { Argument } from "../syntax/line.js";

/** The entries of a list that a table writes as one string. */
export function words(list = ""): string[] {
  return list.match(/\S+/g) ?? [];
}

/** Whether a list that a table writes on one line has this entry. */
export function listHas(list: string, entry: string): boolean {
  return entry !== "" && !entry.includes(" ") && ` ${list} `.includes(` ${entry} `);
}

export function textsOf(args: readonly Argument[]): string[] {
  return args.map((arg) => arg.text);
}

/** A lone `-` is an operand. */
export function isFlag(text: string): boolean {
  return text.length > 1 && text.startsWith("-");
}

/** `--name=value` as its name and its value. */
export function splitFlag(text: string): [name: string, value?: string] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text] : [text.slice(0, equals), text.slice(equals + 1)];
}
