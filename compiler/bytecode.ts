// Compiling a bundle takes Node longer than running it, so the hook and the command line keep V8's bytecode in a file.
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

const CHUNK = 32_768;

/**
 * Damaged bytecode crashes Node, and loading a hash function would cost much of what the cache saves. So the file holds
 * its contents twice, and every read compares the two halves. No failure here is an error: there is just no cache.
 */
export class CacheFile {
  private readonly path: string;
  private readonly chunk = Buffer.allocUnsafeSlow(CHUNK);
  private descriptor = -1;
  private length = 0;

  /** `name` must change with the program. Bytecode also belongs to one build of Node. */
  constructor(name: string) {
    this.path = `${name}-${process.version}-${process.arch}`;
    try {
      this.descriptor = openSync(this.path, "r");
      this.length = Math.floor(fstatSync(this.descriptor).size / 2);
    } catch {
      this.length = 0;
    }
  }

  /** Undefined if that part is missing or damaged. */
  read(start: number, end = this.length): Buffer | undefined {
    if (start >= end || end > this.length) return undefined;
    const bytes = Buffer.allocUnsafeSlow(end - start);
    try {
      if (readSync(this.descriptor, bytes, 0, bytes.length, start) !== bytes.length) return undefined;
      for (let at = 0; at < bytes.length; at += CHUNK) {
        const size = Math.min(CHUNK, bytes.length - at);
        const found = readSync(this.descriptor, this.chunk, 0, size, this.length + start + at);
        if (bytes.compare(this.chunk, 0, found, at, at + size) !== 0) return undefined;
      }
      return bytes;
    } catch {
      return undefined;
    }
  }

  /** The script, if the bytecode from `start` on is whole and V8 accepts it. */
  load(source: string | undefined, filename: string, start = 0): Script | undefined {
    const cachedData = source === undefined ? undefined : this.read(start);
    try {
      const script = cachedData && new Script(source ?? "", { filename, cachedData });
      return script?.cachedDataRejected === false ? script : undefined;
    } catch {
      return undefined;
    }
  }

  /** `contents` is called only if the file can be written. */
  write(contents: () => readonly Buffer[]): void {
    const temporary = `${this.path}.${process.pid}`;
    try {
      // Windows replaces no file that is open.
      if (this.descriptor >= 0) closeSync(this.descriptor);
      this.length = 0;
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      writeFileSync(temporary, "", { mode: 0o600 });
      try {
        const parts = contents();
        writeFileSync(temporary, Buffer.concat([...parts, ...parts]));
        renameSync(temporary, this.path);
      } finally {
        rmSync(temporary, { force: true });
      }
    } catch {
      // The next run is as slow as this one.
    }
  }
}
