import type { Glob, HostPattern, PathSegment, PathToken } from "../../../../runtime/core/index.js";
import { type PathPattern } from "../../../../runtime/targets/claude/rules/pattern.js";
import { split } from "../../../../runtime/patterns.js";

/**
 * Writes regexes that do not backtrack. For a literal between two stars the leftmost match is as good as any, so it is
 * found once and committed to: JavaScript has no atomic group, but `(?=(.*?literal))\1` is one. The same holds for the
 * segments between two `**`. Only the last star is left free, to let the ending line up.
 */
class RegexWriter {
  private groups = 0;

  /** Pieces that a repeat of `unit` separates. They are written lazily, since groups are numbered left to right. */
  separated(pieces: readonly (() => string)[], unit: string): string {
    const step = (piece: () => string, at: number) => {
      if (at === 0) return piece();
      if (at === pieces.length - 1) return `${unit}*${piece()}`;
      const group = ++this.groups;
      return `(?=(${unit}*?${piece()}))(?:\\${group})`;
    };
    return pieces.map(step).join("");
  }

  glob(literals: readonly string[], unit: string): string {
    const pieces = literals.filter((literal, at) => literal !== "" || at === 0 || at === literals.length - 1);
    return this.separated(
      pieces.map((literal) => () => escapeRegex(literal)),
      unit,
    );
  }

  segment(tokens: readonly PathToken[]): string {
    const pieces = split(tokens, (token) => token.kind === "star").map((piece) => () => piece.map(tokenRegex).join(""));
    const nonEmpty = tokens.every((token) => token.kind === "star") ? "(?=[^/])" : "";
    return nonEmpty + this.separated(pieces, "[^/]");
  }
}

export function globRegex({ literals, optionalTail }: Glob): string {
  if (optionalTail && literals.length === 2) return `^${escapeRegex((literals[0] ?? "").slice(0, -1))}(?: .*)?$`;
  return `^${new RegexWriter().glob(literals, ".")}$`;
}

export function hostRegex({ subdomains, labels }: HostPattern): string {
  if (labels.length === 0) return "^.*$";
  const writer = new RegexWriter();
  return `^${subdomains ? ".+\\." : ""}${labels.map(({ literals }) => writer.glob(literals, "[^.:]")).join("\\.")}$`;
}

/** Matches the anchor and the segments, and stops there: the runtime adds the ending. */
export function pathRegex({ anchor, segments, directoryOnly }: PathPattern): string {
  const writer = new RegexWriter();
  const runs = split<PathSegment>(segments, (segment) => segment === "**");
  const pieces = runs.map((run, at) => () => {
    const written = run.map((segment) => (segment === "**" ? "" : writer.segment(segment))).join("/");
    return at < runs.length - 1 && run.length > 0 ? `${written}/` : written;
  });
  return `^${escapeRegex(anchor)}${writer.separated(pieces, "(?:[^/]+/)")}${directoryOnly ? "(?=/)" : ""}`;
}

function tokenRegex(token: PathToken): string {
  return token.kind === "text" ? escapeRegex(token.text) : token.kind === "one" ? token.regex : "";
}

function escapeRegex(text: string): string {
  return text.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
