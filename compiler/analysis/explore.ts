/* The languages say where to look, and the runtime says what is so. */
import { WHOLE_TOOLS } from "../../runtime/table/format.js";
import { type Domain, isPathDomain, isShellDomain } from "./domain.js";
import { choice, glob, text } from "./languages/build.js";
import type { Language } from "./languages/language.js";
import { type Budget, excluding, findText, narrow, type Region } from "./languages/search.js";

export type Exploration<Found> =
  | { readonly kind: "empty" }
  | { readonly kind: "confirmed"; readonly found: Found }
  /** With `isExhausted`, the region is finite and each of its texts was refused. */
  | { readonly kind: "refused"; readonly text: string; readonly isExhausted: boolean };

export interface Expedition<Found> {
  readonly domain: Domain;
  readonly region: Region;
  readonly budget: Budget;
  /** The pattern that is asked about ends in `/**`, so a file inside makes a better example than the directory. */
  readonly isDirectory?: boolean;
  confirm(text: string): Found | undefined;
}

/** How many texts of one shape are put to the runtime. */
const TRIES = 2;
const LAST_TRIES = 8;

/** Globs for the texts to try, best first. The shortest text is often no real call: `timeout ls`, or a host `x`. */
function shapesFor(domain: Domain, isDirectory: boolean): string[] {
  if (isShellDomain(domain)) return ["*", "* x", "* x x", "* 1 *", "* -n x", "*=x *", "echo *", "*/x"];
  if (isPathDomain(domain)) return isDirectory ? ["*/x", "*/x.txt"] : ["*", "*/x", "*.txt"];
  if (domain === WHOLE_TOOLS) return ["mcp__*__*x", "*x"];
  return domain === "WebFetch" ? ["*example.com", "*x.*", "*.com"] : [];
}

/** Call it inside `budget.attempt`. */
export function explore<Found>(it: Expedition<Found>): Exploration<Found> {
  const shortest = findText(it.region, it.budget);
  if (shortest === undefined) return { kind: "empty" };
  const refused: Language[] = [];
  const next = (shape: string) => {
    if (refused.length === 0 && shape === "*") return shortest;
    const within = [glob(shape.split("*"))];
    return findText(narrow(it.region, { within, outside: [excluding(choice(...refused))] }), it.budget);
  };
  const shapes = shapesFor(it.domain, it.isDirectory ?? false).flatMap((shape) => Array<string>(TRIES).fill(shape));
  for (const shape of [...shapes, ...Array<string>(LAST_TRIES).fill("*")]) {
    const candidate = next(shape);
    if (candidate === undefined && shape === "*") return { kind: "refused", text: shortest, isExhausted: true };
    if (candidate === undefined) continue;
    const found = it.confirm(candidate);
    if (found !== undefined) return { kind: "confirmed", found };
    refused.push(text(candidate));
  }
  return { kind: "refused", text: shortest, isExhausted: false };
}
