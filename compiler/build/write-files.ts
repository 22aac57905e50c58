import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { FileError } from "../file-error.js";

export interface FileChange {
  readonly path: string;
  /** Undefined removes the file. */
  readonly text: string | undefined;
}

/** Applies the changes in order, each atomically and through any symlink. If one fails, the earlier ones are undone. */
export function writeFiles(changes: readonly FileChange[]): void {
  for (const { path } of changes) attempt(path, () => requireWritable(path));
  const undo: [path: string, content: Buffer | undefined][] = [];
  try {
    for (const { path, text } of changes) {
      const before = attempt(path, () => (existsSync(path) ? readFileSync(path) : undefined));
      attempt(path, () => put(path, text));
      undo.unshift([path, before]);
    }
  } catch (failure) {
    for (const [path, content] of undo) attempt(path, () => put(path, content));
    throw failure;
  }
}

/** An atomic write replaces the file, and so would get past its being read-only. */
function requireWritable(path: string): void {
  if (!existsSync(path)) return;
  if ((statSync(path).mode & 0o222) === 0) throw new Error("it is read-only");
  accessSync(path, constants.W_OK);
}

function put(path: string, content: string | Buffer | undefined): void {
  if (content === undefined) return rmSync(path, { force: true });
  const isDangling = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = isDangling ? resolve(dirname(path), readlinkSync(path)) : path;
  mkdirSync(dirname(target), { recursive: true });
  writeFileAtomic.sync(target, content);
}

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new FileError("write", path, cause);
  }
}
