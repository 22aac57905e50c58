// Which files a search reaches: by the globs and habits of grep and its kin.
import { baseName, type FileAction, type FileFilter, hasHole, matchesName, type Text } from "../../core/index.js";
import { type Field, shellQuote } from "../context/fields.js";
import { type Frame, pathFrom, type Reader } from "../context/frame.js";
import { isGlob, readShellGlob } from "../context/globs.js";
import type { FoundFiles } from "../context/state.js";
import { hasSyntax } from "./arguments.js";
import { ignoreLists, trackedFiles } from "./checkout.js";
import { findFilter, isFoundByName } from "./find.js";
import { type Argument, type Meaning } from "./meaning.js";

/** The test of a recursive search below `root`, by its options. */
export function searchFilter(meaning: Meaning, root: Text, reader: Reader): FileFilter {
  const lists = meaning.changes.flatMap(({ skips }) => (skips ? [skips] : []));
  const skips = lists[0]?.filter((kind) => lists.every((list) => list.includes(kind))) ?? [];
  const allIgnoreCase = meaning.args.options.some(({ names }) => names[0] === "--glob-case-insensitive");
  const ordered = meaning.values.toSorted((a, b) => Number(isIglob(a)) - Number(isIglob(b)));
  const globs = ordered.flatMap((value) => {
    const { role, word } = value;
    if (role !== "include" && role !== "exclude" && role !== "exclude-folder") return [];
    const includes = isInclusion(value);
    const isNegated = role === "include" && !includes;
    const fold = (text: string) => (allIgnoreCase || isIglob(value) ? text.toLowerCase() : text);
    const glob = fold(word.text.slice(isNegated ? 1 : 0));
    const test = role === "include" ? nameTest(glob, includes) : plainNameTest(glob, role === "exclude-folder");
    return {
      includes,
      test: (name: string) => test(fold(name)),
      files: role !== "exclude-folder" && !(isNegated && glob.endsWith("/")),
      folders: isNegated || role === "exclude-folder",
    };
  });
  const onlyIncluded = globs.find(({ files }) => files)?.includes === true;
  const isTracked = skips.includes("untracked") ? trackedFiles(root, reader) : () => true;
  const listing = skips.some((kind) => kind !== "untracked") ? ignoreLists(root, reader) : () => undefined;
  const reaches = (path: string, isFolder: boolean) => {
    const name = baseName(path);
    const last = globs.findLast((glob) => (isFolder ? glob.folders || glob.includes : glob.files) && glob.test(name));
    if (last ? !last.includes : onlyIncluded && !isFolder) return false;
    const listed = listing(path, isFolder);
    if (listed === "ignored" && skips.includes("ignored")) return false;
    const isHidden = !last && listed !== "brought back" && skips.includes("hidden") && name.startsWith(".");
    return !isHidden && isTracked(path, isFolder);
  };
  const follows = meaning.args.options.some(
    ({ names }) => /^(?:-R|--dereference-recursive|--follow)$/.test(names[0] ?? "") || names.includes("--follow"),
  );
  return { reaches, exact: true, links: follows ? "follow" : "skip" };
}

/** A glob that starts with `!` leaves files out. */
function isInclusion({ role, word }: Argument): boolean {
  return role === "include" && !word.text.startsWith("!");
}

/** ripgrep applies its `--iglob` options after every `--glob`, wherever they stand. */
function isIglob({ option }: Argument): boolean {
  return option?.names[0] === "--iglob";
}

/** GNU grep matches an exclusion against the name alone, and knows neither braces nor `**`. */
function plainNameTest(glob: Text, isFolder: boolean): (name: string) => boolean {
  const tokens = readShellGlob(isFolder ? glob.replace(/\/$/, "") : glob);
  return (name) => !hasHole(glob) && matchesName(tokens, name);
}

/** A glob with folders in it is read so that the search reaches more: by its last name, or not at all. */
function nameTest(glob: Text, includes: boolean): (name: string) => boolean {
  const bare = includes ? baseName(glob) : glob.replaceAll(/^\*\*\/|\/(?:\*\*)?$/g, "");
  const [, start = bare, choices = "", end = ""] = /^([^{]*)\{([^{}]*)\}([^{]*)$/.exec(bare) ?? [];
  if (hasHole(bare) || start.includes("{")) return () => includes;
  const patterns = choices.split(",").map((choice) => readShellGlob(start + choice + end));
  return (name) => patterns.some((tokens) => matchesName(tokens, name));
}

/** The files whose names a command prints, or hands to the command that it runs. */
export function foundFiles(meaning: Meaning, cwd: Text, reader: Reader): FoundFiles {
  const named = meaning.values.filter(
    ({ role, option }) => !option && /^(?:list|use|read|print|revision|delete)$/.test(role),
  );
  const isFind = hasSyntax(meaning.args, "find");
  // A revision or a pattern is no folder, and the names may come from anywhere below this one.
  const isPlace = ({ role, word }: Argument) => role !== "revision" && (isFind || !isGlob(word.text));
  const roots = named.length > 0 && named.every(isPlace) ? named.map(({ word }) => word.text) : ["."];
  const places = roots.map((written) => {
    const root = pathFrom(cwd, written);
    if (isFind) return { root, filter: findFilter(meaning.args.options, written) };
    let filter: FileFilter | undefined;
    const reaches: FileFilter["reaches"] = (...it) => (filter ??= searchFilter(meaning, root, reader)).reaches(...it);
    return { root, filter: { reaches, exact: false, finds: () => false } };
  });
  return { places, ...(isFind && { isNamedBy: (test) => isFoundByName(meaning.args.options, test) }) };
}

/** How to leave a file out of this search, where its spec says so. */
export function exclusions(
  { args, values }: Meaning,
  words: readonly Field[],
  isNamed: boolean,
  frame: Frame,
): FileAction["exclude"] {
  const { option, named } = args.specs.findLast(({ excludes }) => excludes)?.excludes ?? {};
  if (option === undefined || (isNamed && !named)) return undefined;
  const forFolders = args.specs.flatMap(({ options = [] }) => options).find(({ value }) => value === "exclude-folder");
  // The last glob that matches wins. Claude Code takes a word after the operands for a file, so the place is early,
  // and where it cannot be, the name is spelled so that a rule for its ending does not match the word.
  const include = values.findLast(isInclusion);
  const place = frame.detached ? undefined : (include ? include.option?.words.at(-1) : words[0])?.end;
  const isLate = values.some((it) => !it.option && (it.word.end ?? Infinity) < (place ?? 0));
  return (name, isFolder) => {
    if (isFolder && isNamed) return undefined;
    const start = isFolder && forFolders ? `${forFolders.names.at(-1)}=` : values.some(isIglob) ? "--iglob=!" : option;
    const glob = name.replaceAll(/[*?[\]\\{}]/g, "\\$&");
    return { at: place, text: shellQuote(start + (isLate ? glob.replace(/\w$/, "[$&]") : glob)) };
  };
}
