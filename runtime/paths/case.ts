const BEYOND_ASCII = /[\x80-\uffff]/;
const MAY_FOLD = /[A-Z\x80-\uffff]/;

/**
 * Gives one spelling to the texts that a regex with the `i` flag takes to be equal, since that is how the client's path
 * rules ignore case. `toLowerCase` differs beyond ASCII: it keeps `ς` apart from `σ`, and makes the kelvin sign a `k`.
 */
export function foldCase(text: string): string {
  if (!MAY_FOLD.test(text)) return text;
  return BEYOND_ASCII.test(text) ? text.replaceAll(/./gs, foldUnit) : text.toLowerCase();
}

function foldUnit(unit: string): string {
  const upper = unit.toUpperCase();
  if (upper.length > 1 || BEYOND_ASCII.test(upper) !== BEYOND_ASCII.test(unit)) return unit;
  const lower = upper.toLowerCase();
  return lower.toUpperCase() === upper ? lower : upper;
}
