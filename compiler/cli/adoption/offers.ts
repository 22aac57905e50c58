// Showing offers, and getting an answer to each: from `--accept`, or from the person at the terminal.
import { createInterface } from "node:readline/promises";
import { Option } from "commander";
import { redactJson, redactSecrets } from "../../../runtime/redact.js";
import { describeExample } from "../../analysis/describe.js";
import { groupBy } from "../../collections.js";
import { writeEntry } from "../../project/tidy/layout.js";
import { type Answered, type Chooser, type Offer, type OfferKind, OFFERS } from "../../project/tidy/offers.js";
import type { Tidied } from "../../project/tidy/tidy.js";
import { plural, printable } from "../../text.js";
import { colors, print } from "../output.js";
import { displayPath } from "../policy-file.js";
import { showRule } from "./print.js";

/** `true` for all of them. */
export type Accepted = readonly OfferKind[] | true | undefined;

const MOST_RULES = 6;
const MOST_EXAMPLES = 2;

export function acceptOption(): Option {
  const description = "also make the offered changes, which alter decisions: all of them, or those of these kinds";
  return new Option("--accept [kinds...]", description).choices(Object.keys(OFFERS));
}

export function chooserFor(accepted: Accepted, isAsking: boolean): Chooser {
  if (!isAsking) return ({ kind }) => accepted === true || accepted?.includes(kind) === true;
  return async (offer) => {
    print(describeOffer(offer, Infinity));
    return /^y(?:es)?$/i.test((await ask("Accept? [y]es, [N]o: ")) ?? "");
  };
}

/** Undefined if the input ends. */
export async function ask(question: string): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<undefined>((resolve) => terminal.once("close", () => resolve(undefined)));
  const answer = await Promise.race([terminal.question(question).catch(() => undefined), closed]);
  terminal.close();
  return answer?.trim();
}

export function describeOffers(offers: readonly Answered[], hint: string): string[] {
  const section = (heading: string, some: readonly Offer[]) =>
    some.length > 0 ? [colors.bold(heading), ...some.map((it) => describeOffer(it, MOST_RULES))] : [];
  return [
    ...section(
      "Accepted:",
      offers.filter((it) => it.isAccepted),
    ),
    ...section(
      `Offered but not made, since they would change some decisions. ${hint}`,
      offers.filter((it) => !it.isAccepted),
    ),
  ];
}

function describeOffer(offer: Offer, most: number): string {
  const { kind, path, removed, added, uses, comments, difference } = offer;
  const show = (text: string) => showRule(redactSecrets(text));
  const more = removed.length > most ? [colors.dim(`  and ${removed.length - most} more, which --json lists`)] : [];
  const changes = [...groupBy(difference.changes, (change) => change.kind)].flatMap(([change, all]) =>
    all
      .slice(0, MOST_EXAMPLES)
      .map((it) => `${change.replaceAll("-", " ")}, for example: ${show(describeExample(it))}`),
  );
  const lines = [
    ...removed.slice(0, most).map((it) => colors.red(`- ${show(writeEntry(it))}`)),
    ...more,
    ...comments.flatMap((it) => it.split("\n")).map((it) => colors.red(`- ${show(it)}`)),
    ...[...uses.map((it) => `use ${it}`), ...added.map(writeEntry)].map((it) => colors.green(`+ ${show(it)}`)),
    ...changes,
    ...(difference.doubts.length > 0
      ? [`permc could not work out the full effect of ${plural(difference.doubts.length, "rule")}`]
      : []),
  ];
  const title = `  ${colors.yellow(kind)}: ${OFFERS[kind]} ${colors.dim(`(${printable(displayPath(path))})`)}`;
  return `${[title, ...lines.map((line) => `    ${line}`)].join("\n")}\n`;
}

export function offersAsJson(offers: readonly Answered[]): unknown {
  const all = offers.map(({ kind, path, isAccepted, removed, added, uses, comments, difference }) => ({
    kind,
    policy: displayPath(path),
    accepted: isAccepted,
    removed: [...removed.map(writeEntry), ...comments],
    added: [...uses.map((it) => `use ${it}`), ...added.map(writeEntry)],
    changes: difference.changes.map((it) => ({ kind: it.kind, example: describeExample(it) })),
    unsettled: difference.doubts.length,
  }));
  return redactJson(all);
}

/** As in "3 rules (1 dead, 2 covered)". */
export function describeDropped(dropped: Tidied["dropped"]): string {
  const counts = [...groupBy(dropped, ({ reason }) => reason)].map(([reason, all]) => `${all.length} ${reason}`);
  return `${plural(dropped.length, "needless rule")} (${counts.join(", ")})`;
}

export function droppedAsJson(dropped: Tidied["dropped"]): unknown {
  return redactJson(dropped.map(({ entry, reason }) => ({ rule: writeEntry(entry), reason })));
}
