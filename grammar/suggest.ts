import { distance } from "fastest-levenshtein";

/** The candidate that `word` most likely misspells, if any is close. Letter case and one swap of neighbours are cheap. */
export function suggest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - typed.length) > limit) continue;
    const edits = editsBetween(typed, candidate.toLowerCase());
    if (edits > limit) continue;
    best = candidate;
    limit = edits - 1;
  }
  return best;
}

function editsBetween(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  return edits === 2 && isSwap(typed, meant) ? 1 : edits;
}

function isSwap(typed: string, meant: string): boolean {
  let at = 0;
  while (typed[at] === meant[at]) at++;
  return typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2) === meant;
}
