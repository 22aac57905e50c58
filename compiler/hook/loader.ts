/*
 * The only code that Node compiles in the generated hook. The program and the specs follow it, compressed, in a comment.
 * The first call unpacks them and keeps them, with their bytecode, in the user's state directory. A temporary or a
 * cache directory would not do, since sandboxed commands can often write there.
 */
import { readFileSync, writeSync } from "node:fs";
import { Script } from "node:vm";
import { CacheFile } from "../bytecode.js";

/** The table's JSON, which `renderHook` passes in. */
declare const PERMC_TABLE: string;
/** The start of the SHA-256 of the program and the specs, and the length of each. The bundler fills these in. */
declare const PERMC_PACKED: { readonly id: string; readonly program: number; readonly specs: number };

type Exports = typeof import("./main.js");
type Program = (
  load: NodeJS.Require,
  module: { exports?: Exports },
  filename: string,
  dirname: string,
  table: string,
  readSpecs: (start: number, end: number) => string,
) => void;

const { id, program: programEnd, specs } = PERMC_PACKED;
let unpacked: Buffer | undefined;

try {
  const { HOME, USERPROFILE, XDG_STATE_HOME = "", NODE_DISABLE_COMPILE_CACHE } = process.env;
  const home = HOME || USERPROFILE;
  const state = XDG_STATE_HOME.startsWith("/") ? XDG_STATE_HOME : home && `${home}/.local/state`;
  const cache = state && !NODE_DISABLE_COMPILE_CACHE ? new CacheFile(`${state}/permc/bytecode/${id}`) : undefined;
  const readSpecs = (start: number, end: number) =>
    (unpacked ? undefined : cache?.read(programEnd + start, programEnd + end)?.toString("latin1")) ??
    unpack().toString("latin1", programEnd + start, programEnd + end);
  const start = (script: Script) => {
    const result: Parameters<Program>[1] = {};
    (script.runInThisContext() as Program)(require, result, __filename, __dirname, PERMC_TABLE, readSpecs);
    return result.exports as Exports;
  };
  const cached = cache?.load(cache.read(0, programEnd)?.toString("latin1"), "permc", programEnd + specs);
  start(cached ?? compile("permc-uncached")).answer();
  if (unpacked) cache?.write(() => [unpack(), makeBytecode(start)]);
} catch (error) {
  writeSync(
    2,
    `permc: the policy's hook could not start, so this call is blocked: ${(error as Error).message}
Run \`permc build\` in a terminal to write ${__filename} again.\n`,
  );
  process.exitCode = 2;
}
// All output is written, and an orderly end would first collect garbage.
process.exit();

function compile(filename: string): Script {
  return new Script(unpack().toString("latin1", 0, programEnd), { filename });
}

/** Bytecode remembers which functions V8 made machine code for, and to make that again costs more than one call gains. */
function makeBytecode(start: (script: Script) => Exports): Buffer {
  const { cachedDataVersionTag, setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  const tag = cachedDataVersionTag();
  setFlagsFromString("--no-sparkplug");
  const script = compile("permc");
  start(script).warmUp();
  // V8 accepts only bytecode that was saved under the usual flags.
  if (cachedDataVersionTag() !== tag) setFlagsFromString("--sparkplug");
  return script.createCachedData();
}

function unpack(): Buffer {
  if (unpacked) return unpacked;
  const [, digits = ""] = /^\/\/ packed (\S+)/m.exec(readFileSync(__filename, "latin1")) ?? [];
  const { brotliDecompressSync } = require("node:zlib") as typeof import("node:zlib");
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const bytes = brotliDecompressSync(fromBase85(digits), { chunkSize: programEnd + specs + 1 });
  if (!createHash("sha256").update(bytes).digest("hex").startsWith(id)) throw new Error("its file is damaged");
  return (unpacked = bytes);
}

/** Five characters from `#` on stand for four bytes. That makes the file 6% smaller than base64 would. */
function fromBase85(text: string): Buffer {
  const bytes = Buffer.alloc(Math.floor(text.length / 5) * 4);
  for (let group = 0; group * 4 < bytes.length; group++) {
    let value = 0;
    for (let at = group * 5; at < group * 5 + 5; at++) value = value * 85 + text.charCodeAt(at) - 35;
    bytes.writeUInt32BE(value >>> 0, group * 4);
  }
  return bytes;
}
