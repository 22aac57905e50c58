/* What one added or removed rule does to decisions. */
import type { Call } from "../../../runtime/call.js";
import { type Mode, MODES } from "../../../runtime/core/index.js";
import { ADAPTERS } from "../../../runtime/targets/adapters.js";
import { WHOLE_TOOLS } from "../../../runtime/targets/claude/rows/format.js";
import { distinct } from "../../collections.js";
import { approvedRegions, isToolStopped } from "../approvals/regions.js";
import { conditionsOf } from "../clauses.js";
import { guessCommands, SAMPLES } from "../commands/guesses.js";
import { sampleOf } from "../commands/reach.js";
import { readCommands } from "../commands/start.js";
import { exceptionsOf } from "../describe.js";
import { isPathDomain, layoutsOf, universeOf } from "../domain.js";
import { domainOfTool, type Example, optionsFor, toolsOf } from "../examples.js";
import { type Exploration, explore } from "../explore.js";
import type { Language } from "../languages/language.js";
import { type Budget, findText, isIn, narrow, type Region } from "../languages/search.js";
import { openTestsOf } from "../open-tests.js";
import type { Claim, Rulebook } from "../rulebook.js";
import { variantsOf } from "../variants.js";
import { type Cause, type Difference, isDueTo, kindOf, outcomeOf } from "./change.js";
import { readAsHook } from "./hook-reading.js";
import { probesFor } from "./probes.js";
import { exclusionsFor, type Match, type Seat } from "./regions.js";

export interface Pair {
  readonly before: Rulebook;
  readonly after: Rulebook;
  /** The modes in which calls are tried, the one to prefer first. */
  readonly modes: readonly [Mode, ...Mode[]];
}

/** How many ways to be approved are searched, for the sake of a more telling example. */
const MOST_APPROVALS = 8;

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

  /** Call it inside `budget.attempt`. The first layout in which a decision changes is enough. */
  run(): void {
    for (const match of this.matches()) {
      this.tryExceptions(match);
      for (const language of this.claim.most(match.own.layout)) {
        if (this.differences.length === 0) this.inspect(match, language);
      }
      if (this.differences.length === 0) this.inspectAsHook(match);
    }
    if (this.differences.length === 0 && this.incidental) this.differences.push(this.incidental);
  }

  private matches(): Match[] {
    const { claim, pair } = this;
    const [own, other] = this.cause.edit === "added" ? [pair.after, pair.before] : [pair.before, pair.after];
    return layoutsOf(claim.domain, own.layouts).map((layout, at) => ({
      claim,
      own: { book: own, layout },
      other: { book: other, layout: other.layouts[at] ?? layout },
      isAuto: pair.modes.includes("auto"),
      known: { claim },
    }));
  }

  /** Where the other side has the rule with another exception or waiver, that is the likeliest difference. */
  private tryExceptions(match: Match): void {
    const { claim } = this;
    const twins = match.other.book.claims.filter(
      ({ rule }) => rule.effect === claim.rule.effect && rule.native === claim.rule.native,
    );
    for (const exception of new Set(twins.flatMap(exceptionsOf))) {
      const difference = !exceptionsOf(claim).includes(exception) && this.compare(match, sampleOf(exception));
      if (difference) this.keep({ kind: "confirmed", found: difference });
    }
  }

  private inspect(match: Match, language: Language): void {
    const { pattern, domain, rule, clauses } = this.claim;
    // An exact rule has powers that no wildcard has, and only one text, which the runtimes can settle.
    if (pattern.kind === "command" && pattern.form === "exact" && !clauses) {
      const difference = this.compare(match, pattern.glob.literals.join(""));
      if (difference) this.differences.push(difference);
      else if (this.turnsOnCondition(match, pattern.glob.literals) && !this.isCovered(match, language))
        this.isInDoubt = true;
      return;
    }
    const region = { within: [language, universeOf(domain)], outside: exclusionsFor(match) };
    if (pattern.kind === "command" && /[|;&]/.test(pattern.glob.literals.join("")))
      return this.inspectLine(match, region);
    if (this.trySamples(match, region)) return;
    if (this.cause.edit === "removed" && rule.effect !== "allow") this.findApproval(match, language);
    const sure = clauses ? this.claim.languages(match.own.layout).slice(0, 1) : [];
    if (sure.length > 0 && this.keep(this.search(match, narrow(region, { within: sure })))) return;
    const result = this.search(match, region);
    if (result.kind === "empty") this.spotCheck(match, language);
    else if (!this.keep(result) && result.kind === "refused" && !this.isSettled(match, result.all))
      this.isInDoubt = true;
  }

  /** A rule about activities is best shown by an everyday command, and by one that is now approved. */
  private trySamples(match: Match, region: Region): boolean {
    const { that = [] } = this.claim.clauses ?? {};
    const samples = Object.entries(SAMPLES).flatMap(([activity, some]) =>
      that.some((it) => it === activity) ? some : [],
    );
    const found = samples.flatMap((it) => (isIn(region, it) && this.compare(match, it, undefined, true)) || []);
    for (const difference of found) this.keep({ kind: "confirmed", found: difference });
    return found.length > 0;
  }

  private inspectAsHook(match: Match): void {
    const reading = readAsHook(match, this.budget);
    if (!reading) return;
    for (const command of reading.commands) {
      const difference = this.compare(match, command);
      if (difference) return void this.differences.push(difference);
    }
    // An exact allow rule has one text, which the runtimes have settled.
    const { rule, pattern } = this.claim;
    const isExact = rule.effect === "allow" && pattern.kind === "command" && pattern.form === "exact";
    const isSettled = isExact && this.isSettled(match, pattern.glob.literals);
    if (!reading.isCovered && !isSettled) this.isInDoubt = true;
  }

  /** The hook reads a command otherwise than Claude Code, so a rule may count though another matches all its texts. */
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
    const { book, layout } = match.other;
    const { domain } = this.claim;
    const tools = (isPathDomain(domain) ? toolsOf(domain) : [domain]).filter(
      (tool) => domainOfTool(tool) !== undefined,
    );
    if (tools.length > 0 && tools.every((tool) => isToolStopped(book, tool))) return;
    const [activity] = this.claim.clauses?.that ?? [];
    const question = {
      book,
      layout,
      domain,
      tools,
      language,
      mode: this.pair.modes[0],
      activity,
      does: activity && [activity],
    };
    let tried = 0;
    for (const { region } of approvedRegions(question, this.budget)) {
      if (findText(region, this.budget) === undefined) continue;
      if (++tried > MOST_APPROVALS) return;
      if (this.keep(this.search(match, region, ({ kind }) => kind === "newly-allowed"))) return;
    }
  }

  private search(match: Match, region: Region, wanted?: (it: Difference) => boolean): Exploration<Difference> {
    const { domain, rule } = this.claim;
    const confirm = (text: string, isGuess: boolean) => this.compare(match, text, wanted, isGuess || !!wanted);
    const readsSpecs = domain === "Bash" && match.own.book.isHooked && !wanted;
    const guess = readsSpecs ? (text: string) => guessCommands(text, [this.claim], match.own.layout) : undefined;
    return explore({ domain, region, budget: this.budget, isDirectory: rule.native.endsWith("/**)"), confirm, guess });
  }

  private keep(result: Exploration<Difference>): boolean {
    if (result.kind !== "confirmed") return false;
    if (!this.differences.some(({ kind }) => kind === result.found.kind)) this.differences.push(result.found);
    return true;
  }

  /**
   * Whether a few probes of these texts stand for all calls about them. They do not for a tool that takes a text of its
   * own, under a `when`, or where `that` would go by a script of package.json.
   */
  private isSettled(match: Match, texts: readonly string[] | undefined): boolean {
    const [{ own, other }, { domain }] = [match, this.claim];
    if (!texts || conditionsOf(this.claim).length > 0 || this.turnsOnCondition(match, texts)) return false;
    if (domain === WHOLE_TOOLS) return texts.every((text) => text === "Agent" || domainOfTool(text) === undefined);
    if (domain !== "Bash" || ![own, other].some(({ book }) => book.claims.some(({ clauses }) => clauses?.that)))
      return true;
    const values = texts
      .flatMap((text) => readCommands(text, own.layout))
      .flatMap(({ meanings }) => meanings[0].values);
    return !values.some(({ role }) => role === "npm-script" || role === "package");
  }

  /** Whether another rule's `when` could hide a difference on these texts. */
  private turnsOnCondition({ own, other }: Match, texts: readonly string[]): boolean {
    const calls = texts.flatMap((text) => probesFor(this.claim.domain, text, own.layout).slice(0, 1));
    const isOpen = (call: Call, { book, layout }: Seat) =>
      book.conditionalNear(call).length > 0 &&
      openTestsOf(book, call, optionsFor({ call }, this.pair.modes[0]), layout).tests.length > 0;
    return calls.some((call) => isOpen(call, own) || isOpen(call, other));
  }

  private isCovered(match: Match, language: Language): boolean {
    return findText({ within: [language], outside: exclusionsFor(match) }, this.budget) === undefined;
  }

  /** A guess is tried only as it stands. */
  private compare(
    match: Match,
    text: string,
    wanted?: (it: Difference) => boolean,
    isGuess = false,
  ): Difference | undefined {
    for (const call of probesFor(this.claim.domain, text, match.own.layout).slice(0, isGuess ? 1 : undefined)) {
      for (const difference of this.differencesOn(match, call, isGuess)) {
        if (!isDueTo(difference, this.cause)) this.incidental ??= difference;
        else if (wanted?.(difference) ?? true) return difference;
      }
    }
    return undefined;
  }

  private *differencesOn({ own, other }: Match, call: Call, isGuess: boolean): Generator<Difference> {
    const [from, to] = this.cause.edit === "added" ? [other, own] : [own, other];
    const near = isGuess ? [] : [own, other].flatMap(({ book }) => book.conditionalNear(call));
    // Another rule hides a difference where its conditions hold. The words that an allow rule wants only make it hold.
    const hiding = near.flatMap((it) =>
      conditionsOf(it).filter(
        ({ field, operator }) => it.rule.effect !== "allow" || operator === "!=" || !/^(?:option|host)$/.test(field),
      ),
    );
    const avoided = distinct(hiding, (it) => it);
    const conditions = [...conditionsOf(this.claim), ...avoided];
    const testsMode = conditions.some(({ field }) => field === "mode");
    const modes = testsMode
      ? new Set([...this.pair.modes, ...MODES])
      : this.pair.modes.slice(0, isGuess ? 1 : undefined);
    // A rule for paths matters most where they exist.
    const disk = isPathDomain(this.claim.domain) ? "full" : "bare";
    const variants = distinct(variantsOf(call, { rule: this.claim, avoided, layout: own.layout }), (it) => it);
    const targets = conditions.some(({ field }) => field === "target") ? ADAPTERS : [];
    const elsewhere = targets.flatMap(({ name }) =>
      variants.map((it): Example => ({ ...it, given: { ...it.given, target: name } })),
    );
    for (const example of [...variants, ...elsewhere]) {
      for (const mode of modes) {
        this.budget.spend(COMPARISON_STEPS);
        const before = from.book.engine(from.layout, disk).decide(example.call, optionsFor(example, mode));
        const after = to.book.engine(to.layout, disk).decide(example.call, optionsFor(example, mode));
        const kind = kindOf(outcomeOf(before), outcomeOf(after));
        if (kind) yield { ...example, kind, mode, before, after };
      }
    }
  }
}

/** What it costs to put one call to both runtimes, in steps of the search. */
const COMPARISON_STEPS = 200;
