import { createReadStream } from "node:fs";
import { FileError } from "../../file-error.js";
import { forEachLine } from "./lines.js";
import { entryReader, type PastCall } from "./records.js";
import { SeenIds } from "./seen-ids.js";

export interface PlacedCall extends PastCall {
  /** Where the shell was. */
  readonly cwd: string | undefined;
  /** The first directory in the call's file, where its session started. */
  readonly start: string | undefined;
}

export interface Reading {
  files: number;
  /** Lines that are not JSON, are too long, or hold a call of an unknown shape. */
  skippedLines: number;
  /** Calls whose id had been seen, as when a session is resumed. */
  repeatedCalls: number;
}

export type Progress = (bytes: number) => void;

/** Streams the calls of transcripts and hook logs, each once. */
export async function forEachCall(
  paths: readonly string[],
  visit: (call: PlacedCall) => void,
  progress: Progress,
): Promise<Reading> {
  const reading: Reading = { files: paths.length, skippedLines: 0, repeatedCalls: 0 };
  const seen = new SeenIds();
  for (const path of paths) {
    let start: string | undefined;
    const readEntry = entryReader();
    await forEachLine(chunksOf(path, progress), (line) => {
      if (line?.trim() === "") return;
      const entry = line === undefined ? undefined : readEntry(line.trim());
      if (!entry) reading.skippedLines++;
      start ??= entry?.cwd;
      for (const call of entry?.calls ?? []) {
        if (call.id === undefined || seen.add(call.id)) visit({ ...call, cwd: entry?.cwd, start });
        else reading.repeatedCalls++;
      }
    });
  }
  return reading;
}

async function* chunksOf(path: string, progress: Progress): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      yield chunk;
      progress(chunk.length);
    }
  } catch (cause) {
    throw new FileError("read", path, cause);
  }
}
