/* What one added or removed rule does to decisions. */
import type { Call, Mode } from "../../../runtime/call.js";
import { WHOLE_TOOLS } from "../../../runtime/table/format.js";
import { approvedRegions, isToolStopped } from "../approvals/regions.js";
import { isPathDomain, universeOf, worldsOf } from "../domain.js";
import { domainOfTool, toolsOf, variantsOf } from "../examples.js";
import { explore, type Exploration } from "../explore.js";
import type { Language } from "../languages/language.js";
import { type Budget, findText, narrow, type Region } from "../languages/search.js";
import { type Claim, conditionsOf, type Rulebook } from "../rulebook.js";
import { type Cause, type Difference, isDueTo, kindOf, outcomeOf } from "./change.js";
import { probesFor } from "./probes.js";
import { exclusionsFor, type Match } from "./regions.js";

export interface Pair {
  readonly before: Rulebook;
  readonly after: Rulebook;
  /** The modes in which calls are tried, the one to prefer first. */
  readonly modes: readonly [Mode, ...Mode[]];
}

export class Inspection {
  readonly differences: Difference[] = [];
  /** Some texts were shown neither to be decided alike nor differently. */
  isInDoubt = false;
  /** A difference on the rule's texts that is some other change's doing. It must not hide the rule's own. */
  private incidental: Difference | undefined = undefined;

  constructor(
    private readonly pair: Pair,
    private readonly claim: Claim,
    private readonly cause: Cause,
    private readonly budget: Budget,
  ) {}

  /** Call it inside `budget.attempt`. The first world in which a decision changes is enough. */
  run(): void {
    for (const match of this.matches()) {
      for (const language of this.claim.most(match.own.world)) {
        if (this.differences.length === 0) this.inspect(match, language);
      }
    }
    if (this.differences.length === 0 && this.incidental) this.differences.push(this.incidental);
  }

  private matches(): Match[] {
    const { claim, pair } = this;
    const [own, other] = this.cause.edit === "added" ? [pair.after, pair.before] : [pair.before, pair.after];
    return worldsOf(claim.domain, own.worlds).map((world, at) => ({
      claim,
      own: { book: own, world },
      other: { book: other, world: other.worlds[at] ?? world },
      isAuto: pair.modes.includes("auto"),
    }));
  }

  private inspect(match: Match, language: Language): void {
    const { pattern, domain, rule, clauses } = this.claim;
    // An exact rule has powers that no wildcard has, and only one text, which the runtimes can settle.
    if (pattern.kind === "command" && pattern.form === "exact" && !clauses) {
      const difference = this.compare(match, pattern.glob.literals.join(""));
      if (difference) this.differences.push(difference);
      return;
    }
    const region = { within: [language, universeOf(domain)], outside: exclusionsFor(match) };
    if (pattern.kind === "command" && /[|;&]/.test(pattern.glob.literals.join("")))
      return this.inspectLine(match, region);
    if (this.cause.edit === "removed" && rule.effect !== "allow") this.findApproval(match, language);
    const sure = clauses ? this.claim.languages(match.own.world).slice(0, 1) : [];
    if (sure.length > 0 && this.keep(this.search(match, narrow(region, { within: sure })))) return;
    const result = this.search(match, region);
    if (result.kind === "empty") this.spotCheck(match, language);
    else if (!this.keep(result) && result.kind === "refused" && !this.isSettled(result)) this.isInDoubt = true;
  }

  /** The hook reads a command otherwise than the client, so a rule may count though another matches all its texts. */
  private spotCheck(match: Match, language: Language): void {
    if (!match.own.book.table.hook && !match.other.book.table.hook) return;
    this.tryShortest(match, { within: [language, universeOf(this.claim.domain)], outside: [] });
  }

  /** A pattern over several commands matches a line of its own shape or none, and such lines are slow to judge. */
  private inspectLine(match: Match, region: Region): void {
    if (this.tryShortest(match, region) === "refused") this.isInDoubt = true;
  }

  private tryShortest(match: Match, region: Region): Exploration<Difference>["kind"] {
    const text = findText(region, this.budget);
    if (text === undefined) return "empty";
    const difference = this.compare(match, text);
    if (difference) this.differences.push(difference);
    return difference ? "confirmed" : "refused";
  }

  /** What a removed deny or ask rule held back matters most where something now approves it. */
  private findApproval(match: Match, language: Language): void {
    const { book, world } = match.other;
    const { domain } = this.claim;
    const tools = (isPathDomain(domain) ? toolsOf(domain) : [domain]).filter(
      (tool) => domainOfTool(tool) !== undefined,
    );
    if (tools.length > 0 && tools.every((tool) => isToolStopped(book, tool))) return;
    const question = { book, world, domain, tools, language, mode: this.pair.modes[0] };
    for (const { region } of approvedRegions(question, this.budget)) {
      if (this.keep(this.search(match, region, ({ kind }) => kind === "newly-allowed"))) return;
    }
  }

  private search(match: Match, region: Region, wanted?: (it: Difference) => boolean): Exploration<Difference> {
    const { domain, rule } = this.claim;
    const confirm = (text: string) => this.compare(match, text, wanted);
    return explore({ domain, region, budget: this.budget, isDirectory: rule.native.endsWith("/**)"), confirm });
  }

  private keep(result: Exploration<Difference>): boolean {
    if (result.kind !== "confirmed") return false;
    if (!this.differences.some(({ kind }) => kind === result.found.kind)) this.differences.push(result.found);
    return true;
  }

  /** A few probes stand for all calls about a text, but not for all calls of a tool that takes one. */
  private isSettled({ text, isExhausted }: { readonly text: string; readonly isExhausted: boolean }): boolean {
    const takesText = this.claim.domain === WHOLE_TOOLS && text !== "Agent" && domainOfTool(text) !== undefined;
    return isExhausted && !takesText && conditionsOf(this.claim).length === 0;
  }

  private compare(match: Match, text: string, wanted?: (it: Difference) => boolean): Difference | undefined {
    for (const call of probesFor(this.claim.domain, text, match.own.world)) {
      const all = this.differencesOn(match, call);
      this.incidental ??= all.find((it) => !isDueTo(it, this.cause));
      const difference = all.find((it) => isDueTo(it, this.cause) && (wanted?.(it) ?? true));
      if (difference) return difference;
    }
    return undefined;
  }

  private differencesOn({ own, other }: Match, call: Call): Difference[] {
    const [from, to] = this.cause.edit === "added" ? [other, own] : [own, other];
    const conditions = [
      ...conditionsOf(this.claim),
      ...[own, other].flatMap(({ book }) => book.conditionsOn(call.tool)),
    ];
    return variantsOf(call, conditions).flatMap((example) =>
      this.pair.modes.flatMap((mode) => {
        const options = { mode, agent: example.agent };
        const before = from.book.engine(from.world).decide(example.call, options);
        const after = to.book.engine(to.world).decide(example.call, options);
        const kind = kindOf(outcomeOf(before), outcomeOf(after));
        return kind ? [{ ...example, kind, mode, before, after }] : [];
      }),
    );
  }
}
