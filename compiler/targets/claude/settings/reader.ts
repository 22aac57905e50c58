import type { SystemHost } from "../../../../runtime/host.js";

/** Files that stand in for the host's. Each function gives undefined if there is no such path, and throws on other errors. */
export interface SettingsReader {
  readFile(path: string): string | undefined;
  readDirectory(path: string): readonly string[] | undefined;
}

export function readerOf(host: SystemHost): SettingsReader {
  return {
    readFile: (path) => unlessMissing(() => host.readFile(path)),
    readDirectory: (path) => unlessMissing(() => host.readdir(path)),
  };
}

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}
