/* Claude Code accepts front matter that is not valid YAML, so it is read key by key, and not parsed. */

const FRONT_MATTER = /^\s*---[ \t]*\r?\n.*?(?=^---)/msy;

/** A top-level key's line, with the lines under it. */
export interface Entry {
  /** What follows the colon. */
  readonly value: string;
  /** Where that starts in the file. */
  readonly start: number;
}

export function readEntry(text: string, key: string): Entry | undefined {
  const [head = ""] = new RegExp(FRONT_MATTER).exec(text) ?? [];
  const found = new RegExp(`^(["']?${key}["']?[ \\t]*:)(.*(?:\\r?\\n(?:[ \\t#-].*)?$)*)`, "m").exec(head);
  const [, label = "", value = ""] = found ?? [];
  return found ? { value, start: found.index + label.length } : undefined;
}

/** A value that is one word, such as a name or a mode. */
export function readWord(text: string, key: string): string | undefined {
  return /^\s*["']?([^\s"'#]+)/.exec(readEntry(text, key)?.value ?? "")?.[1];
}

/** A comment or a rule. Whether the rules are a list or one string, what lies between them means nothing. */
const TOKEN = /(?<=\s)#.*|[A-Za-z*][\w*-]*(?:\([^)]*\)?)?/g;

/** The tools or rules that an entry lists, each with where it starts in the file. */
export function toolsIn({ value, start }: Entry): { readonly native: string; readonly start: number }[] {
  return [...value.matchAll(TOKEN)]
    .filter(([token]) => !token.startsWith("#"))
    .map(({ 0: native, index }) => ({ native: native.replaceAll('\\"', '"'), start: start + index }));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
