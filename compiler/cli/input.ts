import { buffer } from "node:stream/consumers";
import { nodeHost } from "../../runtime/node.js";
import { FileError } from "../file-error.js";
import { readText } from "../host.js";
import { SourceText } from "../source-text.js";

export const STANDARD_INPUT = "-";

/** A file, or standard input for `-`. */
export async function readInput(path: string): Promise<SourceText> {
  if (path !== STANDARD_INPUT) return new SourceText(path, readText(path, nodeHost));
  try {
    return new SourceText("<stdin>", new TextDecoder("utf-8", { fatal: true }).decode(await buffer(process.stdin)));
  } catch (cause) {
    throw new FileError("read", "<stdin>", cause);
  }
}
