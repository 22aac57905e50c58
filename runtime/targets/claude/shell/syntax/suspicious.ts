import { quote } from "../../finding.js";

/** Text that shells read in different ways. Claude Code looks for it before it parses, so it counts even in quotes. */
const SUSPICIOUS: readonly (readonly [RegExp, string])[] = [
  // oxlint-disable-next-line no-control-regex
  [/[\0-\x08\x0b-\x1f\x7f]/, "it has a control character"],
  [/[\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]/, "it has an unusual kind of space"],
  [/\\[ \t]|(?:^|[^ \t\\])\\\n/, "it has a backslash before a space, or one that splits a word across lines"],
  [/~\[|<\d*-\d*>|(?:^|[\s;&|])=[A-Za-z_]/, "it has text that zsh would expand"],
];

/** Whatever is suspicious has one of these, and most lines have none. */
const TRIGGER = /[^ -[\]-z|]|[ ;&|]=|^=|<[\d-]/;

/** Why Claude Code will not analyse this line, judging by its raw text. */
export function suspicion(text: string): string | undefined {
  if (!TRIGGER.test(text)) return undefined;
  for (const [pattern, reason] of SUSPICIOUS) if (pattern.test(text)) return reason;
  return text.includes("{") && quotesInBraces(text) ? "it has a quote inside unquoted braces" : undefined;
}

function quotesInBraces(text: string): boolean {
  let open = "";
  let inBraces = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\\" && open !== "'") at++;
    else if (open) open = char === open ? "" : open;
    else if (char === "{" || char === "}") inBraces = char === "{";
    else if (char === "'" || char === '"') {
      if (inBraces) return true;
      open = char;
    }
  }
  return false;
}

/**
 * Why Claude Code gives up on a word that is put together from pieces, such as `--include="*.{js,ts}"`. It loses track of
 * which piece was quoted. `written` is the word on the line, and `text` is its value.
 */
export function splicedWordProblem(written: string, text: string): string | undefined {
  if (/^=[A-Za-z_]/.test(text) && /["']/.test(written)) return `zsh would expand the \`=\` in ${quote(written)}`;
  if (!written.includes("{") || !written.split(/\s/).some(hasAlternatives)) return undefined;
  return `the braces in ${quote(written)} are taken to expand; put the whole word in one pair of quotes`;
}

function hasAlternatives(run: string): boolean {
  const opening = run.indexOf("{");
  return opening >= 0 && /,|\.\./.test(run.slice(opening, run.lastIndexOf("}") + 1));
}
