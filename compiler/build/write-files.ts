import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { FileError } from "../file-error.js";
import { hasRival, stage, stagedPath } from "./staging.js";

export interface FileChange {
  readonly path: string;
  /** Undefined removes the file. */
  readonly text: string | undefined;
}

interface Step extends FileChange {
  /** The file that `path` leads to. */
  readonly target: string;
  readonly staged: string;
}

const LONGEST_PAUSE_MILLISECONDS = 100;

/**
 * Applies the changes in order, each atomically and through any symlink. Every new text is first written beside its
 * file, so a full disk changes nothing. Those staged files are also the lock: a writer that sees another's withdraws its
 * own and tries again, so the changes of two never interleave.
 */
export function writeFiles(changes: readonly FileChange[]): void {
  const steps = changes.map((change, at) => attempt(change, () => prepare(change, at)));
  while (!tryWriting(steps)) pause(Math.random() * LONGEST_PAUSE_MILLISECONDS);
}

function prepare(change: FileChange, at: number): Step {
  requireWritable(change.path);
  const target = change.text === undefined ? change.path : followLinks(change.path);
  return { ...change, target, staged: stagedPath(target, at) };
}

function tryWriting(steps: readonly Step[]): boolean {
  const byFolder = new Map(steps.map((step) => [dirname(step.target), step]));
  try {
    for (const step of steps) attempt(step, () => stage(step.staged, step.text ?? "", step.target));
    if ([...byFolder].some(([folder, step]) => attempt(step, () => hasRival(folder)))) return false;
    for (const step of steps) attempt(step, () => commit(step));
    return true;
  } finally {
    for (const { staged } of steps) if (existsSync(staged)) rmSync(staged);
  }
}

function commit({ text, staged, target }: Step): void {
  if (text === undefined) rmSync(target, { force: true });
  else renameSync(staged, target);
}

/** A rename would replace a device, and would meet a directory only after other files had been replaced. */
export function requireReplaceable(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found || found.isFile()) return;
  throw new FileError("write", path, new Error(found.isDirectory() ? "it is a directory" : "it is not a regular file"));
}

/** A rename would get past a file's being read-only. */
function requireWritable(path: string): void {
  requireReplaceable(path);
  if (existsSync(path)) accessSync(path, constants.W_OK);
}

/** The last link may lead to a file that does not exist yet. */
function followLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function attempt<T>({ path }: FileChange, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new FileError("write", path, cause);
  }
}
