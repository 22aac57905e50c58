import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { SystemHost } from "../../runtime/host.js";
import { realPathOf, stdDirectory } from "../host.js";
import { ancestors } from "../project-root.js";

/** The three names of a policy file. */
export interface FileNames {
  /** Absolute. */
  readonly path: string;
  /** As diagnostics give it: in the manner that the entry file was named. */
  readonly file: string;
  /** As the table records it: the same on every machine. */
  readonly name: string;
}

export function toPosix(path: string): string {
  return path.replaceAll(sep, "/");
}

export function locateStd(name: string, host: SystemHost): FileNames | undefined {
  const path = join(stdDirectory(host), `${name.slice("std/".length)}.perm`);
  return host.exists(path) ? { path, file: `${name}.perm`, name: `${name}.perm` } : undefined;
}

/** Beside the using file, or else in a package. `base` is the folder that the table's names start from. */
export function locateFile(written: string, from: FileNames, base: string, host: SystemHost): FileNames | undefined {
  const path = resolve(dirname(from.path), written);
  if (host.exists(path)) {
    const file = isAbsolute(written) ? written : join(dirname(from.file), written);
    const name = isAbsolute(written) ? relative(base, path) : join(dirname(from.name), written);
    return { path, file, name: toPosix(name) };
  }
  if (written.startsWith(".") || isAbsolute(written)) return undefined;
  // From the real folder, where pnpm keeps a package's own dependencies.
  const folders = ancestors(dirname(realPathOf(from.path, host)));
  const inPackage = folders.map((folder) => join(folder, "node_modules", written)).find((it) => host.exists(it));
  return inPackage === undefined ? undefined : { path: inPackage, file: inPackage, name: `node_modules/${written}` };
}
