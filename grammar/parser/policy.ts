import type { IToken } from "chevrotain";
import type {
  EnforceStatement,
  LetStatement,
  Name,
  SetStatement,
  Statement,
  StringLiteral,
  SyntaxProblem,
  WaiveStatement,
} from "../ast.js";
import { Equals, Word, word } from "../tokens.js";
import { AssertionParser, type Draft } from "./assertions.js";
import { nameOf } from "./values.js";

/** The grammar of a whole file. */
export class PolicyParser extends AssertionParser {
  private readonly policy = this.RULE("policy", () =>
    this.ACTION(() =>
      this.each(
        () => this.SUBRULE(this.statement),
        () => false,
        () => this.atStatement(),
      ),
    ),
  );

  private readonly statement = this.RULE("statement", (): Statement => {
    const first = this.LA(1);
    return this.choose<Statement>("statement", [
      { ALT: () => this.SUBRULE(this.rule) },
      { ALT: () => this.SUBRULE(this.let) },
      { ALT: () => this.SUBRULE(this.test) },
      { ALT: () => this.SUBRULE(this.never) },
      { ALT: () => this.SUBRULE(this.waive) },
      { ALT: () => this.SUBRULE(this.set) },
      { ALT: () => this.SUBRULE(this.enforce) },
      { ALT: () => ({ kind: this.keyword("use"), source: this.SUBRULE(this.usedFile), ...this.since(first) }) },
      {
        ALT: () => ({
          kind: this.keyword("mode"),
          mode: this.SUBRULE(this.name, { ARGS: ["mode"] }),
          ...this.since(first),
        }),
      },
      {
        ALT: () => ({
          kind: this.keyword("disable"),
          mode: this.SUBRULE1(this.name, { ARGS: ["mode"] }),
          ...this.since(first),
        }),
      },
      { ALT: () => ({ kind: this.keyword("directory"), value: this.SUBRULE(this.value), ...this.since(first) }) },
      { ALT: () => ({ kind: this.keyword("runner"), value: this.SUBRULE1(this.value), ...this.since(first) }) },
      { ALT: () => ({ kind: this.keyword("target"), value: this.SUBRULE2(this.value), ...this.since(first) }) },
    ]);
  });

  private readonly let = this.RULE("letStatement", (): LetStatement => {
    const first = this.CONSUME(word("let"));
    const name = this.SUBRULE(this.name, { ARGS: ["name"] });
    this.take(Equals, "equals");
    return { kind: "let", name, value: this.SUBRULE(this.value), ...this.since(first) };
  });

  private readonly set = this.RULE("setStatement", (): SetStatement => {
    const first = this.CONSUME(word("set"));
    const key = this.choose<Name | StringLiteral>("key", [
      { ALT: () => this.SUBRULE(this.name, { ARGS: ["key"] }) },
      { ALT: () => this.SUBRULE(this.string) },
      { GATE: () => /^[\w-]+(?:\.[\w-]+)+$/.test(this.LA(1).image), ALT: () => nameOf(this.CONSUME(Word)) },
    ]);
    this.take(Equals, "equals");
    return { kind: "set", key, value: this.SUBRULE(this.setting), ...this.since(first) };
  });

  private readonly enforce = this.RULE("enforceStatement", (): EnforceStatement => {
    const first = this.CONSUME(word("enforce"));
    this.take(word("hook"), "hook");
    const observe = this.OPTION(() => this.keyword("observe")) !== undefined;
    const log = this.OPTION1(() => {
      this.keyword("log");
      return this.SUBRULE(this.string);
    });
    return { kind: "enforce", observe, ...(log && { log }), ...this.since(first) };
  });

  private readonly waive = this.RULE("waiveStatement", (): WaiveStatement => {
    const first = this.CONSUME(word("waive"));
    const target = this.SUBRULE(this.target, { ARGS: ["from"] });
    this.take(word("from"), "from");
    const source = this.SUBRULE(this.usedFile);
    return { kind: "waive", target, source, ...this.SUBRULE(this.terms), ...this.since(first) };
  });

  private readonly terms = this.RULE("terms", () => {
    const terms: Draft<Pick<WaiveStatement, "until" | "by" | "reason">> = {};
    this.MANY(() =>
      this.OR([
        { ALT: () => void (terms.until = this.labelled("until", terms.until)) },
        { ALT: () => void (terms.by = this.labelled("by", terms.by, 1)) },
        { ALT: () => void (terms.reason = this.labelled("because", terms.reason, 2)) },
      ]),
    );
    return terms;
  });

  private readonly usedFile = this.RULE("usedFile", () =>
    this.choose<Name | StringLiteral>("source", [
      { ALT: () => this.SUBRULE(this.string) },
      { GATE: () => /^std(?:\/[\w-]+)+$/.test(this.LA(1).image), ALT: () => nameOf(this.CONSUME(Word)) },
    ]),
  );

  /** `validate` has chevrotain check the grammar itself, which is slow and only a test needs. */
  constructor(validate = false) {
    super(validate);
    this.performSelfAnalysis();
  }

  read(source: string, tokens: IToken[]): { statements: Statement[]; problems: SyntaxProblem[] } {
    this.load(source, tokens);
    const result = { statements: this.policy(), problems: this.problems };
    // The parser lives on, and must not keep a large file's tokens alive.
    this.load("", []);
    return result;
  }
}
