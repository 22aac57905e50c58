import { join } from "node:path";
import type { SystemHost } from "../../runtime/host.js";
import { readText, stdDirectory } from "../host.js";

/** The standard files, as `use` names them. */
export function stdNames(host: SystemHost): string[] {
  return host
    .readdir(stdDirectory(host))
    .filter((file) => file.endsWith(".perm"))
    .map((file) => `std/${file.slice(0, -".perm".length)}`)
    .sort();
}

export interface StdFile {
  readonly name: string;
  /** A convenience allows, and a guard only denies and asks. */
  readonly kind: "guard" | "convenience";
  /** The file's first line. */
  readonly summary: string;
  readonly source: string;
}

/** `name` is one of `stdNames()`. */
export function readStd(name: string, host: SystemHost): StdFile {
  const source = readText(join(stdDirectory(host), `${name.slice("std/".length)}.perm`), host);
  const kind = /^allow /m.test(source) ? "convenience" : "guard";
  return { name, kind, summary: /^# (.*)/.exec(source)?.[1] ?? "", source };
}
