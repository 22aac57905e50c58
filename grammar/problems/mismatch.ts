import { EOF, type IToken, tokenMatcher } from "chevrotain";
import type { SyntaxProblem } from "../ast.js";
import { KEYWORDS, STATEMENT_KEYWORDS } from "../keywords.js";
import { quote, shown } from "../quote.js";
import { suggest } from "../suggest.js";
import { CloseList, Comma, Equals, NameWord, OpenBlock, Quoted, spanOf, Word } from "../tokens.js";
import { CLAUSES, nearestClause } from "./clauses.js";
import { strayProblem } from "./lexical.js";
import { problem } from "./problem.js";
import { descriptionOf, SUBJECT_SYNONYMS, type Wanted } from "./wanted.js";

/** The place where the parser met something other than what it wanted. */
export interface Mismatch {
  readonly wanted: Wanted;
  readonly found: IToken;
  /** `EOF` at the start of the file. */
  readonly previous: IToken;
  /** The source from `found` to the end of its line. */
  readonly rest: string;
  readonly startsLine: boolean;
  readonly isIndented: boolean;
  /** The kind of the whole statement or `expect` just before `found`, if there is one. */
  readonly follows: string | undefined;
  /** What follows is the end of the file or the next statement, so the fault is in what came before. */
  readonly cutShort: boolean;
}

type Reading = (mismatch: Mismatch) => SyntaxProblem | undefined;

/** The likely causes, the most particular first. */
const READINGS: Reading[] = [
  unfinished,
  pastedJson,
  pastedRule,
  emptyList,
  missingComma,
  keywordAsName,
  unknownSubject,
  unknownClause,
  misspelling,
  missingQuotes,
  misplaced,
];

export function mismatchProblem(mismatch: Mismatch): SyntaxProblem {
  for (const reading of READINGS) {
    const found = reading(mismatch);
    if (found) return found;
  }
  return unexpected(mismatch, descriptionOf(mismatch.wanted).help);
}

/** One bare word, or two in a row. */
export function unquotedProblem(first: IToken, last: IToken): SyntaxProblem {
  const text = first === last ? first.image : `${first.image} ${last.image}`;
  const span = { start: first.startOffset, end: spanOf(last).end };
  return problem(
    "missing-quotes",
    span,
    `${shown(text)} is not in quotes`,
    'put the whole text in quotes, `"like this"`',
  );
}

function unexpected({ wanted, found }: Mismatch, help: string): SyntaxProblem {
  const code = wanted === "name" ? "bad-name" : "unexpected-token";
  return problem(code, spanOf(found), `expected ${descriptionOf(wanted).what}, found ${shown(found.image)}`, help);
}

function unfinished({ wanted, previous, cutShort }: Mismatch) {
  if (!cutShort) return undefined;
  const span = spanOf(previous);
  if (wanted === "listEnd" || wanted === "item")
    return problem("unclosed-list", span, "the list has no closing `]`", `add \`]\` after ${shown(previous.image)}`);
  if (wanted === "expectation")
    return problem("unclosed-block", span, "the test has no closing `}`", "add `}` after its last `expect`");
  const { what, help } = descriptionOf(wanted);
  return problem("unexpected-token", span, `expected ${what} after ${shown(previous.image)}`, help);
}

function pastedJson({ found, previous }: Mismatch) {
  if (found.tokenType !== OpenBlock || previous.tokenType !== EOF) return undefined;
  return problem(
    "json-policy",
    spanOf(found),
    "this is JSON, not a policy",
    "`permc import FILE` turns a settings file into a policy",
  );
}

function pastedRule({ wanted, found, rest }: Mismatch) {
  const match = /^["']?(([A-Z]\w*)\((.*)\)|mcp__[\w*-]+)/.exec(found.tokenType === Quoted ? found.image : rest);
  if (!match || (wanted !== "subject" && wanted !== "statement")) return undefined;
  const [, rule = "", tool, content = ""] = match;
  const target = tool === "Bash" ? `bash ${quote(content.replace(/:\*$/, " *"))}` : `native ${quote(rule)}`;
  const span =
    found.tokenType === Quoted ? spanOf(found) : { start: found.startOffset, end: found.startOffset + rule.length };
  const help = `write ${shown(target)}${wanted === "statement" ? " after `allow`, `ask` or `deny`" : ""}`;
  return problem("native-syntax", span, `${shown(rule)} is the syntax of settings.json`, help);
}

function emptyList({ wanted, found, previous }: Mismatch) {
  if (wanted !== "item" || found.tokenType !== CloseList) return undefined;
  return problem(
    "empty-list",
    { start: previous.startOffset, end: spanOf(found).end },
    "a list cannot be empty",
    "add an item, or remove the statement",
  );
}

function missingComma({ wanted, found, previous }: Mismatch) {
  if (wanted !== "listEnd" || (found.tokenType !== Quoted && !tokenMatcher(found, NameWord))) return undefined;
  return problem(
    "missing-comma",
    spanOf(found),
    `missing comma before ${shown(found.image)}`,
    `add \`,\` after ${shown(previous.image)}`,
  );
}

function keywordAsName({ wanted, found }: Mismatch) {
  if (!["name", "item", "value", "pattern"].includes(wanted) || !KEYWORDS.includes(found.image)) return undefined;
  const help =
    wanted === "name"
      ? `choose another name, such as \`${found.image}-list\``
      : `for the text, write \`"${found.image}"\``;
  return problem("keyword-as-name", spanOf(found), `${shown(found.image)} is a keyword, so it cannot be a name`, help);
}

function unknownSubject({ wanted, found }: Mismatch) {
  if ((wanted !== "subject" && wanted !== "call") || !isBare(found)) return undefined;
  const { words = [], help } = descriptionOf(wanted);
  const toolName = /^[A-Z]\w*$/.test(found.image) ? `tool "${found.image}"` : undefined;
  const meant = SUBJECT_SYNONYMS.get(found.image.toLowerCase()) ?? suggest(found.image, words) ?? toolName;
  return problem(
    "unknown-subject",
    spanOf(found),
    `unknown subject ${shown(found.image)}`,
    meant ? `did you mean ${shown(meant)}?` : help,
  );
}

/** A word that goes on with a statement, and is none of that statement's clauses. */
function unknownClause({ follows = "", found, previous, startsLine, isIndented }: Mismatch) {
  const clauses = CLAUSES.get(follows);
  if (!clauses || !/^(?:\p{L}[\p{L}-]*|&&|\|\|)$/u.test(found.image) || found.image === "expect") return undefined;
  const nearest = nearestClause(found.image, clauses.words);
  // Bare words in a row are a text without its quotes, and a word on a line of its own may start a statement.
  const isElse = startsLine
    ? !isIndented || follows === "expect" || suggest(found.image, STATEMENT_KEYWORDS) !== undefined
    : previous.tokenType === NameWord;
  if (!nearest && isElse) return undefined;
  const list = `${clauses.of} takes ${clauses.words.map((word) => `\`${word}\``).join(", ")}`;
  const message = `${shown(found.image)} is not a clause of ${clauses.of}`;
  return problem("unknown-keyword", spanOf(found), message, nearest ? `${nearest} ${list.replace(/^a/, "A")}` : list);
}

function misspelling({ wanted, found, startsLine }: Mismatch) {
  const { words, help } = descriptionOf(wanted);
  if (!words || !isBare(found)) return undefined;
  const meant = suggest(found.image, words);
  if (!meant && !(startsLine && tokenMatcher(found, NameWord))) return undefined;
  return problem(
    "unknown-keyword",
    spanOf(found),
    `unknown keyword ${shown(found.image)}`,
    meant ? `did you mean \`${meant}\`?` : help,
  );
}

function missingQuotes({ wanted, found, previous, startsLine }: Mismatch) {
  if (!isBare(found)) return undefined;
  const continuesWords = ["statement", "listEnd"].includes(wanted) && !startsLine && previous.tokenType === NameWord;
  if (continuesWords) return unquotedProblem(previous, found);
  return ["pattern", "value", "setting", "compared", "option", "item", "string"].includes(wanted)
    ? unquotedProblem(found, found)
    : undefined;
}

function misplaced(mismatch: Mismatch) {
  const { wanted, found, previous } = mismatch;
  if (/^\/[/*]/.test(found.image)) return strayProblem(found);
  if (found.tokenType === Equals && previous.tokenType === Equals) return unexpected(mismatch, "write a single `=`");
  if (wanted === "operator" && previous.image === "not")
    return unexpected(mismatch, 'there is no `not`: write `!=`, as in `when branch != "main"`');
  if (wanted === "operator" && found.image === "[" && previous.image.includes("."))
    return unexpected(mismatch, "write `input.items.0.n` for the first item, or `input.items.n` for all of them");
  if (wanted !== "statement") return undefined;
  if (found.tokenType === Comma && /^-?\d+$/.test(previous.image))
    return unexpected(mismatch, "write a number without commas, and join conditions with `and`");
  if (found.image === "expect") return unexpected(mismatch, 'put it in a test: `test "name" { expect … }`');
  if (found.image === ";") return unexpected(mismatch, "remove it: a statement needs nothing to end it");
  if (descriptionOf(wanted).words?.includes(found.image))
    return unexpected(mismatch, `${shown(found.image)} belongs to an \`allow\`, \`ask\` or \`deny\` rule`);
  const continuesValue = previous.tokenType === Quoted && (found.tokenType === Quoted || found.tokenType === Comma);
  return continuesValue ? unexpected(mismatch, 'several values go in a list: `["one", "two"]`') : undefined;
}

function isBare(token: IToken): boolean {
  return token.tokenType === Word || tokenMatcher(token, NameWord);
}
