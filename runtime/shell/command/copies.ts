// Which files a command takes along when it copies, moves, packs or uploads a folder.
import type { ExclusionStyle } from "../../../std/commands/spec.js";
import { baseName, type FileAction, hasHole, matchesName, OTHER, type Text } from "../../core/index.js";
import { type Field, shellQuote } from "../context/fields.js";
import { readShellGlob } from "../context/globs.js";
import type { Argument, Meaning } from "./meaning.js";

/** `path` starts below the folder that is copied. */
type Test = (path: string, isFolder: boolean) => boolean;

/** In these patterns, `*` also matches a slash. */
function matcher(pattern: string): (path: string) => boolean {
  const tokens = readShellGlob(pattern);
  return (path) => matchesName(tokens, path);
}

const endsOf = (path: string) => path.split("/").map((_, at, names) => names.slice(at).join("/"));
const asStored = (path: string) => path.replace(/^\.?\//, "");
const below = (source: string, path: string) => `${source.replace(/\/$/, "")}/${path}`;

/** What a pattern matches in `source`. Each program has its own rules, and none reports a pattern that misses. */
const STYLES: Readonly<Record<ExclusionStyle, (pattern: string, source: string) => Test>> = {
  tar(pattern, source) {
    const matches = matcher(pattern);
    return (path) => endsOf(below(source, path)).some(matches);
  },
  zip(pattern, source) {
    const matches = matcher(asStored(pattern));
    return (path, isFolder) => !isFolder && matches(asStored(below(source, path)));
  },
  aws(pattern) {
    const matches = matcher(pattern);
    return (path, isFolder) => !isFolder && matches(path);
  },
  rsync(pattern, source) {
    const glob = pattern.replaceAll(/^\/|^\*\*\/|\/$/g, "");
    const matches = matcher(glob);
    // The transfer starts inside `src/`, and above `src`. Only `**` matches a slash.
    const start = /(?:^|\/)\.{0,2}$/.test(source) ? "" : `${baseName(source)}/`;
    const fits = (end: string) => glob.includes("**") || end.split("/").length === glob.split("/").length;
    return (path, isFolder) =>
      (isFolder || !pattern.endsWith("/")) &&
      (pattern.startsWith("/") ? [start + path] : endsOf(start + path)).some((end) => fits(end) && matches(end));
  },
};

/** The files that a copy of `source` takes, and how to leave one out. Undefined if the program has no such option. */
export function copiedFiles(
  { args, values }: Meaning,
  source: Field,
): { readonly reaches: Test; readonly exclude: FileAction["exclude"] } | undefined {
  const { option, style } = args.specs.findLast(({ excludes }) => excludes)?.excludes ?? {};
  if (!style) return undefined;
  // GNU tar ignores a pattern that follows the operand.
  const holds = (it: Argument) => style !== "tar" || (it.option?.words[0]?.end ?? Infinity) <= (source.end ?? -1);
  const patternsOf = (wanted: "include" | "exclude"): Text[] =>
    values.flatMap((it) => (it.role === wanted && holds(it) ? it.word.text : []));
  const included = patternsOf("include").map((it): Test => (hasHole(it) ? () => true : STYLES[style](it, source.text)));
  const excluded = patternsOf("exclude").flatMap((pattern): Test[] => {
    const test = STYLES[style](pattern, source.text);
    const takesContents = (path: string) => pattern.endsWith("*") && test(`${path}/${OTHER}`, false);
    return hasHole(pattern) ? [] : [(path, isFolder) => test(path, isFolder) || (isFolder && takesContents(path))];
  });
  // Programs disagree on whether the first or the last match wins, so any inclusion counts.
  const reaches: Test = (path, isFolder) =>
    included.some((test) => isFolder || test(path, false)) || !excluded.some((test) => test(path, isFolder));
  // The line is never changed, since a backup or a release that silently lacks a file is a loss of its own.
  const exclude = (name: string, isFolder: boolean) => {
    const glob = name.replaceAll(/[*?[]/g, "[$&]");
    const pattern = style === "zip" || style === "aws" ? `*${glob}${isFolder ? "/*" : ""}` : glob;
    return { at: undefined, text: shellQuote(option + pattern) };
  };
  return { reaches, exclude: included.length > 0 ? undefined : exclude };
}
