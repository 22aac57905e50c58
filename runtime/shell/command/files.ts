// The files and hosts that a command's arguments name.
import {
  baseName,
  type Certainty,
  type FileAction,
  type FileFilter,
  hasHole,
  isUnknown,
  MAYBE,
  NO,
  OTHER,
  parentOf,
  relativeTo,
  TEXT,
  type Text,
  WORDS,
  YES,
} from "../../core/index.js";
import { type Field, fillHoles } from "../context/fields.js";
import { type Frame, pathFrom, type Reader } from "../context/frame.js";
import { expandGlob, isGlob } from "../context/globs.js";
import type { ShellState } from "../context/state.js";
import { isTracked } from "./checkout.js";

type FileTraits = Pick<FileAction, "kind"> & Partial<Omit<FileAction, "path">>;

export const NO_FILE = /^(?:-?|\/dev\/(?:null|zero|tty|u?random|std\w+|fd\/\d+))$/;

/** Notes that a word is used as a file. Returns the paths, with holes where they are not known. */
export function addFile(word: Field, traits: FileTraits, cwd: Text, frame: Frame): Text[] {
  const { reader, span } = frame;
  // What a script of the project's does with a secret is use, as long as it does not print it.
  const use = frame.inScript && traits.kind === "read" && traits.use !== "print" ? "setting" : traits.use;
  const add = (path: Text, more: Partial<FileAction> = {}) => {
    reader.spend(8);
    reader.actions.push({ span, certain: true, recursive: false, ...traits, use, ...more, path });
    return path;
  };
  if (NO_FILE.test(word.text)) return [];
  if (word.found) {
    const { recursive = false } = traits;
    return word.found.places.map(({ root, filter }) =>
      add(root, { recursive: true, filter: recursive ? withContents(filter) : filter }),
    );
  }
  const from = hasHole(cwd) ? reader.workspace.cwd : cwd;
  const place = (text: string, certain: boolean) => locations(text, from, frame).map((path) => add(path, { certain }));
  if (!isUnknown(word.text)) {
    const isFolder =
      word.globbed &&
      !traits.recursive &&
      traits.kind === "read" &&
      reader.workspace.disk.names(pathFrom(from, word.text));
    const paths = isFolder ? [] : place(fillHoles(word.text, "0"), true);
    return hasHole(cwd) && !word.text.startsWith("/") ? [add(pathFrom(cwd, word.text))] : paths;
  }
  const matches = (pattern: string) => (isGlob(pattern) ? expandGlob(pattern, from, reader, true) : []);
  for (const guess of word.guesses ?? [])
    if (!hasHole(guess) && !NO_FILE.test(guess)) for (const it of [guess, ...matches(guess)]) place(it, true);
  for (const text of possibleFiles(word.text, matches)) place(text, false);
  return [add(pathFrom(cwd, word.text))];
}

/** For a test or a glob, which shows only whether a file exists. */
export function lookAt(word: Field, { cwd }: ShellState, frame: Frame): void {
  addFile(word, { kind: "read", use: "setting", byShell: true, via: frame.via }, cwd, frame);
}

/** A folder that is found is taken with all that is in it. */
function withContents(filter: FileFilter): FileFilter {
  const isFound = (path: string): boolean =>
    filter.finds?.(path) === true || (path !== "" && isFound(path.slice(0, Math.max(0, path.lastIndexOf("/")))));
  return { ...filter, reaches: (path, isFolder) => filter.reaches(path, isFolder) || isFound(path) };
}

/** `"$DIR/.env"` may be the `.env` here or at home, and `.e$X` any file that starts so. A bare `$X` says nothing. */
function possibleFiles(text: Text, matches: (pattern: string) => string[]): string[] {
  const name = baseName(text);
  const [, below] = /^[\ufdd0\ufdd1\ufdd3]+\/(.*)/s.exec(text) ?? [];
  const telling = fillHoles(name, "") !== "" && !isUnknown(name.charAt(0));
  return (below === undefined ? [text] : [below, `~/${below}`]).flatMap((path) => [
    ...(fillHoles(path, "") === "" ? [] : [fillHoles(path, OTHER)]),
    ...(telling ? matches(fillHoles(path, "*")) : []),
  ]);
}

/** After a symlink, `..` leads somewhere else than the text suggests. `/proc/self` leads back to the command's own. */
function locations(file: string, cwd: string, { reader: { workspace } }: Frame): string[] {
  const written = workspace.resolve(file, cwd);
  const [, link, rest = ""] =
    /^\/proc\/[^/]+(?:\/task\/[^/]+)?\/(cwd|root)(\/.*)?$/s.exec(file.startsWith("/proc/") ? file : written) ?? [];
  const path = link ? workspace.resolve(`.${rest}`, link === "cwd" ? cwd : "/") : written;
  const real =
    file.includes("..") && !link ? workspace.disk.realPath(file.startsWith("/") ? file : `${cwd}/${file}`) : undefined;
  return real && real !== path ? [path, real] : [path];
}

/** Whether a word that may be a file looks like one, or names one that exists. */
export function mayBeFile(text: Text, cwd: Text, { workspace }: Reader): boolean {
  if (/^[^\s./]*[./]\S*$/.test(text)) return true;
  const path = pathFrom(cwd, text);
  return (
    !hasHole(path) && path.length < 1000 && workspace.disk.realPath(path) !== undefined && !workspace.disk.names(path)
  );
}

/** The word, and the paths inside it: `@.env`, `key=.env`, `HEAD:.env`, `./.env:/app/.env`, `file:///…`. */
export function filesWithin(word: Field): Field[] {
  const text = word.text.replace(/^fileb?:\/\//, "");
  if (/^[a-z][\w+.-]*:\/\//i.test(text)) return [];
  const pieces = /\s/.test(text)
    ? []
    : text.split(/[=:@,;<]/, 8).filter((piece) => piece !== text && /[./]/.test(piece));
  return [{ ...word, text }, ...pieces.map((piece) => ({ text: piece }))];
}

/** The host of a URL, of `host:port` or of `user@host:path`. It is a hole where programs may read it in different ways. */
export function hostIn(address: Text): Text {
  const [, scheme, authority = ""] = /^([a-z][\w+.-]*:\/+)?([^/?#]*)/i.exec(address) ?? [];
  const [, host, port = ""] = /^(?:[\w.~%:!+=-]*@)?(\[[\da-f:.]+\]|[\p{L}\d._-]*)(:.*)?$/iu.exec(authority) ?? [];
  if (host === undefined || /[@\\]/.test(port) || isUnknown(port) || (scheme && !/^[:\d\ufdd2]*$/.test(port)))
    return TEXT;
  if (host === "") return scheme ? TEXT : "localhost";
  // `0x7f.1` and names beyond ASCII have other spellings.
  try {
    return new URL(`http://${host}`).hostname.replace(/(?<!\.)\.+$/, "");
  } catch {
    return TEXT;
  }
}

/** Folders and files that a build or an install makes again. */
const REBUILDABLE =
  /^(?:node_modules|dist|build|_build|out|target|coverage|htmlcov|obj|tmp|temp|__pycache__|DerivedData|Pods|CMakeFiles|cmake-build-\w+|TestResults|zig-out|dist-newstyle|_site|test-results|playwright-report|storybook-static|\.?venv|\.(?:next|nuxt|output|svelte-kit|astro|turbo|vite|cache|parcel-cache|tox|nox|gradle|build|dart_tool|eggs|hypothesis|ipynb_checkpoints|zig-cache|stack-work|nyc_output|coverage|eslintcache|DS_Store|tmp|\w+_cache)|.*\.(?:egg-info|pyc|pyo|o|class|tsbuildinfo))$/;

const SYSTEM_FILE =
  /^\/(?:dev\/(?:[shv]d|xvd|nvme|mmcblk|r?disk|md|dm-|loop|mapper\/|k?mem)|(?:etc|boot|s?bin|lib(?:64)?|sys|proc)\/)/;

/** Whether a write or a removal loses what cannot be made again. */
export function lossOf(kind: "write" | "delete", word: Field, path: Text, recursive: boolean, frame: Frame): Certainty {
  const { workspace } = frame.reader;
  if (isUnknown(path)) {
    const isRebuildable =
      path.split("/").some((name) => REBUILDABLE.test(name)) && !path.includes("..") && !path.includes(WORDS);
    return kind === "delete" && !isRebuildable && (recursive || path.includes(WORDS)) ? MAYBE : NO;
  }
  if (kind === "write")
    return (SYSTEM_FILE.test(path) && !workspace.contains(path)) ||
      (recursive && !word.found && workspace.isCritical(path) && !workspace.contains(path))
      ? YES
      : NO;
  if (word.found?.isNamedBy?.((glob) => REBUILDABLE.test(glob))) return NO;
  // `rm -r link/` empties the folder that the link leads to.
  const real = word.text.endsWith("/")
    ? workspace.disk.follow(path)
    : `${workspace.disk.follow(parentOf(path))}/${baseName(path)}`.replace("//", "/");
  if ([path, real].every((it) => isDisposable(it, frame))) return NO;
  const takesAll =
    recursive || word.found !== undefined || (word.globbed && /(?:^|\/)\.?\*(?:\.\*)?$/.test(word.written ?? ""));
  return takesAll || !workspace.contains(real) || real.includes("/.git/") ? YES : NO;
}

export function isEnvironment(path: Text): boolean {
  return /^\/proc\/[^/]+\/environ$/.test(path);
}

/** Whether replacing this file's contents loses a database. */
export function isDatabase(path: Text, frame: Frame): boolean {
  const isNamed = /\.(?:db|sqlite3?|duckdb)$/.test(path) && !hasHole(path) && !SCRATCH_FILE.test(baseName(path));
  return isNamed && !isDisposable(path, frame) && frame.reader.workspace.disk.realPath(path) !== undefined;
}

/** Logs, leftovers, lock files, and whatever is named as a throw-away. */
const SCRATCH_FILE =
  /(?:\.(?:bak|orig|rej|old|sw[op]|log|pid|out|test|prof|lock|exe|tgz|zip|gz)|~|-lock\.\w+)$|(?:^|[._-])(?:te?mp|scratch|debug|probe|repro|coverage)(?:[._-]|\d|$)/i;

/** Whether a file is the only copy of someone's work: git does not track it, and this line did not make it. */
export function isOnlyCopy(path: Text, frame: Frame): boolean {
  const { workspace, actions, moved } = frame.reader;
  if (moved.has(path)) return true;
  if (hasHole(path) || frame.inScript || SCRATCH_FILE.test(baseName(path)) || isDisposable(path, frame)) return false;
  frame.reader.spend(actions.length >> 4);
  const isNew =
    workspace.disk.realPath(path) === undefined && actions.some((it) => it.kind === "write" && it.path === path);
  return !isNew && workspace.disk.target(path) === undefined && !isTracked(path, frame.reader);
}

/** Whether it holds only build output, temporary files, or what this line has made. */
export function isDisposable(path: string, { reader: { workspace, created, moved }, inScript }: Frame): boolean {
  if ([...moved].some((place) => (relativeTo(path, place) ?? relativeTo(place, path)) !== undefined)) return false;
  if ([...created].some((folder) => relativeTo(folder, path) !== undefined)) return true;
  const inner = workspace.directories.map((it) => workspace.relative(it, path)).find((it) => it !== undefined);
  if (inner === undefined) {
    const scratch = /^(?:\/private)?\/(?:var\/)?tmp\/[^/]+/.exec(path)?.[0];
    return (
      scratch !== undefined &&
      ![workspace.home, ...workspace.directories].some((it) => relativeTo(scratch, it) !== undefined)
    );
  }
  // .NET builds into `bin` and `obj`.
  if (baseName(path) === "bin" && workspace.disk.realPath(`${parentOf(path)}/obj/project.assets.json`)) return true;
  const names = inner.split("/");
  // `src/build` is as likely to be source as output.
  const at = names.findIndex(
    (name, at) =>
      REBUILDABLE.test(name) &&
      (!/^[a-z]+$/.test(name) || !names.slice(0, at).some((it) => /^(?:src|lib|\.git)$/.test(it))),
  );
  if (at >= 0 || !inScript) return at >= 0;
  // A script of the project's knows which of the ignored folders its own build makes.
  const ignored = workspace.disk.text(`${workspace.root}/.gitignore`)?.split(/\r?\n/) ?? [];
  return ignored.some((line) => names.includes(line.trim().replaceAll(/^(?:\*\*)?\/|\/$/g, "") || OTHER));
}
