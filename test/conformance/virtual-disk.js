import { posix } from "node:path";
import { filesOf, world } from "./world.js";

const REPOSITORY_FILES = ["HEAD", "config", "hooks/pre-commit.sample"];
const MAX_LINKS = 40;

/** A suite's world in memory, as the runtime's `host` and the compiler's settings `reader`. */
export function virtualDisk(suite) {
  const files = filesOf(suite);
  for (const root of world.gitRepositories) for (const name of REPOSITORY_FILES) files.set(`${root}/.git/${name}`, "");
  const links = new Map(Object.entries(world.symlinks));
  const folders = foldersOf([...files.keys(), ...links.keys()]);

  /** Undefined if the path leads nowhere. */
  function follow(path, linksLeft = MAX_LINKS) {
    let real = "/";
    for (const name of path.split("/")) {
      if (!folders.has(real) || linksLeft === 0) return undefined;
      const next = posix.resolve(real, name);
      real = links.has(next) ? follow(posix.resolve(real, links.get(next)), linksLeft - 1) : next;
    }
    return files.has(real) || folders.has(real) ? real : undefined;
  }

  const readFile = (path) => files.get(follow(path));
  const readDirectory = (path) => folders.get(follow(path))?.toSorted();
  const readLink = (path) => links.get(posix.join(follow(posix.dirname(path)) ?? "", posix.basename(path)));
  return {
    reader: { readFile, readDirectory },
    host: {
      realpath: orThrow(follow),
      readdir: orThrow(readDirectory),
      readlink: orThrow(readLink),
      readFile: orThrow(readFile),
    },
  };
}

function foldersOf(paths) {
  const folders = new Map();
  for (let path of paths) {
    for (; path !== "/"; path = posix.dirname(path)) {
      const names = folders.get(posix.dirname(path)) ?? [];
      folders.set(posix.dirname(path), [...new Set([...names, posix.basename(path)])]);
    }
  }
  return folders;
}

function orThrow(lookUp) {
  return (path) => {
    const found = lookUp(path);
    if (found === undefined) throw Object.assign(new Error(`ENOENT: ${path}`), { code: "ENOENT" });
    return found;
  };
}
