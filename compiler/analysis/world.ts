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
  const build = (layout: Pick<World, "home" | "root">): World => {
    const { directories } = new Workspace(placesIn(layout), additionalDirectories, EMPTY_HOST);
    return { ...layout, directories };
  };
  return [build(LAYOUTS[0]), build(LAYOUTS[1])];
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
  if (inHome !== undefined) return posix.join("~", inHome);
  const [, top] = root.split("/");
  return path.startsWith(`/${top}/`) && relativeTo(`/${top}`, home) === undefined ? posix.relative(root, path) : path;
}
