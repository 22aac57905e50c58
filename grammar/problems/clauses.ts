// The clauses of each statement, and the words that people write in their place.
import { CLAUSE_KEYWORDS } from "../keywords.js";
import { suggest } from "../suggest.js";

/** By the kind of statement. */
export const CLAUSES: ReadonlyMap<string, { readonly of: string; readonly words: readonly string[] }> = new Map([
  ["rule", { of: "a rule", words: CLAUSE_KEYWORDS }],
  ["waive", { of: "a waiver", words: ["until", "by", "because"] }],
  ["never", { of: "a `never`", words: ["except", "in", "because"] }],
  ["expect", { of: "an `expect`", words: ["input", "in", "as", "when"] }],
]);

/** Each clause with its stand-ins, and with what to say where swapping the word is not all there is to it. */
const STAND_INS: readonly (readonly [clause: string, words: string, advice?: string])[] = [
  ["except", "excluding exclude but not"],
  ["except", "unless", "the nearest is `except`, for other patterns; for a condition, write `when FIELD != VALUE`."],
  [
    "with",
    "without",
    "the nearest is `with`: `allow` the command only `with` the word, or give this rule an `except`.",
  ],
  [
    "when",
    "or ||",
    'the nearest is a list, which matches any of its values, as in `when branch = ["a", "b"]`; or write two rules.',
  ],
  ["when", "&&", "join conditions with `and`."],
  ["when", "and", "`and` joins the conditions of a `when`; for several patterns, write a list."],
  ["when", "if where while only on in inside under for"],
  ["with", "having containing using flag flags"],
  ["that", "which does doing"],
  ["because", "reason message since why comment"],
  ["until", "expires expiry till before"],
  ["by", "owner author"],
];

/** A sentence that names the nearest of these clauses, if one is near. */
export function nearestClause(word: string, clauses: readonly string[]): string | undefined {
  const [standIn, , advice] =
    STAND_INS.find(([clause, words]) => clauses.includes(clause) && words.split(" ").includes(word.toLowerCase())) ??
    [];
  const meant = standIn ?? suggest(word, clauses);
  return advice ?? (meant && `did you mean \`${meant}\`?`);
}
