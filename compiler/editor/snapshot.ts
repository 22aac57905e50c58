// A policy and the files that it uses, as plain data: what `permc playground` serves, and what a link holds.
import { dirname, posix, resolve } from "node:path";
import type { Scope } from "../../runtime/core/index.js";
import type { PolicyFile } from "../policy/load.js";
import { toPosix } from "../policy/locate.js";

/** The paths start at the root of an imagined project, so none says where the real one is. */
export interface Snapshot {
  readonly path: string;
  readonly scope: Scope;
  readonly source: string;
  /** Other files by path. The standard ones are never among them. */
  readonly files: Readonly<Record<string, string>>;
}

/** `path` is where the policy is to be. Each file that it uses goes where the same `use` will find it from there. */
export function snapshotOf(entry: PolicyFile, path: string, scope: Scope): Snapshot {
  const placed = new Map<string, PolicyFile>([[path, entry]]);
  for (const [from, file] of placed) {
    for (const [{ source }, used] of file.uses) {
      if (!used.isStd) placed.set(placeOfUsed(source.text, from, file, used), used);
    }
  }
  placed.delete(path);
  const files = Object.fromEntries([...placed].map(([place, file]) => [place, textOf(file)]));
  return { path, scope, source: textOf(entry), files };
}

function placeOfUsed(written: string, from: string, user: PolicyFile, used: PolicyFile): string {
  if (posix.isAbsolute(written)) return written;
  const isInPackage = !written.startsWith(".") && used.path !== resolve(dirname(user.path), written);
  return posix.join(isInPackage ? "node_modules" : posix.dirname(from), toPosix(written));
}

/** As an editor holds it. */
function textOf({ source }: PolicyFile): string {
  return source.text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");
}
