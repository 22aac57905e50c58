import type { Row, RowsByPrefix } from "../table/format.js";

/** Past this, trying each of the bucket's prefixes is cheaper than trying each of the text's. */
const SHORT = 128;

/** The few rows that can match a text. For a process that makes one decision, this is cheaper than indexing them all. */
export function narrowRows(rows: RowsByPrefix, text: string): RowsByPrefix {
  const prefixes = text.length > SHORT ? Object.keys(rows).filter((prefix) => text.startsWith(prefix)) : [];
  for (let end = 0; text.length <= SHORT && end <= text.length; end++) {
    if (Object.hasOwn(rows, text.slice(0, end))) prefixes.push(text.slice(0, end));
  }
  const mayMatch = ({ needle }: Row) => needle === undefined || text.includes(needle);
  return Object.fromEntries(prefixes.map((prefix) => [prefix, rows[prefix]?.filter(mayMatch) ?? []]));
}
