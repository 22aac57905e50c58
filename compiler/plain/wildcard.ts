export const STAR = Symbol("star");

/** The textbook wildcard match: on a mismatch, the latest star takes one more character. */
export function tokensMatch(tokens: readonly (string | typeof STAR)[], text: string): boolean {
  let token = 0;
  let retry: { token: number; at: number } | undefined;
  for (let at = 0; at < text.length;) {
    if (tokens[token] === STAR) retry = { token: ++token, at };
    else if (tokens[token] === text[at]) [token, at] = [token + 1, at + 1];
    else if (retry) [token, at] = [retry.token, ++retry.at];
    else return false;
  }
  return tokens.slice(token).every((rest) => rest === STAR);
}

export function wildcardMatches(pattern: string, text: string): boolean {
  return tokensMatch(
    pattern.split("").map((character) => (character === "*" ? STAR : character)),
    text,
  );
}
