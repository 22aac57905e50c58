// Puts the edits that change decisions to the user, one kind at a time, and makes those that are accepted.
import type { RuleDiff } from "../../analysis/diff/diff.js";
import type { Compiled } from "../../compile.js";
import { acceptable, draft } from "../draft.js";
import * as edits from "./edits.js";
import { writeOutline } from "./layout.js";
import { type Block, type Entry, isGroup, keyOf, mapEntries, type Outline, withEntries } from "./outline.js";
import { compileAt } from "./review.js";
import { differenceBetween, type Revision, revisionOf, tidy } from "./tidy.js";

/** In the order of offering: what costs no prompt comes before what may. `share` is made by `init` alone. */
export const OFFERS = {
  secrets: "Drop rules that hold what looks like a secret, which you should also replace",
  overruled: "Drop allow rules for commands that a guard stops anyway",
  standard: "Replace rules by a standard file",
  covered: "Drop rules whose everyday use is allowed without them; other uses will ask",
  families: "Replace each program's rules by one that says what it may do",
  narrow: "Narrow or drop rules that allow far more than everyday use",
  "one-offs": "Drop rules that fit one occasion, or that do not work as written",
  share: "Move your safe approvals into the team's policy",
} as const;

export type OfferKind = keyof typeof OFFERS;

const FINDERS: readonly (readonly [OfferKind, edits.EditFinder])[] = [
  ["secrets", edits.findSecrets],
  ["overruled", edits.findOverruled],
  ["standard", edits.findStandardFiles],
  ["covered", edits.findCovered],
  ["families", edits.findFamilies],
  ["narrow", edits.findRisky],
  ["one-offs", edits.findOneOffs],
];

export interface Offer {
  readonly kind: OfferKind;
  /** The policy that it changes. */
  readonly path: string;
  readonly removed: readonly Entry[];
  readonly added: readonly Entry[];
  readonly uses: readonly string[];
  /** The comments that go with the last of the rules that they are about. */
  readonly comments: readonly string[];
  /** All that it newly allows, and examples of what it no longer does. */
  readonly difference: RuleDiff;
}

export interface Answered extends Offer {
  readonly isAccepted: boolean;
}

export type Chooser = (offer: Offer) => boolean | Promise<boolean>;

/** `team` is the policy that applies beside a personal one. No rule is in more than one offer. */
export async function makeOffers(start: Revision, choose: Chooser, team?: Compiled) {
  const offers: Answered[] = [];
  let revision = start;
  for (const [kind, find] of FINDERS) {
    const offered = new Set(offers.flatMap(({ removed }) => removed.map(keyOf)));
    const found = find(revision, team).filter(({ removed }) => !removed.some((it) => offered.has(keyOf(it))));
    const made = await makeOffer(kind, found, revision, choose, team);
    if (made) offers.push(made.offer);
    revision = made?.revision ?? revision;
  }
  return { revision: revision === start ? start : tidy(revision), offers };
}

/** An edit that would fail a test or a `never` is left out. Undefined if none is left. */
export async function makeOffer(
  kind: OfferKind,
  found: readonly edits.Edit[],
  before: Revision,
  choose: Chooser,
  team?: Compiled,
) {
  const { path, outline } = before;
  const chosen = acceptable(found, (some) => draft(writeOutline(applyEdits(outline, some)), path));
  const edited = applyEdits(outline, chosen);
  const after = chosen.length > 0 ? revisionOf(writeOutline(edited), path) : undefined;
  if (!after) return undefined;
  const compared = revisionOf(writeOutline(applyEdits(outline, leftOutOfDiff(chosen))), path) ?? before;
  const headings = (it: Outline) => it.filter(isGroup).flatMap(({ heading }) => heading.trim() || []);
  const offer: Offer = {
    kind,
    path,
    removed: chosen.flatMap(({ removed }) => removed),
    added: chosen.flatMap(({ added = [] }) => added),
    uses: chosen.flatMap(({ use }) => use ?? []),
    comments: headings(outline).filter((it) => !headings(edited).includes(it)),
    difference: differenceBetween(beside(team, compared), beside(team, after)),
  };
  const isAccepted = await choose(offer);
  return { offer: { ...offer, isAccepted }, revision: isAccepted ? after : before };
}

/** Of edits that only take away, a diff of this many gives examples enough. Those with a star take most. */
const MOST_COMPARED = 12;

function leftOutOfDiff(chosen: readonly edits.Edit[]): edits.Edit[] {
  const isExact = ({ removed }: edits.Edit) => Number(!removed.some(({ pattern = "*" }) => pattern.includes("*")));
  const removals = chosen.filter(({ added, use }) => !added && !use);
  return removals.sort((a, b) => isExact(a) - isExact(b)).slice(MOST_COMPARED);
}

/** A personal policy together with the team's, so that a difference shows what the user will meet. */
function beside(team: Compiled | undefined, own: Revision): Revision {
  const shared = team?.files.at(-1)?.source.text;
  const compiled = shared === undefined ? undefined : compileAt(`${shared}\n${own.source}`, own.path);
  return compiled ? { ...own, compiled } : own;
}

/** What replaces rules takes the place of the first of them. */
export function applyEdits(outline: Outline, chosen: readonly edits.Edit[]): Outline {
  const replacements = new Map(
    chosen.flatMap(({ removed, added = [] }) => removed.map((it, at) => [keyOf(it), at === 0 ? added : []] as const)),
  );
  const edited = mapEntries(outline, (entry) => replacements.get(keyOf(entry)) ?? entry);
  const pruned = edited.map((block, at) =>
    isOrphaned(block, outline[at], edited[at + 1]) ? { ...block, heading: "" } : block,
  );
  const additions = chosen.flatMap(({ removed, added = [] }) => (removed.length === 0 ? added : []));
  return withUses(
    withEntries(pruned, additions),
    chosen.flatMap(({ use }) => use ?? []),
  );
}

/** A comment is about the kind of rule that is right under it, and would mislead above rules of another kind. */
function isOrphaned(block: Block, before: Block | undefined, next: Block | undefined): boolean {
  const [first] = before && isGroup(before) ? before.entries : [];
  if (!first || !isGroup(block) || next?.hasBlankLineAbove === false || /permc-ignore/.test(block.heading))
    return false;
  return !block.entries.some(({ effect, subject }) => effect === first.effect && subject === first.subject);
}

/** After the last `use`, or else before the first rule. */
function withUses(outline: Outline, uses: readonly string[]): Outline {
  if (uses.length === 0) return outline;
  const text = uses.map((name) => `use ${name}`).join("\n");
  const last = outline.findLastIndex((block) => !isGroup(block) && /^use /m.test(block.text));
  if (last >= 0) return outline.toSpliced(last + 1, 0, { hasBlankLineAbove: false, text });
  return outline.toSpliced(
    outline.findIndex(isGroup),
    0,
    { hasBlankLineAbove: true, text },
    { hasBlankLineAbove: true, text: "" },
  );
}
