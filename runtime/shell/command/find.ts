// The expression of `find`, run on paper. A test that cannot be made may go either way.
import {
  baseName,
  type Certainty,
  type FileFilter,
  hasHole,
  matchesName,
  MAYBE,
  NO,
  type Text,
  YES,
} from "../../core/index.js";
import { readShellGlob } from "../context/globs.js";
import type { ParsedOption } from "./arguments.js";

const isAction = (name: string) => /^-(?:f?print[0f]?|f?ls|exec|execdir|ok|okdir|delete)$/.test(name);
const isModelled = (name: string) =>
  isAction(name) || /^(?:[()!]|-(?:not|o|or|a|and|prune|type|maxdepth|i?name|i?path|i?wholename|[HLP]))$/.test(name);

/** Whether a test of a name, a path or a type holds. `at` is its place among the terms. */
type Test = (name: string, value: Text, at: number) => Certainty;

function evaluate(terms: readonly ParsedOption[], test: Test): { isFound: boolean; isPruned: boolean } {
  const nameAt = (at: number) => terms[at]?.names[0] ?? "";
  let [at, acts, prunes] = [0, NO, NO];
  // Each of these is given whether it is reached, and returns whether it holds.
  const term = (reached: Certainty): Certainty => {
    const [name, text = "", place] = [nameAt(at), terms[at]?.value?.text, at++];
    if (name === "!" || name === "-not") return YES - term(reached);
    if (name === "(") return [anyOf(reached), at++][0] ?? MAYBE;
    if (isAction(name)) acts = Math.max(acts, reached);
    if (name === "-prune") prunes = Math.max(prunes, reached);
    if (hasHole(text) || !isModelled(name) || /^-(?:exec|ok)/.test(name)) return MAYBE;
    return /(?:name|path|type)$/.test(name) ? test(name, text, place) : YES;
  };
  const all = (reached: Certainty) => {
    let holds = YES;
    while (at < terms.length && !/^(?:\)|-or?|,)$/.test(nameAt(at)))
      holds = Math.min(holds, term(Math.min(reached, holds)));
    return holds;
  };
  const anyOf = (reached: Certainty): Certainty => {
    let holds = all(reached);
    while (/^(?:-or?|,)$/.test(nameAt(at)))
      holds = Math.max(holds, all(nameAt(at++) === "," ? reached : Math.min(reached, YES - holds)));
    return holds;
  };
  const holds = anyOf(YES);
  return { isFound: (terms.some((_, it) => isAction(nameAt(it))) ? acts : holds) !== NO, isPruned: prunes === YES };
}

/** Whether it finds nothing once no name matches the globs that `isChosen` picks. */
export function isFoundByName(terms: readonly ParsedOption[], isChosen: (glob: string) => boolean): boolean {
  return !evaluate(terms, (name, text) => (/^-i?name$/.test(name) && isChosen(text) ? NO : MAYBE)).isFound;
}

/** The files below `root` that it finds. */
export function findFilter(terms: readonly ParsedOption[], root: Text): FileFilter {
  const globs = terms.map(({ names: [name = ""], value }) =>
    readShellGlob((name.startsWith("-i") ? value?.text.toLowerCase() : value?.text) ?? ""),
  );
  const depth = Number(terms.find(({ names }) => names[0] === "-maxdepth")?.value?.text ?? Infinity);
  const run = (path: string, isFolder: boolean) => {
    const whole = path === "" ? root : `${root.replace(/\/$/, "")}/${path}`;
    return evaluate(terms, (name, text, at) => {
      if (name === "-type") return isFolder ? (text.includes("d") ? YES : NO) : text === "d" ? NO : MAYBE;
      const subject = /^-i?name$/.test(name) ? baseName(whole) : whole;
      return matchesName(globs[at] ?? [], name.startsWith("-i") ? subject.toLowerCase() : subject) ? YES : NO;
    });
  };
  const isWithin = (path: string, room: number) => !(path.split("/").length + room > depth);
  return {
    reaches: (path, isFolder) =>
      isFolder ? isWithin(path, 1) && !run(path, true).isPruned : isWithin(path, 0) && run(path, false).isFound,
    finds: (path) => run(path, true).isFound,
    exact: terms.every(
      ({ names: [name = ""], value }) => isModelled(name) && (isAction(name) || !hasHole(value?.text ?? "")),
    ),
    links: terms.some(({ names }) => /^-(?:L|follow)$/.test(names[0] ?? "")) ? "follow" : undefined,
  };
}
