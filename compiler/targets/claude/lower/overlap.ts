import {
  alternatives,
  type Glob,
  type HostPattern,
  matchesGlob,
  type PathSegment,
  type PathToken,
} from "../../../../runtime/core/index.js";
import { printHost, split } from "../../../../runtime/patterns.js";
import type { PathPattern, Pattern } from "../../../../runtime/targets/claude/rules/pattern.js";

/** Whether an allow rule could approve a call that a deny or ask rule stops. It errs towards yes. */
export function couldApprove(allowed: Pattern, stopped: Pattern): boolean {
  if (allowed.kind === "tool" || stopped.kind === "tool") {
    return toolsOf(allowed).some((a) => toolsOf(stopped).some((b) => globsOverlap(a, b)));
  }
  if (allowed.kind === "command" && stopped.kind === "command") {
    return allowed.shell === stopped.shell && globsOverlap(allowed.glob, stopped.glob);
  }
  if (allowed.kind === "name" && stopped.kind === "name") {
    return allowed.tool === stopped.tool && globsOverlap(allowed.glob, stopped.glob);
  }
  if (allowed.kind === "host" && stopped.kind === "host") return globsOverlap(hostGlob(allowed), hostGlob(stopped));
  if (allowed.kind !== "path" || stopped.kind !== "path") return false;
  // An Edit allow also approves reading, but a Read allow approves no edit.
  if (allowed.access === "Read" && stopped.access === "Edit") return false;
  return anchorOf(allowed) !== anchorOf(stopped) || pathsOverlap(withContents(allowed), withContents(stopped));
}

/** Claude Code is taken to start at the project root. */
export function anchorOf({ anchor }: PathPattern): string {
  return anchor === "./" ? "/" : anchor;
}

export function toolsOf(pattern: Pattern): Glob[] {
  const named = (names: string) => names.split(" ").map((name) => ({ literals: [name] }));
  switch (pattern.kind) {
    case "tool":
      return [pattern.glob];
    case "command":
      return named(pattern.shell);
    case "host":
      return named("WebFetch");
    case "path":
      return named(pattern.access === "Read" ? "Read Grep Glob" : "Edit Write NotebookEdit");
    default:
      return named(pattern.tool);
  }
}

export function hostGlob(pattern: HostPattern): Glob {
  return { literals: printHost(pattern).split("*") };
}

function withContents(pattern: PathPattern): PathPattern {
  return { ...pattern, segments: [...pattern.segments, "**"] };
}

function globsOverlap(a: Glob, b: Glob): boolean {
  return alternatives(a).some((x) => alternatives(b).some((y) => literalsOverlap(x, y)));
}

/** Two globs that both have a star share a text if their beginnings agree and their ends do. */
function literalsOverlap(a: readonly string[], b: readonly string[]): boolean {
  if (a.length === 1 || b.length === 1)
    return a.length === 1 ? matchesGlob({ literals: b }, a.join("")) : literalsOverlap(b, a);
  const [startA = "", startB = "", endA = "", endB = ""] = [a[0], b[0], a.at(-1), b.at(-1)];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}

/** The runs of items between stars. */
type Runs<T> = readonly (readonly T[])[];
/** Undefined stands for a class. */
type Character = string | undefined;

/** Whether some one path could match both patterns, their parents aside. It errs towards yes on classes. */
export function pathsOverlap(a: PathPattern, b: PathPattern): boolean {
  return runsOverlap(segmentRuns(a), segmentRuns(b), segmentsOverlap);
}

export function segmentsOverlap(a: PathSegment, b: PathSegment): boolean {
  return a === "**" || b === "**" || runsOverlap(characterRuns(a), characterRuns(b), charactersAgree);
}

function charactersAgree(x: Character, y: Character): boolean {
  return x === y || x === undefined || y === undefined;
}

const segmentRuns = remembered(({ segments }: PathPattern) => split(segments, (it) => it === "**"));

const characterRuns = remembered((tokens: readonly PathToken[]) =>
  split(tokens, ({ kind }) => kind === "star").map((run) =>
    run.flatMap<Character>((token) => (token.kind === "text" ? token.text.split("") : [undefined])),
  ),
);

/** One pattern is compared with many. */
function remembered<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.set(key, value);
    return value;
  };
}

/** Where both have a star, each one's can take the other's middle, so only the beginnings and the ends have to agree. */
function runsOverlap<T>(a: Runs<T>, b: Runs<T>, agree: (x: T, y: T) => boolean): boolean {
  const [startA = [], startB = [], endA = [], endB = []] = [a[0], b[0], a.at(-1), b.at(-1)];
  if (!agreeAt(startA, startB, 0, agree) || !agreeAt(endA, endB, endB.length - endA.length, agree)) return false;
  if (a.length === 1 && b.length === 1) return startA.length === startB.length;
  if (a.length === 1) return middleFits(b, startA, agree);
  return b.length > 1 || middleFits(a, startB, agree);
}

/** The leftmost place for each inner run is as good as any. */
function middleFits<T>(runs: Runs<T>, items: readonly T[], agree: (x: T, y: T) => boolean): boolean {
  const end = items.length - (runs.at(-1)?.length ?? 0);
  let at = runs[0]?.length ?? 0;
  for (const run of runs.slice(1, -1)) {
    while (at + run.length <= end && !agreeAt(run, items, at, agree)) at++;
    at += run.length;
  }
  return at <= end;
}

/** Whether the two agree where they meet, with `run` laid over `items` from `offset`. */
function agreeAt<T>(run: readonly T[], items: readonly T[], offset: number, agree: (x: T, y: T) => boolean): boolean {
  const end = Math.min(run.length, items.length - offset);
  for (let at = Math.max(0, -offset); at < end; at++) if (!agree(run[at] as T, items[at + offset] as T)) return false;
  return true;
}
