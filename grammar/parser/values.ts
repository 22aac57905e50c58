import { type IToken, tokenMatcher } from "chevrotain";
import type { All, BooleanLiteral, List, Name, NumberLiteral, StringLiteral, Value } from "../ast.js";
import { patternProblem, stringProblem } from "../problems/lexical.js";
import type { Wanted } from "../problems/wanted.js";
import { nameAt, stringAt } from "../strings.js";
import { BooleanWord, CloseList, Comma, NameWord, OpenList, Quoted, spanOf, Word, word } from "../tokens.js";
import { RecoveringParser } from "./recovery.js";

/** `Text` is vouched for by the token's type. */
export function nameOf<Text extends string = string>(token: IToken): Name<Text> {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return nameAt(token.image, token.startOffset) as Name<Text>;
}

export function startsValue(token: IToken): boolean {
  return token.tokenType === Quoted || token.tokenType === OpenList || tokenMatcher(token, NameWord);
}

/** The grammar of strings, names and lists. */
export abstract class ValueParser extends RecoveringParser {
  protected readonly string = this.RULE("string", (wanted: Wanted = "string"): StringLiteral => {
    const token = this.take(Quoted, wanted);
    this.ACTION(() => this.report(stringProblem(token)));
    return stringAt(token.image, token.startOffset);
  });

  protected readonly name = this.RULE("name", (wanted: Wanted): Name => nameOf(this.take(NameWord, wanted)));

  protected readonly value = this.RULE("value", (): Value =>
    this.choose<Value>("value", [{ ALT: () => this.SUBRULE(this.item) }, { ALT: () => this.SUBRULE(this.list) }]),
  );

  protected readonly pattern = this.RULE("pattern", (): Value | All =>
    this.choose<Value | All>("pattern", [
      { ALT: () => this.SUBRULE(this.value) },
      { ALT: () => ({ kind: "all", ...spanOf(this.CONSUME(word("all"))) }) },
    ]),
  );

  protected readonly setting = this.RULE(
    "setting",
    (wanted: Wanted = "setting"): Value | BooleanLiteral | NumberLiteral =>
      this.choose<Value | BooleanLiteral | NumberLiteral>(wanted, [
        { ALT: () => this.SUBRULE(this.value) },
        { GATE: () => /^-?\d+(?:\.\d+)?$/.test(this.LA(1).image), ALT: () => this.number() },
        { ALT: () => this.boolean() },
      ]),
  );

  private readonly item = this.RULE("item", (): StringLiteral | Name =>
    this.choose<StringLiteral | Name>("item", [
      { ALT: () => this.expandingString() },
      { ALT: () => nameOf(this.CONSUME(NameWord)) },
    ]),
  );

  private readonly list = this.RULE("list", (): List => {
    const first = this.CONSUME(OpenList);
    const items = [this.SUBRULE(this.item)];
    this.MANY({
      GATE: () => this.LA(2).tokenType !== CloseList,
      DEF: () => {
        this.CONSUME(Comma);
        items.push(this.SUBRULE1(this.item));
      },
    });
    this.OPTION(() => this.CONSUME1(Comma));
    this.take(CloseList, "listEnd");
    return { kind: "list", items, ...this.since(first) };
  });

  private expandingString(): StringLiteral {
    const literal = this.SUBRULE(this.string);
    this.ACTION(() => this.report(patternProblem(literal)));
    return literal;
  }

  private number(): NumberLiteral {
    const token = this.CONSUME(Word);
    return { kind: "number", value: Number(token.image), ...spanOf(token) };
  }

  private boolean(): BooleanLiteral {
    const token = this.CONSUME(BooleanWord);
    return { kind: "boolean", value: token.image === "true", ...spanOf(token) };
  }
}
