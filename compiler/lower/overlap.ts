import type { PathPattern, PathSegment, PathToken } from "../native/pattern.js";

/** Whether some one path could match both patterns, their parents aside. It errs towards yes on classes. */
export function pathsOverlap(a: PathPattern, b: PathPattern): boolean {
  return sequencesOverlap<PathSegment>(a.segments, b.segments, (it) => it === "**", segmentsOverlap);
}

export function segmentsOverlap(a: PathSegment, b: PathSegment): boolean {
  if (a === "**" || b === "**") return true;
  const agree = (x: PathToken, y: PathToken) => x.kind !== "text" || y.kind !== "text" || x.text === y.text;
  return sequencesOverlap(characters(a), characters(b), (it) => it.kind === "star", agree);
}

function characters(tokens: readonly PathToken[]): PathToken[] {
  return tokens.flatMap<PathToken>((token) =>
    token.kind === "text" ? token.text.split("").map((text) => ({ kind: "text", text })) : token,
  );
}

/** Row by row over pairs of positions: a pair is reachable if the parts before it can match one same sequence. */
function sequencesOverlap<T>(
  a: readonly T[],
  b: readonly T[],
  isStar: (item: T) => boolean,
  agree: (x: T, y: T) => boolean,
): boolean {
  const starAt = (items: readonly T[], at: number) => items[at] !== undefined && isStar(items[at]);
  let row = new Set([0]);
  for (let i = 0; ; i++) {
    const next = new Set<number>();
    for (const j of row) {
      const [x, y] = [a[i], b[j]];
      if (starAt(a, i) || starAt(b, j)) {
        next.add(j);
        if (j < b.length) row.add(j + 1);
      } else if (x !== undefined && y !== undefined && agree(x, y)) next.add(j + 1);
    }
    if (i === a.length || row.size === 0) return row.has(b.length);
    row = next;
  }
}
