/*
 * Compiling the bundled command line costs more than running it, so the package carries V8's bytecode for it. That is
 * only ever a short cut: it is used by the very Node that made it, for the very source that it was made from.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

export class Program {
  private readonly path: string;
  private readonly cachePath: string;
  private readonly source: Buffer;
  private readonly script: Script;

  /** `folder` holds the bundles. */
  constructor(folder: string) {
    this.path = join(folder, "cli.cjs");
    this.cachePath = join(folder, `cli.${process.version}-${process.platform}-${process.arch}.cache`);
    this.source = readFileSync(this.path);
    this.script = new Script(`(function (require, __filename) {${this.source.toString()}\n})`, {
      filename: "permc/dist/cli.cjs",
      cachedData: this.readCache(),
    });
  }

  /** Runs the command in `process.argv`. */
  run(load: NodeJS.Require): void {
    this.script.runInThisContext()(load, this.path);
  }

  /** Keeps the bytecode of every function that has run so far. */
  writeCache(): void {
    writeFileSync(this.cachePath, Buffer.concat([this.source, this.script.createCachedData()]));
  }

  /** The file starts with its source, since V8 itself compares only the length. */
  private readCache(): Buffer | undefined {
    if (!existsSync(this.cachePath)) return undefined;
    const cache = readFileSync(this.cachePath);
    return this.source.equals(cache.subarray(0, this.source.length)) ? cache.subarray(this.source.length) : undefined;
  }
}
