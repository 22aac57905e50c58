import type { Access, Anchor, CommandForm, NamedTool, Shell } from "../../runtime/matcher.js";

/** Literal texts with a star, which stands for any text, between each pair. */
export interface Glob {
  readonly literals: readonly string[];
  /** It ends in ` *`, and also matches without those two characters. */
  readonly optionalTail?: true;
}

export type PathToken =
  | { readonly kind: "text"; readonly text: string }
  /** `?` or a `[…]` class: one character, matched by `regex`. */
  | { readonly kind: "one"; readonly regex: string }
  | { readonly kind: "star" };

/** `**` stands for any number of whole segments, or none. */
export type PathSegment = "**" | readonly PathToken[];

export interface PathPattern {
  readonly kind: "path";
  readonly access: Access;
  readonly anchor: Anchor;
  /** Lowercase. A match covers everything below it too. */
  readonly segments: readonly PathSegment[];
  readonly directoryOnly: boolean;
  readonly negated: boolean;
}

export interface CommandPattern {
  readonly kind: "command";
  readonly shell: Shell;
  readonly form: CommandForm;
  readonly glob: Glob;
}

export interface HostPattern {
  readonly kind: "host";
  /** One or more labels of any text come before `labels`. */
  readonly subdomains: boolean;
  /** A star stays within its label. */
  readonly labels: readonly Glob[];
}

/** What a native rule matches. */
export type Pattern =
  /** `starred` is for the spelling `Tool(*)`, which as an allow rule does a little less than `Tool`. */
  | { readonly kind: "tool"; readonly glob: Glob; readonly starred?: true }
  | { readonly kind: "input"; readonly tool: string; readonly field: string; readonly glob: Glob }
  | { readonly kind: "name"; readonly tool: NamedTool; readonly glob: Glob }
  | CommandPattern
  | PathPattern
  | HostPattern;

/** The runs of `items` between separators. */
export function split<T>(items: readonly T[], isSeparator: (item: T) => boolean): T[][] {
  const runs: T[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) runs.push([]);
    else runs.at(-1)?.push(item);
  }
  return runs;
}

export function readGlob(text: string): Glob {
  return { literals: text.split(/\*+/) };
}

/** The plain globs, with no optional tail, that together match what `glob` does. */
export function alternatives({ literals, optionalTail }: Glob): (readonly string[])[] {
  if (!optionalTail) return [literals];
  return [literals, [...literals.slice(0, -2), (literals.at(-2) ?? "").slice(0, -1)]];
}
