/* A rule that lets an interpreter run the scripts in one folder does not reach out of it, by `..` or by a glob. */
import type { Rule } from "../call.js";
import type { Matcher } from "../matcher.js";
import { ANY_WORD, matchText } from "./text.js";

const INTERPRETER = /^(?:\S*\/)?(?:(?:ba|z|da|k|fi|pw)?sh|python[\d.]*|node|deno|bun|ruby|perl|php|tsx|npx|lua) /;
/** The text of a rule up to its first star, where that star goes on with a word. */
const UP_TO_STAR = /^Bash\(([^*]*[^*\s])\*/;
const ESCAPES = /\.\.|[*?[]/;

/** The allow rule for this text, unless it only matches by letting a script's path go elsewhere. */
export function matchAllow(text: string, rules: Matcher): Rule | undefined {
  const rule = matchText("allow", text, rules);
  if (!rule || !ESCAPES.test(text) || !INTERPRETER.test(text) || rule.native.endsWith(":*)")) return rule;
  const head = UP_TO_STAR.exec(rule.native)?.[1];
  if (head === undefined) return rule;
  const [rest = ""] = text.slice(head.length).split(/\s/, 1);
  if (!ESCAPES.test(rest)) return rule;
  // Another rule may spell the script out, or leave all of its word to a star.
  const masked = text.slice(0, head.lastIndexOf(" ") + 1) + ANY_WORD + text.slice(head.length + rest.length);
  return rules.command("allow", "Bash", text, ["exact", "prefix"]) ?? matchText("allow", masked, rules);
}
