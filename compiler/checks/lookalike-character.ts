import { type Check, deadSeverity, eachPattern } from "./check.js";
import { patternOf } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";

/** What web pages and word processors put into a command, each with what was typed. */
const LOOKALIKES = [
  { name: "a no-break space", pattern: /[\u00A0\u202F]/g, typed: " " },
  { name: "a zero-width character", pattern: /[\u200B\u2060\uFEFF]/g, typed: "" },
  { name: "a typographic dash", pattern: /(?<=\s)[–—](?=[a-z]{4})/g, typed: "--" },
  { name: "a typographic dash", pattern: /(?<=\s)[–—](?=[a-z])/gi, typed: "-" },
  { name: "curly quotes", pattern: /[“”]/g, typed: '"' },
  { name: "curly quotes", pattern: /[‘’]/g, typed: "'" },
];

export const lookalikeCharacter: Check = {
  slug: "lookalike-character",
  summary: "A command rule holds a character that only looks like a space, a dash or a quote.",
  isConclusive: true,
  run: eachPattern((rule) => {
    // Within straight quotes it may be a message's own text.
    const [, bare = "", quoted = ""] = /^([^"']*)(.*)$/s.exec(rule.content ?? "") ?? [];
    const found = patternOf(rule, "command") && LOOKALIKES.find(({ pattern }) => bare.search(pattern) >= 0);
    if (!found) return undefined;
    const plain = LOOKALIKES.reduce((text, { pattern, typed }) => text.replaceAll(pattern, typed), bare);
    const meant = withContent(rule, plain + quoted);
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} holds ${found.name}, which the command will not have`,
      help: `write ${code(meant)}`,
      fix: repairGuard(rule, meant),
    };
  }),
};
