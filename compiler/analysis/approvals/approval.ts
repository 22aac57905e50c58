import type { Mode } from "../../../runtime/call.js";
import type { Domain } from "../domain.js";
import type { Language } from "../languages/language.js";
import type { Exclusion } from "../languages/search.js";
import type { Claim, Rulebook } from "../rulebook.js";
import type { World } from "../world.js";

/** One way for a call to be approved, deny and ask rules aside. It may hold more than the runtime approves, never less. */
export interface Approval {
  readonly language: Language;
  readonly outside?: readonly Exclusion[];
  /** An allow rule, or else the words for what approves. */
  readonly by: Claim | string;
}

/** Asks what may approve these texts. */
export interface Question {
  readonly book: Rulebook;
  readonly mode: Mode;
  readonly world: World;
  readonly domain: Domain;
  readonly tools: readonly string[];
  readonly language: Language;
}

export function* byRules({ book, world, language }: Question, domain: Domain): Generator<Approval> {
  for (const entry of book.allowsNear(domain, world, language)) yield { language: entry.language, by: entry.item };
}
