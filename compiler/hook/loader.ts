// `renderHook` copies the text of this function into the generated file, so it can use nothing from outside itself.
import type { denialOf } from "./denials.js";
import type { Screen, screensOut } from "./screen.js";

export interface Layout {
  /** The start of the bundle's SHA-256, which also names its bytecode. */
  readonly id: string;
  /** The last line of code. The bundle, the ready denials and the table's parts follow it, each as one line of comment. */
  readonly marker: string;
  /** Of all those lines' text together. */
  readonly length: number;
  readonly screen: Screen | undefined;
}

/** What the loader hands to the bundle. */
export interface Loaded {
  readonly input: string;
  /** The parts of the table. Each becomes a string only if a call needs it. */
  readonly table: readonly Buffer[];
  readonly directory: string;
  /** Saves the bundle's bytecode if there is none yet, after `rehearse` has had the common paths compiled. */
  done(rehearse: () => void): void;
}

/**
 * Compiling the bundle costs more than starting Node, so V8's bytecode for it is kept in the user's state directory. A
 * temporary or cache directory would not do, since sandboxed commands can often write there. `sizes` are those that
 * the whole file has, with either kind of line end.
 */
export function load(
  host: NodeJS.Module,
  layout: Layout,
  screens: typeof screensOut,
  denies: typeof denialOf,
  sizes: number[],
): void {
  const fs = host.require("node:fs") as typeof import("node:fs");
  const { id, marker, length, screen } = layout;
  const attempt = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  const digestOf = (bytes: Buffer) =>
    (host.require("node:crypto") as typeof import("node:crypto")).createHash("sha256").update(bytes).digest("hex");
  const readSections = (): Buffer[] => {
    const file = fs.readFileSync(host.filename);
    const sections: Buffer[] = [];
    for (let end = file.indexOf("\n", file.indexOf(`\n${marker}`) + 1); end >= 0 && end + 3 < file.length;) {
      const start = end + "\n//".length;
      end = file.indexOf("\n", start);
      const line = file.subarray(start, end < 0 ? undefined : end);
      sections.push(line.at(-1) === "\r".charCodeAt(0) ? line.subarray(0, -1) : line);
    }
    if (sections.reduce((sum, section) => sum + section.length, 0) !== length) throw new Error("its file is damaged");
    return sections;
  };
  try {
    const input = fs.readFileSync(0, "utf8");
    const { HOME, USERPROFILE, CLAUDE_PROJECT_DIR, XDG_STATE_HOME = "", NODE_DISABLE_COMPILE_CACHE } = process.env;
    const home = HOME ?? USERPROFILE;
    const isWhole = sizes.includes(fs.statSync(host.filename).size);
    const places = { home, root: CLAUDE_PROJECT_DIR || host.path.replace(/\/[^/]*$/, "") };
    if (screen && isWhole && attempt(() => screens(JSON.parse(input), screen, places, fs))) return;

    const [program = Buffer.of(), denials, ...table] = readSections();
    const denial = screen && attempt(() => denies(JSON.parse(input), JSON.parse(String(denials))));
    if (denial) return fs.writeFileSync(1, denial);

    // A form feed stands for a newline. To change the bytes saves a copy of the whole text.
    for (let at = 0; (at = program.indexOf(12, at)) >= 0;) program[at] = 10;
    const state = XDG_STATE_HOME.startsWith("/") ? XDG_STATE_HOME : home && `${home}/.local/state`;
    const folder = state && !NODE_DISABLE_COMPILE_CACHE ? `${state}/permc/bytecode` : undefined;
    const cache = `${folder}/${id}-${process.version}-${process.arch}`;
    const cachedData = folder === undefined ? undefined : attempt(() => fs.readFileSync(cache));
    const { Script } = host.require("node:vm") as typeof import("node:vm");
    const script = new Script(program.toString("latin1"), { cachedData });
    const isCached = script.cachedDataRejected === false;
    // Bytecode from a damaged bundle would outlive the file's repair.
    if (!isCached && !digestOf(program).startsWith(id)) throw new Error("its file is damaged");
    const save = (rehearse: () => void) => {
      if (folder === undefined || isCached) return;
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      rehearse();
      fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { mode: 0o600 });
      fs.renameSync(`${cache}.${process.pid}`, cache);
    };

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
