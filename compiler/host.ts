import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { FileError } from "./file-error.js";
import { MOST_FILE_BYTES } from "./limits.js";

/** The compiler's only way to the file system. Paths are absolute. */
export interface CompilerHost {
  /** Throws if the file cannot be read. */
  readFile(path: string): string;
  exists(path: string): boolean;
  /** Tells when two paths are one file. */
  realpath(path: string): string;
}

export const nodeCompilerHost: CompilerHost = { readFile: readText, exists: existsSync, realpath: realpathSync };

/** Reads a policy or a settings file, and refuses a huge one unread. A byte order mark stays, to be written back. */
export function readText(path: string): string {
  try {
    if (statSync(path).size > MOST_FILE_BYTES) {
      throw new Error(`it is over the limit of ${MOST_FILE_BYTES.toLocaleString("en")} bytes`);
    }
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (cause) {
    throw new FileError("read", path, cause);
  }
}

/** The folder of this package, from its source and from its bundles alike. */
export function packageDirectory(): string {
  return dirname(createRequire(import.meta.url).resolve("permc/package.json"));
}

export function stdDirectory(): string {
  return join(packageDirectory(), "std");
}
