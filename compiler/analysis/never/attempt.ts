import type { Call, Mode } from "../../../runtime/call.js";
import type { Approval, Question } from "../approvals/approval.js";
import { approvedRegions, isToolStopped } from "../approvals/regions.js";
import { type Domain, worldsOf } from "../domain.js";
import { callsAbout, variantsOf } from "../examples.js";
import { explore } from "../explore.js";
import type { Language } from "../languages/language.js";
import type { Budget, Region } from "../languages/search.js";
import { conditionsOf, type Rulebook } from "../rulebook.js";
import type { World } from "../world.js";
import { type Counterexample, PROVED, type Verdict, worstOf } from "./verdict.js";

/** Some texts of one domain, and the tools that are called with them. */
export interface Target {
  readonly domain: Domain;
  readonly tools: readonly string[];
  readonly isDirectory?: boolean;
  readonly languages: (world: World) => readonly Language[];
}

/** An attempt to show that calls are never approved in one mode. Its methods run inside `budget.attempt`. */
export class Attempt {
  constructor(
    readonly book: Rulebook,
    readonly mode: Mode,
    readonly budget: Budget,
  ) {}

  prove(target: Target): Verdict {
    return worstOf(this.questions(target), (question) =>
      worstOf(approvedRegions(question, this.budget), ({ region, by }) =>
        this.search(question, region, by, target.isDirectory),
      ),
    );
  }

  /** For calls that are few enough to put to the runtime one by one. */
  tryEach(calls: readonly Call[]): Verdict {
    const counterexample = this.confirm(calls, this.book.worlds[0]);
    if (counterexample) return { kind: "broken", counterexample };
    const call = calls.find((it) => !this.isSettled(it));
    return call ? { kind: "doubtful", example: { call }, by: "a rule's `when`" } : PROVED;
  }

  questions({ domain, tools: all, languages }: Target): Question[] {
    const { book, mode } = this;
    const tools = all.filter((tool) => !isToolStopped(book, tool));
    if (all.length > 0 && tools.length === 0) return [];
    return worldsOf(domain, book.allWorlds).flatMap((world) =>
      languages(world).map((language) => ({ book, mode, world, domain, tools, language })),
    );
  }

  search({ domain, world, tools }: Question, region: Region, by: Approval["by"], isDirectory?: boolean): Verdict {
    const calls = (text: string) => callsAbout(domain, text, world, tools);
    const confirm = (text: string) => this.confirm(calls(text), world, by);
    const result = explore({ domain, region, budget: this.budget, isDirectory, confirm });
    if (result.kind === "empty") return PROVED;
    if (result.kind === "confirmed") return { kind: "broken", counterexample: result.found };
    const [call = { tool: tools[0] ?? result.text }] = calls(result.text);
    return result.isExhausted && this.isSettled(call) ? PROVED : { kind: "doubtful", example: { call }, by };
  }

  /** In `auto`, a call that is left to the classifier may run with no person's consent, so it counts as approved. */
  confirm(calls: readonly Call[], world: World, by?: Approval["by"]): Counterexample | undefined {
    const { mode } = this;
    const own = typeof by === "object" ? conditionsOf(by) : [];
    for (const example of calls.flatMap((call) => variantsOf(call, [...own, ...this.book.conditionsOn(call.tool)]))) {
      this.budget.spend(DECISION_STEPS);
      const decision = this.book.engine(world).decide(example.call, { mode, agent: example.agent });
      if (decision.decision === "allow" || decision.classifier) return { ...example, decision, mode };
    }
    return undefined;
  }

  /** Whether the runtime's refusal of this call holds for every subagent and every other input. */
  private isSettled(call: Call): boolean {
    return this.book.conditionsOn(call.tool).length === 0 || isToolStopped(this.book, call.tool);
  }
}

/** What one decision of the runtime costs, in steps of the search. */
const DECISION_STEPS = 20;
