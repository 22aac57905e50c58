/** What is at the root of a file system, on Linux and on macOS, and hardly ever in a project. */
const OF_SYSTEMS = "Applications Library System Users Volumes boot etc home mnt opt proc root sbin sys usr".split(" ");
/** Projects have these too. The letters are Windows' drives. */
const OF_EITHER = "bin dev media private run srv tmp var c d e f".split(" ");

/** The directory at the root of a file system that `/NAME/…` or `./NAME/…` starts with. */
export function topDirectory(path: string): string | undefined {
  const name = /^\.?\/([^/]+)/.exec(path)?.[1] ?? "";
  return OF_SYSTEMS.includes(name) || OF_EITHER.includes(name) ? name : undefined;
}

export function isSystemDirectory(path: string): boolean {
  return OF_SYSTEMS.includes(topDirectory(path) ?? "");
}
