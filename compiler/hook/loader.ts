// `renderHook` copies the text of this function into the generated file, so it can use nothing from outside itself.
import type { Screen, screensOut } from "./screen.js";

export interface Layout {
  /** Names the bundle, and so its bytecode. */
  readonly id: string;
  /** The last line of code. The bundle and then the table follow it, each line as a comment. */
  readonly marker: string;
  readonly programLength: number;
  readonly tableLength: number;
  readonly screen: Screen | undefined;
}

/** What the loader hands to the bundle. */
export interface Loaded {
  readonly input: string;
  readonly table: string;
  readonly directory: string;
  /** Saves the bundle's bytecode if there is none yet, after `rehearse` has had the common paths compiled. */
  done(rehearse: () => void): void;
}

/**
 * Compiling the bundle costs more than starting Node, so V8's bytecode for it is kept in the user's state directory. A
 * temporary or cache directory would not do, since sandboxed commands can often write there. `sizes` are those that
 * the whole file has, with either kind of line end.
 */
export function load(host: NodeJS.Module, layout: Layout, screens: typeof screensOut, sizes: number[]): void {
  const fs = host.require("node:fs") as typeof import("node:fs");
  const { id, marker, programLength, tableLength, screen } = layout;
  const attempt = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  try {
    const input = fs.readFileSync(0, "utf8");
    const isWhole = sizes.includes(fs.statSync(host.filename).size);
    if (screen && isWhole && attempt(() => screens(JSON.parse(input), screen, fs))) return;
    const stored = fs.readFileSync(host.filename, "latin1");
    const text = stored.includes("\r") ? stored.replaceAll("\r", "") : stored;
    const start = text.indexOf(`\n${marker}\n`) + marker.length + 2;
    if (text.trimEnd().length !== start + programLength + 1 + tableLength) throw new Error("its file is damaged");
    const section = (from: number, length: number) => text.slice(from + 2, from + length).replaceAll("\n//", "\n");

    const { HOME, USERPROFILE, XDG_STATE_HOME = "", NODE_DISABLE_COMPILE_CACHE } = process.env;
    const home = HOME ?? USERPROFILE;
    const state = XDG_STATE_HOME.startsWith("/") ? XDG_STATE_HOME : home && `${home}/.local/state`;
    const folder = state && !NODE_DISABLE_COMPILE_CACHE ? `${state}/permc/bytecode` : undefined;
    const cache = `${folder}/${id}-${process.version}-${process.arch}`;
    const cachedData = folder === undefined ? undefined : attempt(() => fs.readFileSync(cache));
    const { Script } = host.require("node:vm") as typeof import("node:vm");
    const script = new Script(`(function (require, PERMC) {${section(start, programLength)}\n})`, { cachedData });
    const save = (rehearse: () => void) => {
      if (folder === undefined || script.cachedDataRejected === false) return;
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      rehearse();
      fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { mode: 0o600 });
      fs.renameSync(`${cache}.${process.pid}`, cache);
    };

    const table = section(start + programLength + 1, tableLength);
    const loaded: Loaded = { input, table, directory: host.path, done: (rehearse) => attempt(() => save(rehearse)) };
    (script.runInThisContext() as (...args: unknown[]) => void)((name: string): unknown => host.require(name), loaded);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    fs.writeSync(2, `permc: the policy's hook failed, so this call is blocked: ${cause}\n`);
    fs.writeSync(2, `To repair it, run \`permc build\` in a terminal, which writes ${host.filename} again.\n`);
    // The one status that blocks a call whatever the registration says.
    process.exitCode = 2;
  }
}
