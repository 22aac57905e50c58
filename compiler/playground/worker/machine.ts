// The imagined machine that the playground compiles on, and how places in its files are told to the page.
import { resolve } from "node:path";
import { memoryHost, type SystemHost } from "../../../runtime/host.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import { type Compilation, compilePolicy, isCompiled } from "../../compile.js";
import type { Diagnostic, Location } from "../../diagnostics/diagnostic.js";
import type { Snapshot } from "../../editor/snapshot.js";
import { typoFix } from "../../editor/typos.js";
import { stdDirectory } from "../../host.js";
import { filesFrom, type PolicyFile } from "../../policy/load.js";

const MOST_KEPT = 3;
const EMPTY = memoryHost();
const CHECKOUT = { ".git/HEAD": "ref: refs/heads/main\n", ".git/config": "" };

export class Machine {
  private readonly recent = new Map<string, Compilation>();

  constructor(private readonly standardFiles: Readonly<Record<string, string>>) {}

  /** The standard files, and a git checkout with the snapshot's files in it. */
  host(snapshot?: Snapshot): SystemHost {
    const own = snapshot && { ...snapshot.files, [snapshot.path]: snapshot.source };
    return memoryHost({
      ...placedIn(EMPTY.cwd(), { ...CHECKOUT, ...own }),
      ...placedIn(stdDirectory(EMPTY), this.standardFiles),
    });
  }

  /** Several questions come about each text, so the last few compilations are kept. */
  compile(snapshot: Snapshot): Compilation {
    const key = JSON.stringify(snapshot);
    const { source, path, scope } = snapshot;
    const compilation = this.recent.get(key) ?? compilePolicy(source, { path, scope, host: this.host(snapshot) });
    this.recent.set(key, compilation);
    for (const old of [...this.recent.keys()].slice(0, -MOST_KEPT)) this.recent.delete(old);
    return compilation;
  }

  /** For a target that the policy does not name, it is compiled as if it did. */
  compileFor(target: TargetName, snapshot: Snapshot): { compilation: Compilation; preview?: Preview } {
    const compilation = this.compile(snapshot);
    if (!isCompiled(compilation) || compilation.policy.targets.includes(target)) return { compilation };
    const { source } = snapshot;
    const statement = `target [${[...compilation.policy.targets, target].join(", ")}]`;
    const written = entryOf(compilation)?.tree.statements.findLast(({ kind }) => kind === "target");
    // Every rule stays on its line, which decisions cite.
    const changed = written
      ? source.slice(0, written.start) +
        statement +
        source.slice(written.start, written.end).replaceAll(/./g, "") +
        source.slice(written.end)
      : `${source.trimEnd()}\n\n${statement}\n`;
    return { compilation: this.compile({ ...snapshot, source: changed }), preview: { statement, source: changed } };
  }
}

/** The policy with one more target. */
export interface Preview {
  readonly statement: string;
  readonly source: string;
}

function placedIn(folder: string, files: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [resolve(folder, path), text]));
}

/** The policy in the editor. There is none if it is over a limit. */
export function entryOf({ files }: Compilation): PolicyFile | undefined {
  return files.at(-1);
}

/** Whole lines of the policy or of a file that it uses, which a click reveals. */
export interface Place {
  /** The name of a used file. Undefined for the policy itself. */
  readonly used: string | undefined;
  readonly line: number;
  readonly lastLine: number;
}

export function placeAt({ file: name, line, end }: Location, compilation: Compilation): Place {
  const file = compilation.files.find((it) => it.file === name);
  const used = file === entryOf(compilation) ? undefined : file?.name;
  return { used, line, lastLine: file?.source.lines.position(end).line ?? line };
}

/** A diagnostic whose offsets are in the policy itself. One in a used file lies on the `use` that leads there. */
export interface Finding extends Diagnostic {
  readonly place: Place;
}

export function findingsOf(diagnostics: readonly Diagnostic[], compilation: Compilation): Finding[] {
  const entry = entryOf(compilation);
  return diagnostics.map((found) => {
    const place = placeAt(found, compilation);
    if (place.used === undefined)
      return { ...found, place, fix: found.fix ?? typoFix(found, entry?.source.text ?? "") };
    const leadsThere = (used: PolicyFile) => [...filesFrom(used)].some(({ name }) => name === place.used);
    const { start = 0, end = 0 } = [...(entry?.uses ?? [])].find(([, used]) => leadsThere(used))?.[0].source ?? {};
    return { ...found, place, start, end, fix: undefined };
  });
}
