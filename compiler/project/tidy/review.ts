// What the checks find about each entry of an outline.
import { nodeHost } from "../../../runtime/node.js";
import { alreadyReadOnly } from "../../checks/already-read-only.js";
import type { Check } from "../../checks/check.js";
import { CheckContext } from "../../checks/context/context.js";
import { DEAD_RULE_CHECKS } from "../../checks/dead-guards.js";
import { runsAnything } from "../../checks/runs-anything.js";
import { shadowedAllow } from "../../checks/shadowed-allow.js";
import { subsumedRule } from "../../checks/subsumed-rule.js";
import { unmatchableCommand } from "../../checks/unmatchable-command.js";
import { type Compiled, compilePolicy, isCompiled } from "../../compile.js";
import { scopeOfFile } from "../../project-root.js";
import { writeExpanded } from "./layout.js";
import { entriesOf, type Entry, isGroup, keyOf, type Outline } from "./outline.js";

/** Why a rule seems to be needless, in the order of reporting. */
export type Needlessness = "dead" | "duplicate" | "covered";

/** For a text that `tidy` has made of a policy that compiles. */
export function compileAt(source: string, path: string): Compiled | undefined {
  const compilation = compilePolicy(source, { path, scope: scopeOfFile(path, nodeHost), host: nodeHost });
  return isCompiled(compilation) ? compilation : undefined;
}

export class Review {
  private readonly compiled: Compiled | undefined;
  private readonly context: CheckContext | undefined;

  constructor(
    private readonly outline: Outline,
    private readonly path: string,
  ) {
    const compiled = compileAt(writeExpanded(outline), path);
    this.compiled = compiled;
    this.context = compiled && new CheckContext({ policies: [compiled], root: compiled.root, host: compiled.host });
  }

  /** Allow rules that do not work as they are written. A guard that does not is a mistake to mend, and never dropped. */
  flawed(): Entry[] {
    return this.found([...DEAD_RULE_CHECKS, unmatchableCommand]).filter(isAllow);
  }

  overruled(): Entry[] {
    return this.found([shadowedAllow]);
  }

  runningAnything(): Entry[] {
    return this.found([runsAnything]);
  }

  /** By key, the entries that may be dropped. It takes a diff to be sure. */
  needless(): Map<string, Needlessness> {
    const amongPlain = this.amongPlainRules();
    const dead = [...this.flawed(), ...amongPlain.overruled()];
    const covered = [
      ...this.found([subsumedRule]).filter(isAllow),
      ...this.found([alreadyReadOnly]).filter(({ pattern }) => !pattern?.includes("*")),
      ...amongPlain.found([subsumedRule]).filter((it) => !isAllow(it)),
    ];
    return new Map([
      ...covered.map((it) => [keyOf(it), "covered"] as const),
      ...dead.map((it) => [keyOf(it), "dead"] as const),
    ]);
  }

  /** A guard that is not a plain rule of this file may be waived or changed, so no rule is dropped for its sake. */
  private amongPlainRules(): Review {
    const hook = { hasBlankLineAbove: false, text: this.compiled?.policy.hook ? "enforce hook" : "" };
    return new Review([hook, { hasBlankLineAbove: false, heading: "", entries: entriesOf(this.outline) }], this.path);
  }

  private found(checks: readonly Check[]): Entry[] {
    const { context, compiled } = this;
    if (!context || !compiled) return [];
    const places = new Set(checks.flatMap((check) => check.run(context)).map(({ file, start }) => `${start} ${file}`));
    const rules = compiled.policy.rules.filter(({ location: { file, start } }) => places.has(`${start} ${file}`));
    // The same pattern may also stand in a statement that is kept as it is, and a finding on that is not about the entry.
    const texts = this.outline.flatMap((block) => (isGroup(block) ? [] : [`\n${block.text}\n`]));
    const source = compiled.files.at(-1)?.source.text ?? "";
    const isKept = ({ start, end }: { start: number; end: number }) =>
      texts.some((text) => text.includes(`\n${source.slice(start, end)}`));
    const keys = new Set(rules.filter(({ statement }) => !isKept(statement)).map(keyOf));
    return entriesOf(this.outline).filter((entry) => keys.has(keyOf(entry)));
  }
}

export function isAllow({ effect }: Entry): boolean {
  return effect === "allow";
}
