import { readdirSync, readlinkSync, realpathSync } from "node:fs";

/** The runtime's only way to the file system. Each function throws where Node's does. */
export interface Host {
  realpath(path: string): string;
  /** For the hook's globs. */
  readdir?(path: string): readonly string[];
  /** For links whose target does not exist yet. */
  readlink?(path: string): string;
}

export const nodeHost: Host = {
  realpath: (path) => realpathSync.native(path),
  readdir: (path) => readdirSync(path),
  readlink: (path) => readlinkSync(path),
};
