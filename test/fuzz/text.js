import fc from "fast-check";

export const oddText = fc.oneof(
  fc.constantFrom(
    "__proto__",
    "constructor",
    "\0",
    "\u001B[2J",
    "\uFEFF",
    "\uD800",
    "\u2028",
    "\u00A0",
    "İ",
    "é",
    "😀",
  ),
  fc.string({ unit: "binary", maxLength: 3 }),
);

/** Mostly the given pieces, with odd text among them. */
export function pieceOf(pieces) {
  return fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...pieces) }, oddText);
}

export function soupOf(pieces, maxLength) {
  return fc.array(pieceOf(pieces), { minLength: 1, maxLength, size: "max" }).map((parts) => parts.join(""));
}

/** Text with a few stretches cut out or overwritten. */
export function damaged(texts, debris) {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), debris), { minLength: 1, maxLength: 4 });
  return fc.tuple(texts, edits).map(([text, chosen]) => chosen.reduce(splice, text));
}

function splice(text, [place, length, insert]) {
  const at = place % (text.length + 1);
  return text.slice(0, at) + insert + text.slice(at + length);
}

/** What rules are made of, and what is special to globs and regexes. */
export const patternText = soupOf(
  [
    ...String.raw`* * ** / / // ./ ~/ .. ! ? [ ] [a-z] [^ [:alpha:] ( ) \ \( : :* . - _ __ { } , | + $ ^ # " a b src git example.com`.split(
      " ",
    ),
    " ",
    " *",
  ],
  7,
);
