// Colours a policy, in the editor and wherever the page quotes one. The words come from the grammar.
import { CONTEXTUAL_KEYWORDS, EFFECTS, KEYWORDS, SUBJECTS } from "../../../grammar/keywords.js";
import { ACTIVITIES, MODES } from "../../../runtime/core/index.js";
import { TARGET_NAMES } from "../../../runtime/targets/names.js";
import { type Child, element } from "./dom.js";

/** A comment, a string or a word. No token of a policy goes past the end of its line. */
export const TOKEN = /#.*|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\p{L}\p{N}_./-]+/gu;

/** A later entry wins. */
const COLORS = new Map<string, string>([
  ...[...ACTIVITIES, ...MODES, ...TARGET_NAMES].map((word) => [word, "value"] as const),
  ...[...KEYWORDS, ...CONTEXTUAL_KEYWORDS].map((word) => [word, "keyword"] as const),
  ...SUBJECTS.map((word) => [word, "subject"] as const),
  ...EFFECTS.map((word) => [word, word] as const),
]);

/** The name of a token's colour. The style sheet has a variable and a class for each. */
export function colorOf(token: string): string | undefined {
  if (token.startsWith("#")) return "comment";
  if (/^["']/.test(token)) return "string";
  return /^(?:std\/|-?\d)/.test(token) ? "value" : COLORS.get(token);
}

/** Past this length, text is shown plain. */
const LONGEST_COLORED = 100_000;

/** It also serves for JSON and TOML, where only strings, numbers and comments get a colour. */
export function highlighted(text: string, color = colorOf): Child {
  if (text.length > LONGEST_COLORED) return text;
  return text.split(new RegExp(`(${TOKEN.source})`, "u")).map((piece, at) => {
    const name = at % 2 === 1 && color(piece);
    return name ? element("span", `token-${name}`, piece) : piece;
  });
}

export function colorOfData(token: string): string | undefined {
  const effect = EFFECTS.find((word) => token === `"${word}"`);
  return effect ?? (/^[#"'\d]|^(?:true|false)$/.test(token) ? colorOf(token) : undefined);
}
