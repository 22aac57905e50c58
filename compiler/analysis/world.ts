import { posix } from "node:path";
import { createEngine, type Engine } from "../../runtime/engine.js";
import type { Host } from "../../runtime/host.js";
import { foldCase } from "../../runtime/paths/case.js";
import { relativeTo, Workspace } from "../../runtime/paths/workspace.js";
import type { Table } from "../../runtime/table/format.js";

/** An imagined machine, so that no result depends on this one. Its paths are lowercase, as path patterns are. */
export interface World {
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

/** No links, and nothing in any directory. */
const EMPTY_HOST: Host = { realpath: (path) => path, readdir: () => [] };

export type Worlds = readonly [World, ...World[]];

export function worldsFor(additionalDirectories: readonly string[] = []): Worlds {
  return [worldOf(LAYOUTS[0], additionalDirectories), worldOf(LAYOUTS[1], additionalDirectories)];
}

/** Where people's homes are on Linux, macOS, Windows and WSL. */
const HOME = /^(?:\/root|(?:\/mnt)?(?:\/[a-z])?\/(?:home|users)\/[^/*?[]+)(?=\/|$)/;

/** A world for each home that one of these absolute paths spells out. Its project lies apart from it. */
export function worldsAtHomes(paths: readonly string[], additionalDirectories: readonly string[] = []): World[] {
  const homes = new Set(paths.flatMap((path) => HOME.exec(foldCase(path))?.[0] ?? []));
  return [...homes].map((home) => worldOf({ home, root: LAYOUTS[1].root }, additionalDirectories));
}

function worldOf(layout: Pick<World, "home" | "root">, additionalDirectories: readonly string[]): World {
  const { directories } = new Workspace(placesIn(layout), additionalDirectories, EMPTY_HOST);
  return { ...layout, directories };
}

export function engineIn(world: World, table: Table): Engine {
  return createEngine(table, { ...placesIn(world), host: EMPTY_HOST });
}

function placesIn({ home, root }: Pick<World, "home" | "root">) {
  return { home, root, cwd: root, platform: "linux" };
}

/** A path from a search, as a person would write it: from the project root, from home, or absolute. */
export function pathIn({ home, root, directories }: World, lowercase: string): string {
  const directory = directories.find((it) => relativeTo(foldCase(it), lowercase) !== undefined) ?? "";
  const path = directory + lowercase.slice(directory.length);
  const inProject = relativeTo(root, path);
  if (inProject !== undefined) return inProject.startsWith("~") ? `./${inProject}` : inProject || ".";
  const inHome = relativeTo(home, path);
  if (inHome !== undefined && LAYOUTS.some((it) => it.home === home)) return posix.join("~", inHome);
  const [, top] = root.split("/");
  return path.startsWith(`/${top}/`) && relativeTo(`/${top}`, home) === undefined ? posix.relative(root, path) : path;
}
