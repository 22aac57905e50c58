import { quote } from "../../../grammar/index.js";
import { topDirectory } from "../../checks/tables/directories.js";
import { groupBy } from "../../collections.js";

/** How the values of a subject come apart, and how many have to be alike for braces to read better than a list. */
interface Folding {
  readonly separators: RegExp;
  readonly fewest: number;
}

const COMMANDS: Folding = { separators: /( )/, fewest: 2 };
const PATHS: Folding = { separators: /(\/|\*\.)/, fewest: 3 };
/** Tools and skills are alike in their first word, as `get_issue` and `get_user` are. */
const NAMES: Folding = { separators: /(?<=^[^_:.]*)([_:.])/, fewest: 2 };
const FOLDINGS = new Map([
  ["mcp", NAMES],
  ["skill", NAMES],
  ["bash", COMMANDS],
  ["powershell", COMMANDS],
  ["read", PATHS],
  ["edit", PATHS],
]);

/** Short and free of quotes, braces and operators: anything else is easier to read spelled out. */
const PLAIN = /^[\w *.~/:@=+-]{1,60}$/;
/** A string of this length fits a line of its own, or one with its effect and subject. */
const LONGEST = 84;

/** A value with one part left open. */
interface Gap {
  readonly value: string;
  readonly before: string;
  readonly part: string;
  readonly after: string;
}

/** String literals that expand to exactly `values`. Those that differ in one part share braces, the most alike first. */
export function fold(subject: string, values: readonly string[]): string[] {
  const folding = FOLDINGS.get(subject);
  const literals = new Map(values.map((value) => [value, [quote(value)]]));
  const open = new Set(values.filter((value) => PLAIN.test(value) && !isLikelyMistake(value)));
  for (const family of folding ? families(open, folding) : []) {
    const gaps = family.filter(({ value }) => open.has(value));
    const [first] = gaps;
    if (!first || gaps.length < (folding?.fewest ?? 0) + (first.before === "" ? 1 : 0)) continue;
    for (const { value } of gaps) {
      open.delete(value);
      literals.set(value, value === first.value ? braced(first, gaps) : []);
    }
  }
  return [...literals.values()].flat();
}

/** `./etc/**` stays a string of its own, which `check --fix` can repair. */
function isLikelyMistake(value: string): boolean {
  return value.startsWith("./") && topDirectory(value) !== undefined;
}

function families(values: ReadonlySet<string>, folding: Folding): Gap[][] {
  const gaps = [...values].flatMap((value) => gapsIn(value, folding));
  const rank = (family: readonly Gap[]) => (family[0]?.before === "" ? 0 : family.length);
  return [...groupBy(gaps, ({ before, after }) => `${before}\n${after}`).values()].sort((a, b) => rank(b) - rank(a));
}

/** The start of a value is what readers look for, so it is left open only in a list of bare programs: `{ls,cat} *`. */
function gapsIn(value: string, { separators }: Folding): Gap[] {
  const parts = value.split(separators);
  return parts.flatMap((part, at) => {
    const [before, after] = [parts.slice(0, at).join(""), parts.slice(at + 1).join("")];
    const isFit =
      at % 2 === 0 &&
      /^[^*~]+$/.test(part) &&
      part === part.trim() &&
      (before !== "" || (/^(?: -\w)? \*$/.test(after) && !part.includes("/")));
    return isFit ? [{ value, before, part, after }] : [];
  });
}

function braced({ before, after }: Gap, gaps: readonly Gap[]): string[] {
  const room = LONGEST - `"${before}{}${after}"`.length;
  const length = gaps.reduce((sum, { part }) => sum + part.length + 1, 0);
  const even = Math.min(room, length / Math.ceil(length / room) + length / gaps.length);
  const rows: string[] = [];
  for (const { part } of gaps) {
    const last = rows.at(-1);
    if (last !== undefined && last.length + 1 + part.length <= even) rows[rows.length - 1] = `${last},${part}`;
    else rows.push(part);
  }
  return rows.map((row) => `"${before}${row.includes(",") ? `{${row}}` : row}${after}"`);
}
