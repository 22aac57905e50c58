import type { IToken } from "chevrotain";
import type { Effect, Expectation, Name, NeverStatement, StringLiteral, TestStatement } from "../ast.js";
import { problem } from "../problems/problem.js";
import { CloseBlock, EffectWord, OpenBlock, spanOf, SubjectWord, word } from "../tokens.js";
import { RuleParser } from "./rules.js";
import { nameOf } from "./values.js";

export type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

/** The grammar of what a policy claims about itself: `never` and `test`. */
export abstract class AssertionParser extends RuleParser {
  protected readonly never = this.RULE("neverStatement", (): NeverStatement => {
    const first = this.CONSUME(word("never"));
    this.take(word("allow"), "allow");
    const target = this.SUBRULE(this.target);
    const extras: Draft<Pick<NeverStatement, "that" | "except" | "mode" | "reason">> = {};
    this.MANY(() =>
      this.OR([
        { ALT: () => void (extras.mode = this.inMode(extras.mode)) },
        { ALT: () => void (extras.reason = this.labelled("because", extras.reason)) },
        {
          ALT: () => {
            this.once(this.CONSUME(word("except")), extras.except);
            extras.except = this.SUBRULE(this.value);
          },
        },
        {
          ALT: () => {
            this.once(this.CONSUME(word("that")), extras.that);
            extras.that = this.SUBRULE1(this.value);
          },
        },
      ]),
    );
    return { kind: "never", target, ...extras, ...this.since(first) };
  });

  protected readonly test = this.RULE("testStatement", (): TestStatement => {
    const first = this.CONSUME(word("test"));
    const name = this.SUBRULE(this.string);
    this.take(OpenBlock, "block");
    const expectations = this.ACTION(() => this.expectations());
    this.take(CloseBlock, "expectation");
    return { kind: "test", name, expectations, ...this.since(first) };
  });

  private readonly expectation = this.RULE("expectation", (): Expectation => {
    const first = this.take(word("expect"), "expectation");
    const decision = nameOf<Effect>(this.take(EffectWord, "decision"));
    this.choose("call", [{ GATE: () => this.LA(1).image !== "native", ALT: () => this.CONSUME(SubjectWord) }]);
    const subject = nameOf<Expectation["subject"]["text"]>(this.LA(0));
    const argument = this.SUBRULE(this.string);
    const tool = subject.text === "mcp" && { tool: this.SUBRULE1(this.string, { ARGS: ["mcpTool"] }) };
    return {
      kind: "expect",
      decision,
      subject,
      argument,
      ...tool,
      ...this.SUBRULE(this.circumstances),
      ...this.since(first),
    };
  });

  private readonly circumstances = this.RULE("circumstances", () => {
    const extras: Draft<Pick<Expectation, "input" | "mode" | "agent" | "when">> = {};
    this.MANY(() =>
      this.OR([
        { ALT: () => void (extras.input = this.labelled("input", extras.input)) },
        { ALT: () => void (extras.mode = this.inMode(extras.mode)) },
        { ALT: () => void (extras.agent = this.labelled("as", extras.agent, 1)) },
        {
          ALT: () => {
            this.once(this.CONSUME(word("when")), extras.when);
            extras.when = this.SUBRULE(this.conditions);
          },
        },
      ]),
    );
    return extras;
  });

  private expectations(): Expectation[] {
    const ends = () => this.LA(1).tokenType === CloseBlock || (this.atStatement() && !this.isIndented());
    const resumes = () =>
      this.LA(1).image === "expect" || (this.LA(1).tokenType === CloseBlock ? this.startsLine(2) : ends());
    return this.each(() => this.SUBRULE(this.expectation), ends, resumes);
  }

  private inMode(earlier: Name | undefined): Name {
    this.once(this.CONSUME(word("in")), earlier);
    return this.SUBRULE(this.name, { ARGS: ["mode"] });
  }

  /** `occurrence` tells chevrotain apart two uses in one rule. */
  protected labelled(keyword: string, earlier: StringLiteral | undefined, occurrence = 0): StringLiteral {
    this.once(this.CONSUME(word(keyword)), earlier);
    return this.subrule(occurrence, this.string);
  }

  private once(keyword: IToken, earlier: unknown): void {
    if (earlier)
      this.report(
        problem(
          "repeated-clause",
          spanOf(keyword),
          `\`${keyword.image}\` is given twice`,
          "keep one, or write a line for each",
        ),
      );
  }
}
