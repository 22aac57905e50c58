import type { Argument } from "../../argument.js";
import { isFlag, lists, splitFlag } from "../words.js";

/** How the client tells a command's paths from its other words. Lists are separated by single spaces. */
export interface Syntax {
  /** Flags whose next word is not a path. */
  readonly skips?: string;
  /** Flags whose value is a path, even when it is attached, clustered or the flag is abbreviated. */
  readonly files?: string;
}

const HERE: Argument = { text: ".", glob: false, unknown: false };

/** Other text that comes from the same word. */
export function part(arg: Argument, text: string): Argument {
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

export function orHere(paths: Argument[]): Argument[] {
  return paths.length > 0 ? paths : [HERE];
}

/** `-e` for `-rne`; anything but a cluster stays as it is. */
export function lastOfCluster(text: string): string {
  return /^-[a-zA-Z]+$/.test(text) ? `-${text.slice(-1)}` : text;
}

/** In a cluster, the first letter that takes a value takes the rest of the cluster, if there is any. */
function takesNextWord(flag: string, skips: string): boolean {
  return flag.startsWith("--") ? lists(skips, flag) : shortValue(flag, skips) === "";
}

export function attachedFile(arg: Argument, files: string): Argument[] {
  if (!isFlag(arg.text)) return [];
  const value = arg.text.startsWith("--") ? longValue(arg.text, files) : shortValue(arg.text, files);
  return value ? [part(arg, value)] : [];
}

function longValue(text: string, files: string): string | undefined {
  const [name, value] = splitFlag(text);
  // These two are flags of their own, not abbreviations.
  return !lists("--exclude --format", name) && ` ${files}`.includes(` ${name}`) ? value : undefined;
}

function shortValue(text: string, files: string): string | undefined {
  const at = text.split("").findIndex((letter) => lists(files, `-${letter}`));
  return at < 0 ? undefined : text.slice(at + 1);
}
