import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

const STAGED_NAME = /^\.permc-(\d+)-\d+\.tmp$/;

/** No write takes this long, so an older file's process ID has passed to another program. */
const ABANDONED_MILLISECONDS = 30_000;

export function stagedPath(target: string, serial: number): string {
  return join(dirname(target), `.permc-${process.pid}-${serial}.tmp`);
}

/**
 * Writes the file that is to replace `target`. Not with write-file-atomic: it takes the short write of a full disk for a
 * whole one, and puts half a file in place.
 */
export function stage(path: string, text: string | Buffer, target: string): void {
  const original = statSync(target, { throwIfNoEntry: false });
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  const file = openSync(path, "wx", original?.mode);
  try {
    writeFileSync(file, text);
    if (original) inherit(file, original);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

function inherit(file: number, { uid, gid, mode }: Stats): void {
  for (const change of [() => fchownSync(file, uid, gid), () => fchmodSync(file, mode)]) {
    try {
      change();
    } catch {
      // Only root gives a file away, and some file systems have neither owners nor modes.
    }
  }
}

/** Whether another process is writing in a folder. It clears away what killed ones left there. */
export function hasRival(folder: string): boolean {
  let found = false;
  for (const name of readdirSync(folder)) {
    const pid = Number(STAGED_NAME.exec(name)?.[1]);
    if (!pid || pid === process.pid) continue;
    const path = join(folder, name);
    if (isRunning(pid) && isRecent(path)) found = true;
    else rmSync(path, { force: true });
  }
  return found;
}

function isRecent(path: string): boolean {
  const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.abs(Date.now() - written) < ABANDONED_MILLISECONDS;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (failure) {
    return (failure as NodeJS.ErrnoException).code === "EPERM";
  }
}
