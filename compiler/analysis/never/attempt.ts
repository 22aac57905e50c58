import type { Call } from "../../../runtime/call.js";
import { type Activity, type Mode, NO } from "../../../runtime/core/index.js";
import { lineOf } from "../../../runtime/targets/actions.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import type { Approval, ApprovingHook, Question } from "../approvals/approval.js";
import { approvedRegions, isToolStopped } from "../approvals/regions.js";
import { conditionsOf } from "../clauses.js";
import { guessCommands } from "../commands/guesses.js";
import { readCommands } from "../commands/start.js";
import { describeClauses } from "../describe.js";
import { type Domain, layoutsOf } from "../domain.js";
import { callsAbout, type Example, optionsFor } from "../examples.js";
import { explore } from "../explore.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import type { Budget, Region } from "../languages/search.js";
import type { DirectoryLayout, ImaginedDisk } from "../layout.js";
import { openTestsOf } from "../open-tests.js";
import { type Claim, hasEffect, type Rulebook } from "../rulebook.js";
import { type Aim, circumstances, variantsOf } from "../variants.js";
import { type Counterexample, PROVED, type Verdict, worstOf } from "./verdict.js";

/** Some texts of one domain, and the tools that are called with them. */
export interface Calls {
  readonly domain: Domain;
  readonly tools: readonly string[];
  readonly isDirectory?: boolean;
  readonly languages: (layout: DirectoryLayout) => readonly Language[];
}

/** What an invariant's clauses and its surroundings add to its pattern. */
export interface Terms {
  readonly mode: Mode;
  readonly target: TargetName;
  readonly hook?: ApprovingHook | undefined;
  /** Only the calls of this subagent count. */
  readonly subagent?: { readonly name?: string; readonly hasTool: (tool: string) => boolean } | undefined;
  /** Only commands that do this count. */
  readonly activity?: Activity | undefined;
  /** The texts that do not count. */
  readonly excepted: (layout: DirectoryLayout) => readonly Language[];
}

/** An attempt to show that calls are never approved by one target in one mode. Its methods run inside `budget.attempt`. */
export class Attempt {
  /** Many regions lead to the same calls. */
  private readonly refused = new Set<string>();

  constructor(
    readonly book: Rulebook,
    readonly budget: Budget,
    readonly terms: Terms,
  ) {}

  prove(calls: Calls): Verdict {
    return worstOf(this.questions(calls), (question) =>
      worstOf(approvedRegions(question, this.budget), ({ region, by }) =>
        this.search(question, region, by, calls.isDirectory),
      ),
    );
  }

  /** For calls that are few enough to put to the runtime one by one. */
  tryEach(calls: readonly Call[]): Verdict {
    const counterexample = this.confirm(calls, this.book.layouts[0]);
    if (counterexample) return { kind: "broken", counterexample };
    const call = calls.find((it) => !this.isSettled(it, this.book.layouts[0]));
    return call ? { kind: "doubtful", example: { call }, by: "a rule's `when` or `that`" } : PROVED;
  }

  questions({ domain, tools: all, languages }: Calls): Question[] {
    const { book } = this;
    const { mode, target, hook, activity, excepted } = this.terms;
    const tools = all.filter(
      (tool) => !isToolStopped(book, tool, { mode, target, hook }) && (hook?.matches(tool) ?? true),
    );
    if (all.length > 0 && tools.length === 0) return [];
    const shared = { book, mode, target, domain, tools, hook, activity, does: activity && [activity] };
    return layoutsOf(domain, book.allLayouts).flatMap((layout) =>
      languages(layout).map((language) => ({ ...shared, layout, language: difference([language], excepted(layout)) })),
    );
  }

  search(question: Question, region: Region, by: Approval["by"], isDirectory?: boolean): Verdict {
    const { domain, layout, tools, language } = question;
    const { book, budget } = this;
    const calls = (text: string) => callsAbout(domain, text, layout, tools);
    // A condition on an option or a host adds words to a command, which has to stay one of those in question.
    const isInQuestion = ({ call }: Example) => domain !== "Bash" || language.has(lineOf(call) ?? "");
    const confirm = (text: string) => this.confirm(calls(text), layout, by, isInQuestion);
    const rules = () => (typeof by === "object" ? [by] : book.claims.filter(hasEffect("allow")));
    const readsSpecs = domain === "Bash" && (book.isHooked || this.terms.activity);
    const guess = readsSpecs ? (text: string) => guessCommands(text, rules(), layout) : undefined;
    const result = explore({ domain, region, budget, isDirectory, confirm, guess });
    if (result.kind === "empty") return PROVED;
    if (result.kind === "confirmed") return { kind: "broken", counterexample: result.found };
    const [call = { tool: tools[0] ?? result.text }] = calls(result.text);
    const isSettled = result.all?.every((text) => calls(text).every((it) => this.isSettled(it, layout)));
    return isSettled ? PROVED : { kind: "doubtful", example: { call }, by };
  }

  confirm(
    calls: readonly Call[],
    layout: DirectoryLayout,
    by?: Approval["by"],
    isInQuestion = ({ call }: Example) => lineOf(call) === undefined || calls.some((it) => lineOf(it) === lineOf(call)),
  ): Counterexample | undefined {
    for (const call of calls) {
      // Where one allow rule is in question, the conditions of the others add nothing.
      const rules = typeof by === "object" ? [by] : [undefined, ...this.allowsNear(call)];
      const examples = this.aims(call, rules, layout).flatMap((aim) => variantsOf(call, aim));
      const counterexample = this.firstApproved(examples, layout, isInQuestion);
      if (counterexample) return counterexample;
    }
    return undefined;
  }

  /** Each rule for commands has routes of its own, so a route that comes from none need meet only the other rules. */
  confirmRoute(call: Call, layout: DirectoryLayout, by: Claim | undefined, reaches: (example: Example) => boolean) {
    const rules = by ? [by] : [undefined, ...this.allowsNear(call).filter(({ domain }) => domain !== "Bash")];
    const examples = this.aims(call, rules, layout).flatMap((aim) => circumstances(call, aim));
    return this.firstApproved(examples, layout, reaches);
  }

  private allowsNear(call: Call): Claim[] {
    return this.book.conditionalNear(call).filter(hasEffect("allow"));
  }

  /** Each aims at one of the rules, and away from the guards. */
  private aims(call: Call, rules: readonly (Claim | undefined)[], layout: DirectoryLayout): Aim[] {
    const avoided = this.book.conditionalNear(call).filter(hasEffect("deny", "ask")).flatMap(conditionsOf);
    return rules.map((rule) => ({ rule, avoided, layout }));
  }

  private firstApproved(
    examples: readonly Example[],
    layout: DirectoryLayout,
    isInQuestion: (example: Example) => boolean,
  ): Counterexample | undefined {
    for (const example of examples) {
      const key = JSON.stringify([example, layout.home, layout.root]);
      if (this.refused.has(key) || !isInQuestion(example)) continue;
      const counterexample = this.approval(example, layout, "bare");
      if (counterexample) return counterexample;
      this.refused.add(key);
    }
    return undefined;
  }

  /** In `auto`, a call that is left to the classifier may run with no person's consent, so it counts as approved. */
  private approval(example: Example, layout: DirectoryLayout, disk: ImaginedDisk): Counterexample | undefined {
    const { mode, target, hook, activity, subagent } = this.terms;
    if (subagent?.hasTool(example.call.tool) === false) return undefined;
    this.budget.spend(DECISION_STEPS);
    const commands = () => readCommands(lineOf(example.call) ?? "", layout, disk, example.given?.cwd);
    if (activity && !commands().some(({ does }) => does.includes(activity))) return undefined;
    const event = hook?.matches(example.call.tool) ? hook.event : undefined;
    const options = {
      ...optionsFor(example, mode),
      ...(subagent?.name && { agent: subagent.name }),
      target,
      hook: event === "PreToolUse" ? ("allow" as const) : undefined,
    };
    const decision = this.book.engine(layout, disk).decide(example.call, options);
    const isAnswered = event === "PermissionRequest" && decision.decision === "ask";
    if (decision.decision !== "allow" && !decision.classifier && !isAnswered) return undefined;
    const does = this.book.isHooked ? commands().find(({ via }) => !via)?.does : undefined;
    const claim = this.book.claims.find(({ rule }) => rule === decision.rule);
    return { ...example, decision, mode, does, clauses: claim && describeClauses(claim) };
  }

  /** Whether the runtime's refusal of this call holds on every disk, and whatever a `when` may test. */
  private isSettled(call: Call, layout: DirectoryLayout): boolean {
    const { book } = this;
    const { mode, target, activity } = this.terms;
    if (isToolStopped(book, call.tool, { mode, target })) return true;
    if ((book.isHooked || activity) && this.approval({ call }, layout, "full")) return false;
    const { isStopped, tests } = openTestsOf(book, call, { ...optionsFor({ call }, mode), target }, layout);
    if (isStopped) return true;
    // What a script of package.json does is not known here.
    const runsScript = readCommands(lineOf(call) ?? "", layout).some(({ meanings }) =>
      meanings[0].values.some(({ role }) => role === "npm-script"),
    );
    return !tests.some(({ rule, holds }) => rule.effect === "allow" || holds !== NO) && !(activity && runsScript);
  }
}

/** What one decision of the runtime costs, in steps of the search. */
const DECISION_STEPS = 20;
