import { tokenMatcher } from "chevrotain";
import type { Clause, Condition, Effect, Operator, RuleStatement, Subject, Target } from "../ast.js";
import { Comparison, EffectWord, Equals, NameWord, NotEquals, SubjectWord, Word, word } from "../tokens.js";
import { nameOf, startsValue, ValueParser } from "./values.js";

/** The grammar of `allow`, `ask` and `deny`. */
export abstract class RuleParser extends ValueParser {
  protected readonly rule = this.RULE("rule", (): RuleStatement => {
    const first = this.CONSUME(EffectWord);
    const target = this.SUBRULE(this.target);
    const clauses: Clause[] = [];
    this.MANY(() => clauses.push(this.SUBRULE(this.clause)));
    return { kind: "rule", effect: nameOf<Effect>(first), target, clauses, ...this.since(first) };
  });

  protected readonly target = this.RULE("ruleTarget", (endsAt?: string): Target => {
    const first = this.take(SubjectWord, "subject");
    const value = this.SUBRULE(this.pattern);
    const tools = this.OPTION({
      GATE: () => first.image === "mcp" && this.atTools(endsAt),
      DEF: () => this.SUBRULE1(this.pattern),
    });
    return { kind: "target", subject: nameOf<Subject>(first), value, ...(tools && { tools }), ...this.since(first) };
  });

  private readonly clause = this.RULE("clause", (): Clause => {
    const first = this.LA(1);
    return this.OR<Clause>([
      { ALT: () => ({ kind: this.keyword("because"), text: this.SUBRULE(this.string), ...this.since(first) }) },
      { ALT: () => ({ kind: this.keyword("with"), value: this.SUBRULE(this.value), ...this.since(first) }) },
      { ALT: () => ({ kind: this.keyword("except"), value: this.SUBRULE1(this.value), ...this.since(first) }) },
      { ALT: () => ({ kind: this.keyword("that"), value: this.SUBRULE2(this.value), ...this.since(first) }) },
      { ALT: () => ({ kind: this.keyword("when"), conditions: this.SUBRULE(this.conditions), ...this.since(first) }) },
      { ALT: () => ({ kind: this.keyword("waivable"), ...this.since(first) }) },
    ]);
  });

  protected readonly conditions = this.RULE("conditions", (): Condition[] => {
    const conditions = [this.SUBRULE(this.condition)];
    this.MANY(() => {
      this.keyword("and");
      conditions.push(this.SUBRULE1(this.condition));
    });
    return conditions;
  });

  private readonly condition = this.RULE("condition", (): Condition => {
    const first = this.LA(1);
    this.choose("field", [
      { ALT: () => this.CONSUME(word("agent")) },
      { ALT: () => this.CONSUME(word("mode")) },
      { ALT: () => this.CONSUME(Word) },
      { ALT: () => this.CONSUME(NameWord) },
    ]);
    const option = first.image === "option" && { option: this.SUBRULE(this.string, { ARGS: ["option"] }) };
    const operator = this.SUBRULE(this.operator);
    const value = this.SUBRULE(this.setting, { ARGS: ["compared"] });
    return { kind: "condition", field: nameOf(first), ...option, operator, value, ...this.since(first) };
  });

  private readonly operator = this.RULE("operator", (): Operator => {
    const token = this.choose("operator", [
      { ALT: () => this.CONSUME(Equals) },
      { ALT: () => this.CONSUME(NotEquals) },
      { ALT: () => this.CONSUME(Comparison) },
    ]);
    return this.ACTION(() => nameOf<Operator>(token).text);
  });

  protected keyword<Text extends string>(text: Text): Text {
    this.CONSUME(word(text));
    return text;
  }

  /**
   * Whether what follows an MCP server is its tools. `runner` and `target` are names and statements; statements take
   * words in pairs, so one is a name only when it is left over. A name before a subject is a misspelt effect.
   * `endsAt` is a word that has to follow the target, and so is a name only when it is doubled.
   */
  private atTools(endsAt: string | undefined): boolean {
    if (endsAt) return this.LA(1).image !== endsAt || this.LA(2).image === endsAt;
    let runners = 0;
    while (["runner", "target"].includes(this.LA(runners + 1).image)) runners++;
    if (runners === 0) return !tokenMatcher(this.LA(2), SubjectWord);
    return (runners + Number(startsValue(this.LA(runners + 1)))) % 2 === 1;
  }
}
