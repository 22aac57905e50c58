const MOST_WORDS = 1000;

/**
 * The alternatives of one `{a,b}` or `{1..5}`, still as shell text. Undefined if there are too many, or if a
 * substitution inside could hide a comma.
 */
export function braceAlternatives(braces: string): string[] | undefined {
  const body = braces.slice(1, -1);
  if (/\$[({[']|`|[<>]\(/.test(body)) return undefined;
  const alternatives = [""];
  let depth = 0;
  for (const [token] of body.matchAll(/'[^']*'|"(?:\\.|[^"\\])*"|\\.|./gs)) {
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (token === "," && depth === 0) alternatives.push("");
    else alternatives[alternatives.length - 1] += token;
  }
  if (alternatives.length === 1) return sequence(body);
  return alternatives.length > MOST_WORDS ? undefined : alternatives;
}

function sequence(body: string): string[] | undefined {
  const [, from, to] = /^(0|[1-9]\d*|[a-z])\.\.(0|[1-9]\d*|[a-z])$/.exec(body) ?? [];
  if (from === undefined || to === undefined || /\d/.test(from) !== /\d/.test(to)) return undefined;
  const numeric = /\d/.test(from);
  const [first = 0, last = 0] = [from, to].map((end) => (numeric ? Number(end) : end.charCodeAt(0)));
  const length = Math.abs(last - first) + 1;
  if (length > MOST_WORDS) return undefined;
  const codes = Array.from({ length }, (_, at) => first + at * Math.sign(last - first));
  return codes.map((code) => (numeric ? String(code) : String.fromCharCode(code)));
}
