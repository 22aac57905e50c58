// The project's own code: which files are its own, and what the name of a script says that it does.
import { type Activity, baseName, hasHole, type RunAction, type Text, type Word } from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import { type Frame, pathFrom, type Reader } from "../context/frame.js";

const SENDING =
  /^(?:deploy\w*|redeploy|release|publish|push|upload|ship|promote|provision|rollout|migrate|seed|apply|prod|production)$/;
const DESTROYING = /^(?:reset|destroy|drop|purge|wipe|nuke|truncate|flush|teardown|delete|rollback)$/;
const CHECKING = /^(?:tests?|lint|check|typecheck|build|compile|format|fmt|verify|validate|bench|e2e)$/;

/** Where a word means something else: a Gradle project or variant, a formatter's fix, a local repository. */
const LOCAL_SENSE =
  /^:.*:|(?<=\b(?:assemble|bundle|compile|link|lint|test)(?:[A-Z][a-z]{1,20})?)(?<!And|Then)(?:Prod(?:uction)?|Release)+|(?<=\bspotless\w{0,12}:?)[aA]pply|publish(?=(?:ToMaven)?Local$)/g;

/** What a script or a task does besides building, going by its name and its first arguments. */
export function activitiesByName(names: readonly Text[]): Activity[] {
  const words = names
    .flatMap((name) =>
      name
        .replaceAll(LOCAL_SENSE, (word) => (word === "publish" ? "install" : ""))
        .replaceAll(/(?<=[a-z])(?=[A-Z])/g, " ")
        .toLowerCase()
        .split(/[^a-z\d]+/),
    )
    .filter(Boolean);
  // `test:release` and `build:prod` only check or build, and `build-and-deploy` does not.
  const and = words.findIndex((word) => word === "and" || word === "then");
  const isOutward = (word: string) => !/^tests?$/.test(words[0] ?? "") && /^(?:deploy|publish|push|upload)$/.test(word);
  const telling = CHECKING.test(words[0] ?? "")
    ? words.filter((word, at) => (and >= 0 && at > and) || isOutward(word))
    : words;
  return [
    ...(telling.some((word) => SENDING.test(word)) ? (["sends"] as const) : []),
    ...(telling.some((word) => DESTROYING.test(word)) ? (["destroys"] as const) : []),
    ...(telling.some((word) => /^(?:un)?install$/.test(word)) ? (["installs"] as const) : []),
  ];
}

/** A script's name, and the plain words that follow it at once. */
function leadingWords([first, ...rest]: readonly Field[]): Text[] {
  const args = textsOf(rest).filter((text) => text !== "--");
  const end = args.findIndex((text) => !/^[a-z][\w:-]*$/i.test(text));
  return [baseName(first?.text ?? ""), ...args.slice(0, Math.min(2, end < 0 ? 2 : end))];
}

/** Whether a script is told to do nothing but show its help, or what it would do. */
function onlyShows(words: readonly Word[]): boolean {
  const has = (pattern: RegExp) => words.some(({ text }) => pattern.test(text));
  return has(/^--(?:help|dry-?run)$/) && !has(/^(?:false$|--no-dry|--dry-?run=)/i);
}

const TEST_FILE = /\.(?:test|spec)\.[cm]?[jt]sx?$|_(?:test|spec)\.(?:py|rb|exs)$/;

/**
 * Adds to `does` what a script does by its name and its first arguments. With `--help` or `--dry-run` the name stops
 * nothing, but the script may ignore those options, so this returns whether the command can still be approved.
 */
export function judgeByName(words: readonly Field[], does: Set<Activity>): boolean {
  const named = TEST_FILE.test(words[0]?.text ?? "") ? [] : activitiesByName(leadingWords(words));
  if (onlyShows(words)) return named.length === 0;
  for (const activity of named) does.add(activity);
  return true;
}

/** Whether a command in a script may do more than the hook can see, so that the script's name has to speak for it. */
export function isOpaque({ described, does, mayDo, words }: RunAction): boolean {
  const isSeen = described && mayDo.length === 0 && does.every((it) => /^(?:reads|edits|installs)$/.test(it));
  return !isSeen && !onlyShows(words);
}

/** Whether a file is in the project, and was there before this line. */
export function isProjectFile(path: Text, { reader: { workspace, written } }: Frame): boolean {
  return !hasHole(path) && !written.has(path) && workspace.isInside(path);
}

/** The file of a Python module, if its package is in this folder or in `src`. */
export function moduleFile(name: Text, cwd: Text, { workspace }: Reader): string | undefined {
  if (hasHole(cwd) || !/^\w+(?:\.\w+)*$/.test(name)) return undefined;
  const path = name.replaceAll(".", "/");
  const files = [".", "./src"].flatMap((folder) => [`${folder}/${path}.py`, `${folder}/${path}/__main__.py`]);
  const found = files.find((file) => workspace.disk.realPath(pathFrom(cwd, file)));
  return found?.replace("/__main__", "");
}
