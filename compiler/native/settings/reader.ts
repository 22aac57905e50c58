import { readdirSync, readFileSync } from "node:fs";

/** The way to the settings files. Each function gives undefined if there is no such path, and throws on other errors. */
export interface SettingsReader {
  readFile(path: string): string | undefined;
  readDirectory(path: string): readonly string[] | undefined;
}

export const nodeReader: SettingsReader = {
  readFile: (path) => unlessMissing(() => readFileSync(path, "utf8")),
  readDirectory: (path) => unlessMissing(() => readdirSync(path)),
};

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}
