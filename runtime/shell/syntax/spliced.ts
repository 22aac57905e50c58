import { quote } from "./reading.js";

/**
 * Why the client gives up on a word that is put together from pieces, such as `--include="*.{js,ts}"`. It loses track of
 * which piece was quoted. `written` is the word on the line, and `text` is its value.
 */
export function splicedDoubt(written: string, text: string): string | undefined {
  if (/^=[A-Za-z_]/.test(text) && /["']/.test(written)) return `zsh would expand the \`=\` in ${quote(written)}`;
  if (!written.includes("{") || !written.split(/\s/).some(hasAlternatives)) return undefined;
  return `the braces in ${quote(written)} are taken to expand; put the whole word in one pair of quotes`;
}

function hasAlternatives(run: string): boolean {
  const opening = run.indexOf("{");
  return opening >= 0 && /,|\.\./.test(run.slice(opening, run.lastIndexOf("}") + 1));
}
