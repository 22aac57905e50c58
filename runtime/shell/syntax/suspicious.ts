/** Text that shells read in different ways. The client looks for it before it parses, so quotes do not excuse it. */
const SUSPICIOUS: readonly (readonly [RegExp, string])[] = [
  // oxlint-disable-next-line no-control-regex
  [/[\0-\x08\x0b-\x1f\x7f]/, "it has a control character"],
  [/[\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]/, "it has an unusual kind of space"],
  [/\\[ \t]|(?:^|[^ \t\\])\\\n/, "it has a backslash before a space, or one that splits a word across lines"],
  [/~\[|<\d*-\d*>|(?:^|[\s;&|])=[A-Za-z_]/, "it has text that zsh would expand"],
];

/** Whatever is suspicious has one of these, and most lines have none. */
const TRIGGER = /[^ -[\]-z|]|[ ;&|]=|^=|<[\d-]/;

/** Why the client will not analyse this line, judging by its raw text. */
export function suspicion(text: string): string | undefined {
  if (!TRIGGER.test(text)) return undefined;
  for (const [pattern, reason] of SUSPICIOUS) if (pattern.test(text)) return reason;
  return text.includes("{") && quotesInBraces(text) ? "it has a quote inside unquoted braces" : undefined;
}

function quotesInBraces(text: string): boolean {
  let quote = "";
  let inBraces = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\\" && quote !== "'") at++;
    else if (quote) quote = char === quote ? "" : quote;
    else if (char === "{" || char === "}") inBraces = char === "{";
    else if (char === "'" || char === '"') {
      if (inBraces) return true;
      quote = char;
    }
  }
  return false;
}
