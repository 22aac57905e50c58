// Which files a search reaches: by the globs and habits of grep and its kin, or by the expression of `find`.
import {
  baseName,
  type Certainty,
  type FileAction,
  type FileFilter,
  hasHole,
  matchesName,
  MAYBE,
  NO,
  type Text,
  YES,
} from "../../core/index.js";
import { type Field, shellQuote } from "../context/fields.js";
import { type Frame, pathFrom, type Reader } from "../context/frame.js";
import { isGlob, readShellGlob } from "../context/globs.js";
import type { FoundFiles } from "../context/state.js";
import { hasSyntax, type ParsedOption } from "./arguments.js";
import { ignoreLists, trackedFiles } from "./checkout.js";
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
    const test = nameTest(fold(word.text.slice(isNegated ? 1 : 0)), includes);
    return {
      includes,
      test: (name: string) => test(fold(name)),
      files: role !== "exclude-folder",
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
  const tests = meaning.args.options.filter(
    ({ names }) => !/^-(?:type|o|or|delete|exec(?:dir)?|print0?|prune|m(?:ax|in)depth)$|^[()]$/.test(names[0] ?? ""),
  );
  const isByName = isFind && tests.length > 0 && tests.every(({ names }) => names[0] === "-name");
  return { places, names: isByName ? tests.map(({ value }) => value?.text ?? "") : undefined };
}

/** Runs the expression of `find` on a path, where a test of anything but its name, path and type may go either way. */
function findFilter(terms: readonly ParsedOption[], root: Text): FileFilter {
  const nameAt = (at: number) => terms[at]?.names[0] ?? "";
  const isAction = (name: string) => /^-(?:f?print[0f]?|f?ls|exec|execdir|ok|okdir|delete)$/.test(name);
  const isModelled = (name: string) =>
    isAction(name) || /^(?:[()!]|-(?:not|o|or|a|and|prune|type|maxdepth|i?name|i?path|i?wholename|[HLP]))$/.test(name);
  const globs = terms.map(({ names: [name = ""], value }) =>
    readShellGlob((name.startsWith("-i") ? value?.text.toLowerCase() : value?.text) ?? ""),
  );
  const depth = Number(terms.find(({ names }) => names[0] === "-maxdepth")?.value?.text ?? Infinity);
  const run = (path: string, isFolder: boolean) => {
    const whole = path === "" ? root : `${root.replace(/\/$/, "")}/${path}`;
    let [at, acts, prunes] = [0, NO, NO];
    // Each of these is given whether it is reached, and returns whether it holds.
    const term = (reached: Certainty): Certainty => {
      const [name, text = "", glob = []] = [nameAt(at), terms[at]?.value?.text, globs[at++]];
      if (name === "!" || name === "-not") return YES - term(reached);
      if (name === "(") return [anyOfTerms(reached), at++][0] ?? MAYBE;
      if (isAction(name)) acts = Math.max(acts, reached);
      if (name === "-prune") prunes = Math.max(prunes, reached);
      const subject = name.endsWith("name") && !name.endsWith("wholename") ? baseName(whole) : whole;
      if (hasHole(text) || !isModelled(name) || /^-(?:exec|ok)/.test(name)) return MAYBE;
      if (/name$|path$/.test(name))
        return matchesName(glob, name.startsWith("-i") ? subject.toLowerCase() : subject) ? YES : NO;
      if (name !== "-type") return YES;
      return text === "d" ? (isFolder ? YES : NO) : isFolder ? (text.includes("d") ? YES : NO) : MAYBE;
    };
    const all = (reached: Certainty) => {
      let holds = YES;
      while (at < terms.length && !/^(?:\)|-or?|,)$/.test(nameAt(at)))
        holds = Math.min(holds, term(Math.min(reached, holds)));
      return holds;
    };
    const anyOfTerms = (reached: Certainty): Certainty => {
      let holds = all(reached);
      while (/^(?:-or?|,)$/.test(nameAt(at)))
        holds = Math.max(holds, all(nameAt(at++) === "," ? reached : Math.min(reached, YES - holds)));
      return holds;
    };
    const holds = anyOfTerms(YES);
    return { isFound: (terms.some((_, it) => isAction(nameAt(it))) ? acts : holds) !== NO, isPruned: prunes === YES };
  };
  const isWithin = (path: string, room: number) => !(path.split("/").length + room > depth);
  return {
    reaches: (path, isFolder) =>
      isFolder ? isWithin(path, 1) && !run(path, true).isPruned : isWithin(path, 0) && run(path, false).isFound,
    finds: (path) => run(path, true).isFound,
    exact: terms.every(
      ({ value }, at) => isModelled(nameAt(at)) && (isAction(nameAt(at)) || !hasHole(value?.text ?? "")),
    ),
    links: terms.some(({ names }) => /^-(?:L|follow)$/.test(names[0] ?? "")) ? "follow" : undefined,
  };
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
