import { homedir, tmpdir } from "node:os";
import { posix } from "node:path";
import { createEngine, type Engine } from "../../runtime/engine.js";
import type { Host } from "../../runtime/host.js";
import { foldCase } from "../../runtime/paths/case.js";
import { relativeTo, Workspace } from "../../runtime/paths/workspace.js";
import type { Table } from "../../runtime/table/format.js";
import { toPosix } from "../resolve/locate.js";

/** An imagined machine, with no files. Its paths are lowercase, as path patterns are. */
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

/**
 * The further worlds in which two spellings name one place. Each home that one of the absolute `paths` spells out may
 * be `~`. And where the project really is, as `~/work/app` or `/srv/app`, a rule for a folder around it covers it too.
 */
export function coincidingWorlds(
  paths: readonly string[],
  place: string | undefined,
  directories: readonly string[],
): World[] {
  const named = paths.flatMap((path) => HOME.exec(foldCase(path))?.[0] ?? []);
  const apart = [...new Set(named)].map((home) => ({ home, root: LAYOUTS[1].root }));
  const homes = new Set([...LAYOUTS.map(({ home }) => home), ...named]);
  const placed =
    place === undefined ? [] : [...homes].map((home) => ({ home, root: foldCase(place).replace(/^~/, () => home) }));
  return [...apart, ...placed].map((layout) => worldOf(layout, directories));
}

/** Where a project is, as a path rule would spell it. That of a scratch copy in the temporary folder says nothing. */
export function placeOfProject(root: string): string | undefined {
  const spell = (path: string) => toPosix(path).replace(/^([a-z]):/i, "/$1");
  const inHome = relativeTo(spell(homedir()), spell(root));
  if (inHome !== undefined) return posix.join("~", inHome);
  return relativeTo(spell(tmpdir()), spell(root)) === undefined ? spell(root) : undefined;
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
