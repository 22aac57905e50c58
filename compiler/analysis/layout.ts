import { posix } from "node:path";
import { foldCase, relativeTo, type Workspace } from "../../runtime/core/index.js";
import type { Host } from "../../runtime/disk.js";
import { createEngineAt, type Engine } from "../../runtime/engine.js";
import { type SystemHost, workspaceAt } from "../../runtime/host.js";
import type { Table } from "../../runtime/table/format.js";
import { toPosix } from "../policy/locate.js";

/** An imagined machine, with no files. Its paths are lowercase, as path patterns are. */
export interface DirectoryLayout {
  readonly home: string;
  /** The project root, where the session starts. */
  readonly root: string;
  /** The root, and then the additional directories. */
  readonly directories: readonly string[];
}

/** A project under home and one apart from it. They share no name, so that no rule can fit both by chance. */
const LAYOUTS = [
  { home: "/home/user", root: "/home/user/my-project" },
  { home: "/users/someone", root: "/my-checkouts/team/repository" },
] as const;

/**
 * What a command does can depend on the disk: `git checkout x` loses work only if `x` is a file. On a `bare` disk
 * only the layout's own folders exist. On a `full` one every path does, and package.json has no scripts.
 */
export const DISKS = ["bare", "full"] as const;
export type ImaginedDisk = (typeof DISKS)[number];

/** Neither has links, or lists anything in a folder. */
const FULL_HOST: Host = {
  realpath: (path) => path,
  readdir: () => [],
  readFile: (path) => (path.endsWith("/package.json") ? '{ "scripts": {} }' : missing()),
};

function hostOf({ home, directories }: DirectoryLayout, disk: ImaginedDisk): Host {
  const exists = (path: string) => [home, ...directories].some((it) => relativeTo(path, it) !== undefined);
  const ifPresent = <Value>(path: string, value: Value) => (exists(path) ? value : missing());
  return disk === "full"
    ? FULL_HOST
    : { exists, realpath: (path) => ifPresent(path, path), readdir: (path) => ifPresent(path, []) };
}

function missing(): never {
  throw new Error("no such file");
}

export type Layouts = readonly [DirectoryLayout, ...DirectoryLayout[]];

export function layoutsFor(additionalDirectories: readonly string[] = []): Layouts {
  return [worldOf(LAYOUTS[0], additionalDirectories), worldOf(LAYOUTS[1], additionalDirectories)];
}

/** Where people's homes are on Linux, macOS, Windows and WSL. */
const HOME = /^(?:\/root|(?:\/mnt)?(?:\/[a-z])?\/(?:home|users)\/[^/*?[]+)(?=\/|$)/;

/**
 * The further layouts in which two spellings name one place. Each home that one of the absolute `paths` spells out may
 * be `~`. And where the project really is, as `~/work/app` or `/srv/app`, a rule for a folder around it covers it too.
 */
export function coincidingLayouts(
  paths: readonly string[],
  place: string | undefined,
  directories: readonly string[],
): DirectoryLayout[] {
  const named = paths.flatMap((path) => HOME.exec(foldCase(path))?.[0] ?? []);
  const apart = [...new Set(named)].map((home) => ({ home, root: LAYOUTS[1].root }));
  const homes = new Set([...LAYOUTS.map(({ home }) => home), ...named]);
  const placed =
    place === undefined ? [] : [...homes].map((home) => ({ home, root: foldCase(place).replace(/^~/, () => home) }));
  return [...apart, ...placed].map((layout) => worldOf(layout, directories));
}

/** Where a project is, as a path rule would spell it. That of a scratch copy in the temporary folder says nothing. */
export function placeOfProject(root: string, host: SystemHost): string | undefined {
  const spell = (path: string) => toPosix(path).replace(/^([a-z]):/i, "/$1");
  const inHome = relativeTo(spell(host.home()), spell(root));
  if (inHome !== undefined) return posix.join("~", inHome);
  return relativeTo(spell(host.temporaryDirectory()), spell(root)) === undefined ? spell(root) : undefined;
}

function worldOf(
  layout: Pick<DirectoryLayout, "home" | "root">,
  additionalDirectories: readonly string[],
): DirectoryLayout {
  const { directories } = workspaceAt({ ...placesIn(layout), host: FULL_HOST }, additionalDirectories);
  return { ...layout, directories };
}

export function workspaceIn(layout: DirectoryLayout, disk: ImaginedDisk): Workspace {
  return workspaceAt({ ...placesIn(layout), host: hostOf(layout, disk) }, layout.directories.slice(1));
}

export function engineIn(layout: DirectoryLayout, table: Table, disk: ImaginedDisk = "full"): Engine {
  return createEngineAt(table, { ...placesIn(layout), host: hostOf(layout, disk) });
}

function placesIn({ home, root }: Pick<DirectoryLayout, "home" | "root">) {
  return { home, root, cwd: root, platform: "linux" };
}

/** A path from a search, as a person would write it: from the project root, from home, or absolute. */
export function pathIn({ home, root, directories }: DirectoryLayout, lowercase: string): string {
  const directory = directories.find((it) => relativeTo(foldCase(it), lowercase) !== undefined) ?? "";
  const path = directory + lowercase.slice(directory.length);
  const inProject = relativeTo(root, path);
  if (inProject !== undefined) return inProject.startsWith("~") ? `./${inProject}` : inProject || ".";
  const inHome = relativeTo(home, path);
  if (inHome !== undefined && LAYOUTS.some((it) => it.home === home)) return posix.join("~", inHome);
  const [, top] = root.split("/");
  return path.startsWith(`/${top}/`) && relativeTo(`/${top}`, home) === undefined ? posix.relative(root, path) : path;
}
