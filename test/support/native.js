import { compileRules } from "../../compiler/targets/claude/compile-rules.js";
import { createEngine } from "../../runtime/index.js";

/** A disk on which everything exists but what `missing` lists, with `links` from path to absolute target. */
export function linkHost(links = {}, missing = []) {
  const fail = () => {
    throw new Error("no such entry");
  };
  const realpath = (path, depth = 0) => {
    if (depth > 40 || missing.some((it) => `${path}/`.startsWith(`${it}/`))) fail();
    const link = Object.keys(links).find((it) => `${path}/`.startsWith(`${it}/`));
    return link ? realpath(links[link] + path.slice(link.length), depth + 1) : path;
  };
  return { realpath, readlink: (path) => links[path] ?? fail() };
}

export const PLACES = { cwd: "/home/dev/app", home: "/home/dev", platform: "linux", host: linkHost() };

/** An engine for the `permissions` of a settings file. */
export function nativeEngine({ allow, ask, deny, ...permissions } = {}, options = {}) {
  const table = compileRules({ allow, ask, deny }, { source: "project" });
  return createEngine({ ...table, settings: { permissions } }, { ...PLACES, ...options });
}

export const read = (path) => ({ tool: "Read", input: { file_path: path } });
export const write = (path) => ({ tool: "Write", input: { file_path: path, content: "" } });
