// The project's own code: its script files, its package.json scripts, and the packages that it has.
import { type Activity, baseName, hasHole, type Input, parentOf, type Text } from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import { type Frame, pathFrom, type Reader } from "../context/frame.js";
import { expandGlob } from "../context/globs.js";
import type { Meaning } from "./meaning.js";
import { findProgram } from "./specs.js";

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
export function leadingWords([first, ...rest]: readonly Field[]): Text[] {
  const args = textsOf(rest).filter((text) => text !== "--");
  const end = args.findIndex((text) => !/^[a-z][\w:-]*$/i.test(text));
  return [baseName(first?.text ?? ""), ...args.slice(0, Math.min(2, end < 0 ? 2 : end))];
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

interface Manifest {
  readonly folder: string;
  readonly scripts: Input | undefined;
  readonly json: Input;
}

function recordAt(json: unknown, key?: string): Input | undefined {
  const value = key === undefined ? json : recordAt(json)?.[key];
  return typeof value === "object" && value !== null ? (value as Input) : undefined;
}

/** Bun accepts comments and trailing commas in package.json, and so runs the scripts of such a file. */
function parseManifest(text: string): unknown {
  const bare = text.replaceAll(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, "$1");
  return JSON.parse(bare.replaceAll(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, "$1"));
}

function readManifest(folder: string, { workspace }: Reader): Manifest[] {
  try {
    const json = recordAt(parseManifest(workspace.disk.text(`${folder}/package.json`)?.trim() ?? "null"));
    return json ? [{ folder, json, scripts: recordAt(json, "scripts") }] : [];
  } catch {
    // The package manager will refuse it too.
    return [];
  }
}

/** This folder and those above it, within the working directories. */
function foldersUp(cwd: Text, { workspace }: Reader): string[] {
  const folders: string[] = [];
  for (let at = cwd; !hasHole(at) && at !== "/" && (at === cwd || workspace.contains(at)); at = parentOf(at))
    folders.push(at);
  return folders;
}

/** Whether `npx` would find this program without downloading it. */
export function hasPackage(word: Text, cwd: Text, reader: Reader): boolean {
  if (!/^(?:@[\w.-]+\/)?\w[\w.-]*$/.test(word)) return false;
  const packages = [word, ...(findProgram(word)?.spec.packages ?? [])];
  const lists = ({ json }: Manifest) =>
    ["dependencies", "devDependencies"].some((key) =>
      packages.some((name) => Object.hasOwn(recordAt(json, key) ?? {}, name)),
    );
  return foldersUp(cwd, reader).some(
    (folder) =>
      reader.workspace.disk.realPath(`${folder}/node_modules/.bin/${word}`) ?? readManifest(folder, reader).some(lists),
  );
}

const CHOOSES_PACKAGES = /^(?:--workspaces?|--filter|--recursive|-ws)$/;

export interface PackageScript {
  readonly code: string;
  readonly folder: string;
  /** It is the script that was named, which is given the arguments, and not its `pre` or `post` script. */
  readonly isMain: boolean;
}

/** The scripts that running `name` runs. Undefined if no package.json with scripts can be read. */
export function packageScripts(name: Text, meaning: Meaning, cwd: Text, reader: Reader): PackageScript[] | undefined {
  const [nearest] = foldersUp(cwd, reader).flatMap((folder) => readManifest(folder, reader));
  const choices = meaning.args.options.filter(({ names }) => names.some((it) => CHOOSES_PACKAGES.test(it)));
  const wanted = [...choices.map(({ value }) => value), ...meaning.args.operands].map((it) => it?.text ?? "*");
  const manifests = nearest && (wanted.length > 0 ? workspacePackages(nearest, wanted, reader) : [nearest]);
  if (!manifests?.some(({ scripts }) => scripts)) return undefined;
  return manifests.flatMap(({ folder, scripts = {} }) =>
    [`pre${name}`, name, `post${name}`].flatMap((key) => {
      const code = Object.hasOwn(scripts, key) && scripts[key];
      return typeof code === "string" ? { code, folder, isMain: key === name } : [];
    }),
  );
}

/** The packages of a monorepo that these filters name, or all of them if the filters are more than names. */
function workspacePackages({ folder, json }: Manifest, wanted: readonly Text[], reader: Reader): Manifest[] {
  const listed = Object.values(recordAt(json["workspaces"], "packages") ?? recordAt(json, "workspaces") ?? {});
  const yaml = reader.workspace.disk.text(`${folder}/pnpm-workspace.yaml`) ?? "";
  const globs = [...listed, ...Array.from(yaml.matchAll(/^[ \t]*-\s*["']?([^"'\s]+)/gm), ([, glob]) => glob)].map(
    String,
  );
  const all = globs
    .flatMap((glob) => expandGlob(glob, folder, reader))
    .flatMap((it) => readManifest(pathFrom(folder, it), reader));
  const isNamed = (it: Manifest, text: Text) =>
    [String(it.json["name"]), it.folder].some((name) => baseName(name) === baseName(text));
  const named = all.filter((it) => wanted.some((text) => isNamed(it, text)));
  return named.length >= wanted.length ? named : all;
}
