import { statSync } from "node:fs";
import type { Progress } from "../../project/replay/history.js";
import { errorColors } from "../output.js";

const CLEAR_LINE = "\r\u001b[K";
/** Off a terminal each update is a line of its own, so they are rarer. */
const MILLISECONDS_BETWEEN = process.stderr.isTTY ? 100 : 2000;

/** Runs `read`, showing on stderr how much of the files it has got through. */
export async function withProgress<T>(
  label: string,
  paths: readonly string[],
  read: (progress: Progress) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  const total = paths.reduce((sum, path) => sum + statSync(path).size, 0);
  let done = 0;
  let shownAt = Date.now();
  try {
    return await read((bytes) => {
      done += bytes;
      if (Date.now() - shownAt < MILLISECONDS_BETWEEN) return;
      shownAt = Date.now();
      const text = errorColors.dim(`${label}: ${megabytes(done)} of ${megabytes(Math.max(done, total))} MB`);
      stderr.write(stderr.isTTY ? CLEAR_LINE + text : `${text}\n`);
    });
  } finally {
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  }
}

function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6);
}
