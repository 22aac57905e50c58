// Rewrites a policy shorter and in order. Nothing is dropped unless the diff proves that no decision changes.
import { formatPolicySync } from "../../../grammar/format/format.js";
import { diffRules, type RuleDiff } from "../../analysis/diff/diff.js";
import { Rulebook } from "../../analysis/rulebook.js";
import { NO_EFFECT } from "../../checks/no-effect.js";
import type { Compiled } from "../../compile.js";
import { isObstacle, nativeSelector } from "../../targets/claude/lower/native-form.js";
import { writeOutline } from "./layout.js";
import {
  entriesOf,
  type Entry,
  isGroup,
  keyOf,
  mapEntries,
  type Outline,
  readOutline,
  withBlock,
  withEntries,
} from "./outline.js";
import { compileAt, type Needlessness, Review } from "./review.js";

/** A formatted policy that compiles. */
export interface Revision {
  readonly source: string;
  readonly path: string;
  readonly compiled: Compiled;
  readonly outline: Outline;
}

export interface Tidied extends Revision {
  readonly dropped: readonly { readonly entry: Entry; readonly reason: Needlessness }[];
}

const RUNS_ANYTHING = "# These can run any code, which other rules may not see. Narrow or remove them.\n";

/** Undefined if the source does not compile. It has to parse. */
export function revisionOf(text: string, path: string): Revision | undefined {
  const source = formatPolicySync(text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n"));
  const compiled = compileAt(source, path);
  return compiled && { source, path, compiled, outline: readOutline(compiled) };
}

export function differenceBetween(before: Revision, after: Revision): RuleDiff {
  return diffRules(Rulebook.of(before.compiled), Rulebook.of(after.compiled));
}

/** Dropping one rule can show that another is needless, so it goes on until nothing changes. That makes it idempotent. */
export function tidy(original: Revision): Tidied {
  const seen = new Set<string>();
  let current: Tidied = { ...original, dropped: [] };
  while (!seen.has(current.source)) {
    seen.add(current.source);
    const next = tidyOnce(current);
    current = { ...next, dropped: [...current.dropped, ...next.dropped] };
  }
  return current;
}

/** A rule that the diff blames for a change or a doubt is put back, and the rest are proved again. */
function tidyOnce(before: Revision): Tidied {
  const { outline, repeats } = withoutRepeats(before.outline);
  const needless = new Review(outline, before.path).needless();
  for (;;) {
    const dropped = entriesOf(outline).flatMap((entry) => {
      const reason = needless.get(keyOf(entry));
      return reason ? [{ entry, reason }] : [];
    });
    const kept = withoutSpentMarks(mapEntries(outline, (entry) => (needless.has(keyOf(entry)) ? [] : entry)));
    const after = revisionOf(writeOutline(setApart(kept, before.path)), before.path);
    const { changes = [], doubts = [] } = after ? differenceBetween(before, after) : {};
    if (after && changes.length + doubts.length === 0)
      return { ...after, dropped: [...repeats.map((entry) => ({ entry, reason: "duplicate" as const })), ...dropped] };
    if (dropped.length === 0) return { ...before, dropped: [] };
    const blamed = new Set([...changes.flatMap(({ causes }) => causes), ...doubts].map(({ rule }) => rule.native));
    const culprits = dropped.filter(({ entry }) => blamed.has(nativeOf(entry, before)));
    for (const { entry } of culprits.length > 0 ? culprits : dropped) needless.delete(keyOf(entry));
  }
}

/** An entry as a settings file spells it. */
export function nativeOf(entry: Entry, { compiled }: Revision): string {
  const native = nativeSelector(entry, entry.effect, compiled.policy.scope);
  return isObstacle(native) ? "" : native;
}

function withoutRepeats(given: Outline): { outline: Outline; repeats: Entry[] } {
  const firsts = new Map(
    entriesOf(given)
      .toReversed()
      .map((entry) => [keyOf(entry), entry]),
  );
  const isFirst = (entry: Entry) => firsts.get(keyOf(entry)) === entry;
  const outline = mapEntries(given, (entry) => (isFirst(entry) ? entry : []));
  return { outline, repeats: entriesOf(given).filter((entry) => !isFirst(entry)) };
}

/** The comments that permc wrote go with the last rule under them. The user's stay. */
function withoutSpentMarks(outline: Outline): Outline {
  const isOurs = (line: string) => line.startsWith(`# ${NO_EFFECT}`) || line === RUNS_ANYTHING;
  return outline.map((block, at) => {
    const isSpent = isGroup(block) && block.entries.length === 0 && outline[at + 1]?.hasBlankLineAbove !== false;
    if (!isSpent) return block;
    const lines = block.heading.split(/(?<=\n)/);
    return { ...block, heading: lines.filter((line) => !isOurs(line)).join("") };
  });
}

/** Moves the rules that can run anything under a comment of their own, unless the user has given them one. */
function setApart(outline: Outline, path: string): Outline {
  const running = new Set(new Review(outline, path).runningAnything());
  const groups = outline.filter(isGroup);
  const home = groups.find(({ heading }) => heading === RUNS_ANYTHING);
  const strays = new Set(
    groups.flatMap((group) => {
      const isApart = group === home || (group.heading !== "" && group.entries.every((it) => running.has(it)));
      return isApart ? [] : group.entries.filter((it) => running.has(it));
    }),
  );
  const narrowed = new Set(home?.entries.filter((it) => !running.has(it)));
  if (strays.size + narrowed.size === 0) return outline;
  const entries = [...(home?.entries.filter((it) => running.has(it)) ?? []), ...strays];
  const moved = new Set([...entries, ...narrowed]);
  const rest = mapEntries(outline, (it) => (moved.has(it) ? [] : it));
  const others = withEntries(withoutSpentMarks(rest), [...narrowed]);
  return entries.length > 0 ? withBlock(others, { hasBlankLineAbove: true, heading: RUNS_ANYTHING, entries }) : others;
}
