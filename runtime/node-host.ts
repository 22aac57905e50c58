// The one Node host. It stands alone so that the hook can have it without the engine.
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir, tmpdir } from "node:os";
import { dirname } from "node:path";
import type { SystemHost } from "./host.js";

export const nodeHost: SystemHost = {
  platform: process.platform,
  cwd: () => process.cwd(),
  // Loading `node:os` would cost the hook half a millisecond.
  home: () => (process.platform !== "win32" && process.env["HOME"]) || homedir(),
  temporaryDirectory: tmpdir,
  packageDirectory: () => dirname(createRequire(import.meta.url).resolve("permc/package.json")),
  get env() {
    return process.env;
  },
  realpath: (path) => realpathSync.native(path),
  readdir: (path) => readdirSync(path),
  entries: (path) => readdirSync(path, { withFileTypes: true }),
  readlink: (path) => readlinkSync(path),
  readFile: (path) => readFileSync(path, "utf8"),
  readExactly(path, mostBytes) {
    if (statSync(path).size > mostBytes) {
      throw new Error(`it is over the limit of ${mostBytes.toLocaleString("en")} bytes`);
    }
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  },
  exists(path) {
    try {
      return existsSync(path) || lstatSync(path, { throwIfNoEntry: false }) !== undefined;
    } catch {
      return false;
    }
  },
};
