import type { Activity, Mode } from "../../../runtime/core/index.js";
import { type Known, mayHold } from "../clauses.js";
import { type CommandStart, mayDo, startOf } from "../commands/start.js";
import type { Domain } from "../domain.js";
import type { Language } from "../languages/language.js";
import type { Exclusion } from "../languages/search.js";
import type { DirectoryLayout } from "../layout.js";
import type { Claim, Rulebook } from "../rulebook.js";

/** One way for a call to be approved, deny and ask rules aside. It may hold more than the runtime approves, never less. */
export interface Approval {
  readonly language: Language;
  readonly outside?: readonly Exclusion[];
  /** An allow rule, or else the words for what approves. */
  readonly by: Claim | string;
  /** For a wrapper: the commands that it runs, one of which has to be approved as well. */
  readonly through?: Question;
}

/** A PreToolUse hook can approve what no rule stops, and a PermissionRequest hook whatever would prompt. */
export const APPROVING_EVENTS = ["PermissionRequest", "PreToolUse"] as const;

/** Someone else's hook, which is taken to approve all that it can. */
export interface ApprovingHook {
  readonly event: (typeof APPROVING_EVENTS)[number];
  readonly matches: (tool: string) => boolean;
}

/** Asks what may approve these texts. */
export interface Question extends Known {
  readonly book: Rulebook;
  readonly mode: Mode;
  readonly layout: DirectoryLayout;
  readonly domain: Domain;
  readonly tools: readonly string[];
  readonly language: Language;
  readonly hook?: ApprovingHook | undefined;
  /** Only commands that do this count. */
  readonly activity?: Activity | undefined;
  /** Under the hook, what the commands have in common. */
  readonly start?: CommandStart;
}

export function* byRules(question: Question, domain: Domain): Generator<Approval> {
  const { book, layout, activity } = question;
  for (const { language, item } of book.allowsNear(domain, layout, question.language)) {
    if (!mayHold(item, question)) continue;
    const isBeside = activity && domain === "Bash" && !mayDo(startOf(language, layout), activity);
    if (!isBeside) yield { language, by: item };
  }
}
