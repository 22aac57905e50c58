import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";

/** The runtime's only way to the file system. Each function throws where Node's does. */
export interface Host {
  realpath(path: string): string;
  /** For the hook's globs. */
  readdir?(path: string): readonly string[];
  /** For links whose target does not exist yet, and for the links in the middle of a chain. */
  readlink?(path: string): string;
  /** Whether there is an entry, a broken link included. It only saves `realpath` from throwing, which is slow. */
  exists?(path: string): boolean;
}

export const nodeHost: Host = {
  realpath: (path) => realpathSync.native(path),
  readdir: (path) => readdirSync(path),
  readlink: (path) => readlinkSync(path),
  exists: (path) => existsSync(path) || lstatSync(path, { throwIfNoEntry: false }) !== undefined,
};
