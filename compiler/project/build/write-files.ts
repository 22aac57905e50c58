import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { FileError } from "../../file-error.js";
import { hasRival, stage, stagedPath } from "./staging.js";

export interface FileChange {
  readonly path: string;
  /** Undefined removes the file. */
  readonly text: string | undefined;
  /** For a removal: the folders to remove too if they are left empty, innermost first. */
  readonly folders?: readonly string[];
}

/** A file as it was when changes were worked out from it. A missing file has an empty text. */
export interface Snapshot {
  readonly path: string;
  readonly text: string;
}

/** A file changed between being read and the write. Nothing was written, so the caller can read it and start again. */
export class StaleError extends Error {
  constructor(readonly path: string) {
    super(`\`${path}\` changed while permc was at work`);
  }
}

interface Step extends FileChange {
  /** The file that `path` leads to. */
  readonly target: string;
  readonly staged: string;
}

const LONGEST_PAUSE_MILLISECONDS = 100;

/**
 * Applies all the changes or none: in order, each atomically and through any symlink. `basis` holds the files that they
 * were worked out from, and it throws a `StaleError` if one of those has changed since.
 *
 * Every new text is first written beside its file, so a full disk changes nothing. Those staged files are also the lock:
 * a writer that sees another's withdraws its own and tries again, so the changes of two never interleave.
 */
export function writeFiles(changes: readonly FileChange[], basis: readonly Snapshot[]): void {
  if (changes.length === 0) return;
  const steps = changes.map((change, at) => attempt(change, () => prepare(change, at)));
  while (!tryWriting(steps, basis)) pause(Math.random() * LONGEST_PAUSE_MILLISECONDS);
  for (const folder of changes.flatMap(({ folders = [] }) => folders)) removeIfEmpty(folder);
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds other files, or is a link to a folder.
  }
}

export function takeSnapshot(path: string): Snapshot {
  return { path, text: readBytes(path)?.toString() ?? "" };
}

function readBytes(path: string): Buffer | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
}

function prepare(change: FileChange, at: number): Step {
  requireWritable(change.path);
  const target = change.text === undefined ? change.path : followLinks(change.path);
  return { ...change, target, staged: stagedPath(target, at) };
}

function tryWriting(steps: readonly Step[], basis: readonly Snapshot[]): boolean {
  const byFolder = new Map(steps.map((step) => [dirname(step.target), step]));
  try {
    for (const step of steps) attempt(step, () => stage(step.staged, step.text ?? "", step.target));
    if ([...byFolder].some(([folder, step]) => attempt(step, () => hasRival(folder)))) return false;
    commitAll(steps, basis);
    return true;
  } finally {
    for (const { staged } of steps) if (existsSync(staged)) rmSync(staged);
  }
}

function commitAll(steps: readonly Step[], basis: readonly Snapshot[]): void {
  for (const { path, text } of basis) if (takeSnapshot(path).text !== text) throw new StaleError(path);
  const expected = new Map(basis.map(({ path, text }) => [resolve(path), text]));
  const done: [Step, Buffer | undefined][] = [];
  try {
    for (const step of steps) {
      // Other programs ignore the lock, so each file is compared once more, right before it is replaced.
      const before = attempt(step, () => readBytes(step.target));
      const found = before?.toString() ?? "";
      if (found !== (expected.get(resolve(step.path)) ?? found)) throw new StaleError(step.path);
      attempt(step, () => commit(step));
      expected.set(resolve(step.path), step.text ?? "");
      done.push([step, before]);
    }
  } catch (failure) {
    for (const [step, before] of done.toReversed()) attempt(step, () => undo(step, before));
    throw failure;
  }
}

/** Puts back what a step replaced, unless someone has edited the file since. */
function undo({ text, staged, target }: Step, before: Buffer | undefined): void {
  if (readBytes(target)?.toString() !== text) return;
  if (!before) return rmSync(target, { force: true });
  stage(staged, before, target);
  renameSync(staged, target);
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
export function followLinks(path: string): string {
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
