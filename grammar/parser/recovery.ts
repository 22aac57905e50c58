import {
  EmbeddedActionsParser,
  EOF,
  type IOrAlt,
  isRecognitionException,
  type IToken,
  tokenMatcher,
  type TokenType,
} from "chevrotain";
import type { Span, SyntaxProblem } from "../ast.js";
import { STATEMENT_KEYWORDS } from "../keywords.js";
import { stringProblem } from "../problems/lexical.js";
import { mismatchProblem, unquotedProblem } from "../problems/mismatch.js";
import type { Wanted } from "../problems/wanted.js";
import { suggest } from "../suggest.js";
import { CloseList, Comma, NameWord, PARSER_TOKENS, Quoted, spanOf, SubjectWord } from "../tokens.js";

export const MAX_PROBLEMS = 20;

const unused = () => "";

/**
 * Error recovery by whole statements. Chevrotain's own inserts and deletes tokens, which would invent rules that nobody
 * wrote. Here a statement or an `expect` with a fault is dropped, gives one problem, and parsing resumes at the next
 * line that starts another.
 */
export abstract class RecoveringParser extends EmbeddedActionsParser {
  protected problems: SyntaxProblem[] = [];
  private source = "";
  private wanted: Wanted = "statement";

  constructor(validate: boolean) {
    super(PARSER_TOKENS, {
      maxLookahead: 1,
      skipValidations: !validate,
      errorMessageProvider: {
        buildMismatchTokenMessage: unused,
        buildNotAllInputParsedMessage: unused,
        buildNoViableAltMessage: unused,
        buildEarlyExitMessage: unused,
      },
    });
  }

  protected load(source: string, tokens: IToken[]): void {
    this.source = source;
    this.input = tokens;
    this.problems = [];
  }

  protected take(type: TokenType, wanted: Wanted): IToken {
    this.wanted = wanted;
    return this.CONSUME(type);
  }

  protected choose<T>(wanted: Wanted, alternatives: IOrAlt<T>[]): T {
    this.wanted = wanted;
    return this.OR(alternatives);
  }

  /** A fault that parsing can go past, though it spoils the statement. */
  protected report(problem: SyntaxProblem | undefined): void {
    if (problem && this.problems.length <= MAX_PROBLEMS) this.problems.push(problem);
  }

  /** From `first` to the last token consumed. */
  protected since(first: IToken): Span {
    return { start: first.startOffset, end: spanOf(this.LA(0)).end };
  }

  /** Parses items until `ends`, keeping the faultless ones. After a fault it skips to where `resumes` holds. */
  protected each<T extends { readonly kind: string }>(item: () => T, ends: () => boolean, resumes: () => boolean): T[] {
    const items: T[] = [];
    let follows: string | undefined;
    while (this.LA(1).tokenType !== EOF && this.problems.length <= MAX_PROBLEMS && !ends()) {
      const before = this.LA(0);
      const first = this.LA(1);
      const known = this.problems.length;
      try {
        const parsed = item();
        follows = parsed.kind;
        if (this.problems.length === known) items.push(parsed);
      } catch (error) {
        if (!(error instanceof Error && isRecognitionException(error))) throw error;
        this.recover(first, this.runOn(before, first) ?? this.mismatch(first, follows), known, resumes);
        follows = undefined;
      }
    }
    return items;
  }

  /** A likely statement at the start of a line, even a misspelt one. */
  protected atStatement(): boolean {
    const [token, next] = [this.LA(1), this.LA(2)];
    if (!this.startsLine() || next.tokenType === Comma || next.tokenType === CloseList) return false;
    if (STATEMENT_KEYWORDS.includes(token.image)) return true;
    return (
      tokenMatcher(token, NameWord) &&
      (tokenMatcher(next, SubjectWord) || suggest(token.image, STATEMENT_KEYWORDS) !== undefined)
    );
  }

  /** Whether the token so far ahead is the first on its line, or the end of the file. */
  protected startsLine(ahead = 1): boolean {
    const [previous, token] = [this.LA(ahead - 1), this.LA(ahead)];
    if (previous.tokenType === EOF || token.tokenType === EOF) return true;
    return this.breaksLine(spanOf(previous).end, token.startOffset);
  }

  protected isIndented(): boolean {
    return /[ \t]/.test(this.source.charAt(this.LA(1).startOffset - 1));
  }

  private recover(first: IToken, mismatch: SyntaxProblem, known: number, resumes: () => boolean): void {
    let spoilt: SyntaxProblem | undefined;
    while (this.LA(1).tokenType !== EOF && (this.LA(1) === first || !resumes())) {
      if (this.LA(1).tokenType === Quoted) spoilt ??= stringProblem(this.LA(1));
      this.SKIP_TOKEN();
    }
    if (this.problems.length > known) return;
    // A quote that is missing or curly turns the text around it into nonsense, so it is the cause to name.
    const isCause = spoilt && spoilt.code !== "bad-escape" && !this.breaksLine(mismatch.start, spoilt.start);
    this.problems.push(spoilt && isCause && mismatch.code !== "native-syntax" ? spoilt : mismatch);
  }

  /** In `allow bash npm test`, the fault is not that the test has no name. */
  private runOn(before: IToken, first: IToken): SyntaxProblem | undefined {
    const isLoneKeyword = this.LA(0) === first && before.tokenType === NameWord;
    return isLoneKeyword && !this.breaksLine(spanOf(before).end, first.startOffset)
      ? unquotedProblem(before, first)
      : undefined;
  }

  private breaksLine(start: number, end: number): boolean {
    return /[\r\n]/.test(this.source.slice(start, end));
  }

  private mismatch(first: IToken, follows: string | undefined): SyntaxProblem {
    const found = this.LA(1);
    const cutShort =
      found.tokenType === EOF ||
      (found !== first && (this.atStatement() || (found.image === "expect" && this.startsLine())));
    const rest = cutShort ? "" : (/^[^\r\n#]*/.exec(this.source.slice(found.startOffset))?.[0] ?? "");
    return mismatchProblem({
      wanted: this.wanted,
      found,
      previous: this.LA(0),
      rest,
      startsLine: this.startsLine(),
      isIndented: this.isIndented(),
      follows: found === first ? follows : undefined,
      cutShort,
    });
  }
}
