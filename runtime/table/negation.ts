import { MAX_PATH_LENGTH } from "../paths/workspace.js";
import type { Candidate } from "./candidate.js";

/**
 * Matches rules from lists that hold `!path` negations, as gitignore does. Going down from the top directory, the last
 * rule of a list that matches a level decides it, and once a directory is matched nothing below can be taken back.
 */
export function matchWithNegations(candidates: readonly Candidate[], path: string): Candidate | undefined {
  const latestFirst = candidates.filter((row) => row.matches(path)).sort((a, b) => b.rule - a.rule);
  if (latestFirst.length === 0) return undefined;
  // The walk is quadratic. No path this long is approved, so it is enough to leave every deny rule standing.
  if (path.length > "./".length + MAX_PATH_LENGTH) return latestFirst.find(({ row }) => !row.negated);
  for (let slash = path.indexOf("/", "./".length); ; slash = path.indexOf("/", slash + 1)) {
    const match = matchLevel(latestFirst, slash < 0 ? path : path.slice(0, slash + 1));
    if (match || slash < 0) return match;
  }
}

function matchLevel(latestFirst: readonly Candidate[], level: string): Candidate | undefined {
  const cancelled = new Set<number | undefined>();
  for (const candidate of latestFirst) {
    if (cancelled.has(candidate.list) || !candidate.matchesExactly(level)) continue;
    if (!candidate.row.negated) return candidate;
    cancelled.add(candidate.list);
  }
  return undefined;
}
