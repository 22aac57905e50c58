// The project's package.json files, and the packages of a monorepo.
import { baseName, hasHole, type Input, parentOf, type Text } from "../../core/index.js";
import { type Frame, pathFrom, type Reader } from "../context/frame.js";
import { expandGlob } from "../context/globs.js";
import { findProgram } from "./specs.js";

export interface Manifest {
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

function readJson(text: string | undefined): Input | undefined {
  try {
    return recordAt(parseManifest(text?.trim() ?? "null"));
  } catch {
    // The tool that it is meant for will refuse it too.
    return undefined;
  }
}

function manifestOf(folder: string, text: string | undefined): Manifest[] {
  const json = readJson(text);
  return json ? [{ folder, json, scripts: recordAt(json, "scripts") }] : [];
}

function readManifest(folder: string, { workspace }: Reader): Manifest[] {
  return manifestOf(folder, workspace.disk.text(`${folder}/package.json`));
}

/** A package.json as it is on the disk and, since a write may fail or be skipped, also as the line has written it. */
function manifestVersions(folder: string, { reader, span }: Frame): Manifest[] {
  const file = `${folder}/package.json`;
  const text = reader.written.get(file);
  const written = manifestOf(folder, text);
  // A formatter leaves the scripts as they are.
  const writes = reader.actions.filter(
    (it) =>
      it.kind === "write" &&
      (it.path === file || (file.startsWith(`${it.path}/`) && it.filter?.reaches(file, false))) &&
      (it.byShell || !it.via?.does.includes("builds")),
  );
  if (writes.length > (hasHole(text ?? "") ? 0 : written.length))
    reader.cannotApprove.push({ reason: "the line changes a package.json before it runs a script", span });
  return [...readManifest(folder, reader), ...written];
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

/** The package that a folder is in. */
export function nearestPackage(cwd: Text, frame: Frame): Manifest[] {
  for (const folder of foldersUp(cwd, frame.reader)) {
    const found = manifestVersions(folder, frame);
    if (found.length > 0) return found;
  }
  return [];
}

/** A star matches all that `{a,b}` does. */
export function withoutBraces(glob: string): string {
  return glob.replaceAll(/\{[^{}]*\}/g, "*");
}

/** The monorepo that a folder is in, whose root may be above the working directories. Without one, tools search below. */
function monorepoOf(cwd: Text, frame: Frame): [root: string, globs: string[]] {
  const { reader } = frame;
  for (let at = cwd; !hasHole(at) && at !== parentOf(at) && at !== "/"; at = parentOf(at)) {
    const yaml = withoutBraces(reader.workspace.disk.text(`${at}/pnpm-workspace.yaml`) ?? "");
    const globs = [
      ...manifestVersions(at, frame).flatMap(({ json }) =>
        Object.values(recordAt(json["workspaces"], "packages") ?? recordAt(json, "workspaces") ?? {}),
      ),
      ...Array.from(yaml.matchAll(/(?:^[ \t]*-|[[,])\s*["']?([^"'\s,\]]+)/gm), ([, glob]) => glob),
    ];
    if (globs.length > 0) return [at, globs.map(String)];
  }
  return [nearestPackage(cwd, frame)[0]?.folder ?? cwd, ["**"]];
}

/** Two selectors that no package is named: the root of a monorepo, as turbo spells it, and all its other packages. */
export const [ROOT, MEMBERS] = ["//", "//*"];

/** The packages of a monorepo that these selectors choose. One that is more than a name or a path chooses them all. */
export function selectPackages(selectors: readonly Text[], cwd: Text, frame: Frame): Manifest[] {
  const [root, globs] = monorepoOf(cwd, frame);
  // `**` is followed for two levels, since a whole tree takes too long to walk.
  const folders = globs
    .flatMap((glob) => [glob, glob.replace("**", "*/*")])
    .flatMap((glob) => expandGlob(withoutBraces(glob), root, frame.reader))
    .flatMap((it) => (it.includes("node_modules") ? [] : pathFrom(root, it)));
  // A link can lead to a package that is already there, even to the root.
  const real = (folder: string) => frame.reader.workspace.disk.realPath(folder) ?? folder;
  const distinct = new Map([...folders, root].map((it) => [real(it), it]));
  const all = [...distinct.values()].flatMap((it) => manifestVersions(it, frame));
  const chosen = selectors.flatMap((text) => {
    const name = /^(?!.*\.\.\.)[\w@./-]+$/.test(text) && baseName(text);
    const named = all.filter(({ folder, json }) =>
      text.startsWith(ROOT)
        ? (folder === root) === (text === ROOT)
        : name && [baseName(String(json["name"])), ...folder.slice(root.length).split("/")].includes(name),
    );
    return named.length > 0 ? named : all;
  });
  return [...new Set(chosen)];
}

/** The tasks that turbo.json or nx.json has run before this one, in whichever package. */
export function tasksBefore(task: Text, tool: string, cwd: Text, frame: Frame): Text[] {
  const json = readJson(frame.reader.workspace.disk.text(`${monorepoOf(cwd, frame)[0]}/${tool}.json`));
  const tasks = Object.entries(recordAt(json?.["tasks"] ?? json?.["pipeline"] ?? json?.["targetDefaults"]) ?? {});
  const bare = (name: unknown) => String(recordAt(name)?.["target"] ?? name).replace(/^.*[#^]/, "");
  const before = new Set<Text>();
  const visit = (name: Text) => {
    for (const [key, value] of tasks)
      for (const it of bare(key) === name ? Object.values(recordAt(value, "dependsOn") ?? {}).map(bare) : [])
        if (!before.has(it) && before.add(it)) visit(it);
  };
  visit(task);
  return [...before];
}
