// How the compiler reads through the host that a front hands it.
import { join } from "node:path";
import type { SystemHost } from "../runtime/host.js";
import { FileError } from "./file-error.js";
import { MOST_FILE_BYTES } from "./limits.js";

/** Files that stand in for a host's own, such as unsaved text or a git revision. Paths are absolute. */
export interface CompilerHost {
  /** Throws if the file cannot be read. */
  readFile(path: string): string;
  exists(path: string): boolean;
  /** Tells when two paths are one file. */
  realpath(path: string): string;
}

/** A host with other files. Its folders, its environment and its list of standard files stay. */
export function withFiles(host: SystemHost, files: CompilerHost): SystemHost {
  return {
    ...host,
    readFile: (path) => files.readFile(path),
    readExactly: (path) => files.readFile(path),
    exists: (path) => files.exists(path),
    realpath: (path) => files.realpath(path),
  };
}

/** Reads a policy or a settings file, and refuses a huge one unread. A byte order mark stays, to be written back. */
export function readText(path: string, host: SystemHost): string {
  try {
    return host.readExactly(path, MOST_FILE_BYTES);
  } catch (cause) {
    throw new FileError("read", path, cause);
  }
}

/** Where a path leads, or the path itself if nothing is there. */
export function realPathOf(path: string, host: SystemHost): string {
  try {
    return host.exists(path) ? host.realpath(path) : path;
  } catch {
    // A broken link exists, and leads nowhere.
    return path;
  }
}

export function stdDirectory(host: SystemHost): string {
  return join(host.packageDirectory(), "std");
}
