/* Spaces in braces are kept, as `git fetch{, origin}` needs. This tells those from the space in `*.{key, pem}`. */
import type { Subject } from "../../grammar/ast.js";

/** A space at the edge of a choice, in the expanded text. */
export interface ChoiceSpace {
  readonly at: number;
  /** It follows a comma in braces that read as an ordinary list: no choice is empty, and the first has no space. */
  readonly followsComma: boolean;
}

/** The spaces at both edges of one of `options`. */
export function spacesOf(option: string, options: readonly string[]): ChoiceSpace[] {
  const [before, after] = [option.length - option.trimStart().length, option.length - option.trimEnd().length];
  if (before + after === 0 || before === option.length) return [];
  const isList = /^\S/.test(options[0] ?? "") && !options.includes("");
  return [
    ...Array.from({ length: before }, (_, at) => ({ at, followsComma: isList })),
    ...Array.from({ length: after }, (_, at) => ({ at: option.length - after + at, followsComma: false })),
  ];
}

/** The pattern that was meant, if a space in its braces was there only for the eye. */
export function withoutStraySpaces(subject: Subject, text: string, spaces: readonly ChoiceSpace[]): string | undefined {
  if (spaces.length === 0) return undefined;
  const isCommand =
    subject === "bash" || subject === "powershell" || (subject === "native" && /^(?:Bash|PowerShell)\(/.test(text));
  const isStray = isCommand ? breaksCommand : breaksName;
  const stray = new Set(spaces.filter((space) => isStray(text, space)).map(({ at }) => at));
  const meant = text.replaceAll(/\s/g, (space, at: number) => (stray.has(at) ? "" : space)).trim();
  return meant === text.trim() ? undefined : meant;
}

/** The same for the text of a condition, which keeps its outer spaces. */
export function textWithoutStraySpaces(text: string, spaces: readonly ChoiceSpace[]): string | undefined {
  const stray = new Set(spaces.filter(({ followsComma }) => followsComma).map(({ at }) => at));
  return stray.size === 0 ? undefined : text.replaceAll(/\s/g, (space, at: number) => (stray.has(at) ? "" : space));
}

/** It splits a word, as in `--{force, mirror}`, or doubles a space in a pattern without a star, which is compared as is. */
function breaksCommand(text: string, { at, followsComma }: ChoiceSpace): boolean {
  const before = text.charAt(at - 1);
  return (followsComma && /[-:/.=@_]/.test(before)) || (before === " " && !text.includes("*"));
}

function breaksName(text: string, { at, followsComma }: ChoiceSpace): boolean {
  return followsComma || /[/.]/.test(text.charAt(at - 1)) || /[/.)]/.test(text.charAt(at + 1));
}
