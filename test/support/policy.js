import { existsSync, readFileSync } from "node:fs";
import { stdDirectory, withFiles } from "../../compiler/host.js";
import { compile, toSettings } from "../../compiler/index.js";
import { createEngine } from "../../runtime/index.js";
import { nodeHost } from "../../runtime/node.js";

export const HOME = "/home/dev";
export const ROOT = "/home/dev/app";

/** A session at the root, on a file system with no symlinks. */
export const PLACES = { cwd: ROOT, root: ROOT, home: HOME, platform: "linux", host: { realpath: (path) => path } };

/** A compiler host over `files`, which are keyed by absolute path, and the real `std/`. */
export function memoryHost(files = {}) {
  const isStd = (path) => path.startsWith(stdDirectory(nodeHost));
  return withFiles(nodeHost, {
    exists: (path) =>
      isStd(path) ? existsSync(path) : Object.keys(files).some((file) => file === path || file.startsWith(`${path}/`)),
    realpath: (path) => path,
    readFile: (path) => (isStd(path) ? readFileSync(path, "utf8") : files[path]),
  });
}

export function compileText(source, { files, ...options } = {}) {
  return compile(source, { path: `${ROOT}/.claude/policy.perm`, host: memoryHost(files), ...options });
}

export function tableOf(source, options) {
  const { table, diagnostics } = compileText(source, options);
  if (!table) throw new Error(diagnostics.map(({ code, message }) => `${code}: ${message}`).join("\n"));
  return table;
}

export function permissionsOf(source, options) {
  return toSettings(tableOf(source, options)).permissions;
}

export function codesOf(source, options) {
  return compileText(source, options).diagnostics.map(({ code }) => code);
}

/** On a file system with no symlinks. */
export function engineOf(source, options) {
  return createEngine(tableOf(source, options), { cwd: ROOT, home: HOME, host: { realpath: (path) => path } });
}
