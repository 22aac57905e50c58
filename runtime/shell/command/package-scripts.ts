// Which package.json scripts a command runs.
import { type Activity, type Input, matchesGlob, readGlob, type Text } from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import type { Frame } from "../context/frame.js";
import { UNKNOWN } from "../context/state.js";
import type { Command } from "./command.js";
import type { Argument, Meaning } from "./meaning.js";
import { MEMBERS, nearestPackage, ROOT, selectPackages, tasksBefore, withoutBraces } from "./packages.js";
import { activitiesByName, judgeByName } from "./scripts.js";

export interface PackageScript {
  /** The name by which it was chosen, which for `prebuild` is `build`. */
  readonly name: string;
  readonly code: string;
  readonly folder: string;
  /** It is a script that was named, which is given the arguments, and not its `pre` or `post` script. */
  readonly isMain: boolean;
}

/** The scripts that npm supplies where package.json has none of that name. pnpm has `restart` too. */
const BUILT_IN: Input = { env: "env", restart: "npm stop; npm start" };

/** The packages of a monorepo that a command's options choose. There are none if it stays in the nearest. */
function selectorsOf({ args: { options, path } }: Meaning, { words }: Command): Text[] {
  const given = (pattern: RegExp) => options.filter(({ names }) => names.some((it) => pattern.test(it)));
  const filters = given(/^--(?:workspace|filter|filter-prod|scope)$/).map(({ value }) => value?.text ?? "*");
  if (filters.length === 0 && given(/^(?:--workspaces|--recursive|-ws)$/).length > 0) {
    // `yarn workspace NAME` names one package, and `yarn workspaces foreach` takes in the root.
    const named = textsOf(words).find((_, at) => words[at - 1]?.text === "workspace");
    filters.push(path[0] === "yarn" ? (named ?? "*") : MEMBERS);
  }
  if (given(/^--include-workspace-root$/).length > 0) return [ROOT, ...(filters.length > 0 ? filters : ["*"])];
  return given(/^--(?:workspace-root|top-level)$/).length > 0 ? [ROOT, ...filters] : filters;
}

/** Whether a name, a glob or pnpm's `/regex/` chooses a script. A regex that could be slow to match chooses them all. */
function chooses(pattern: Text, name: string): boolean {
  if (!/^\/.+\/$/.test(pattern)) return matchesGlob(readGlob(withoutBraces(pattern)), name);
  if (pattern.length + name.length > 99 || /\)[*+{]|(?:[*+?{].*){3}/.test(pattern)) return true;
  try {
    return new RegExp(pattern.slice(1, -1)).test(name);
  } catch {
    return false;
  }
}

/** The scripts that running `pattern` runs. Undefined if no package.json with scripts can be read. */
export function packageScripts(
  pattern: Text,
  meaning: Meaning,
  command: Command,
  cwd: Text,
  frame: Frame,
  selectors = selectorsOf(meaning, command),
): PackageScript[] | undefined {
  const [tool] = meaning.args.path;
  let packages = selectors.length > 0 ? selectPackages(selectors, cwd, frame) : nearestPackage(cwd, frame);
  // Yarn finds a script with a colon in its name in any package.
  if (tool === "yarn" && pattern.includes(":") && !packages.some(({ scripts }) => scripts?.[pattern]))
    packages = selectPackages(["*"], cwd, frame);
  const found = packages.flatMap(({ folder, scripts = {} }) => {
    const named = Object.keys(scripts).filter((name) => chooses(pattern, name));
    return [...new Set([pattern, ...named])].flatMap((main) =>
      [`pre${main}`, main, `post${main}`].flatMap((name) => {
        const code = scripts[name] ?? (name === "restart" || tool === "npm" ? BUILT_IN[name] : undefined);
        return typeof code === "string" ? { name: main, code, folder, isMain: name === main } : [];
      }),
    );
  });
  return found.length > 0 || packages.some(({ scripts }) => scripts) ? found : undefined;
}

/** The scripts that a task of a script runner stands for. */
export function taskScripts(
  { word, option }: Argument,
  meaning: Meaning,
  command: Command,
  cwd: Text,
  frame: Frame,
): PackageScript[] {
  const {
    path: [tool = ""],
    specs: [program],
  } = meaning.args;
  const find = (name: Text, selectors: Text[]) => packageScripts(name, meaning, command, cwd, frame, selectors) ?? [];
  if (program?.scripts === "nearest") {
    // Arguments may follow the name, and a single star stops at a colon.
    const [pattern = ""] = word.text.split(" ");
    const depth = (name: string) => name.split(":").length;
    return find(pattern, []).filter(({ name }) => pattern.includes("**") || depth(name) <= depth(pattern));
  }
  const filters = selectorsOf(meaning, command);
  return word.text.split(",").flatMap((task) => {
    // Turbo takes `package#task`, and nx takes `package:task` or `package:task:configuration`.
    const [, owner, name = task] = (tool === "nx" && !option ? /^([^:]+):(.+)/ : /^([^#]+)#(.+)/).exec(task) ?? [];
    const names = new Set(tool === "nx" && owner ? [name, name.replace(/:[^:]*$/, ""), task] : [name]);
    return [...names].flatMap((it) => [
      ...find(it, owner ? [owner] : filters.length > 0 ? filters : ["*"]),
      ...tasksBefore(it, tool, cwd, frame).flatMap((before) => find(before, ["*"])),
    ]);
  });
}

/**
 * Goes by a script's name. Whether one that `isRead` destroys is left to its code, so the result says if its name claims that.
 */
export function judgeScript(words: readonly Field[], isRead: boolean, meaning: Meaning): boolean {
  const named = new Set<Activity>();
  const [{ text: name } = UNKNOWN, ...args] = words;
  // A slash in a script's name is no folder.
  if (!judgeByName([{ text: name.replaceAll("/", ":") }, ...args], named)) meaning.described = false;
  // `--dry-run` reaches only the last command of a script, so the name still speaks for the others.
  const isNamedToDestroy = isRead && (named.delete("destroys") || activitiesByName([name]).includes("destroys"));
  for (const activity of named) meaning.does.add(activity);
  return isNamedToDestroy;
}
