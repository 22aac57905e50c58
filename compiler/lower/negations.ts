import type { Effect } from "../../runtime/call.js";
import { readPathPattern } from "../native/path-pattern.js";
import { type PathRule, readPathRule } from "../native/path-rule.js";
import type { PathPattern } from "../native/pattern.js";
import { pathsOverlap, segmentsOverlap } from "./overlap.js";
import type { Obstacle } from "./problems.js";

/**
 * The `!` patterns that take an exception out of a path rule; both are in native spelling.
 *
 * A negation works level by level. It cancels the rule for the names that it matches itself, so what lies below them
 * needs a second negation, and it cannot reach inside a directory that the rule matches.
 */
export function negationsFor(rule: string, exception: string, effect: Effect): string[] | Obstacle {
  const covered = readPathPattern("Read", readPathRule(rule, effect));
  const excepted = readPathPattern("Read", readException(exception));
  if (covered?.anchor !== "./" || excepted?.anchor !== "./") {
    return {
      because: "the client makes exceptions only among relative paths",
      instead: "write the pattern and its exceptions with no leading `./`, `~/` or `/`",
    };
  }
  const isShallow = !excepted.segments.includes("**") && excepted.segments.length <= depth(covered);
  if (!isShallow && !namesFiles(rule, covered, excepted, effect)) {
    return {
      because: `the client cannot take \`${exception}\` out of a directory that \`${rule}\` covers`,
      instead: 'match the directory\'s entries and name the exception in full, as in `"dir/*" except "dir/name"`',
    };
  }
  const sameLevel = pathsOverlap(covered, excepted);
  const isLeaf = sameLevel && (hasExtension(exception) || (isShallow && !covered.segments.includes("**")));
  return [...(sameLevel ? [`!${exception}`] : []), ...(isLeaf ? [] : [`!${below(exception)}`])];
}

function depth({ segments }: PathPattern): number {
  return segments.filter((segment) => segment !== "**").length;
}

/** `*.md` is taken to name files. So is `.env*` in a deny or ask rule, where a directory of that name errs on the strict side. */
function namesFiles(rule: string, covered: PathPattern, excepted: PathPattern, effect: Effect): boolean {
  const last = covered.segments.at(-1) ?? "**";
  if (last === "**" || covered.directoryOnly || rule.endsWith("/**")) return false;
  if (!last.some(({ kind }) => kind === "text") || last.every(({ kind }) => kind === "text")) return false;
  return hasExtension(rule) || (effect !== "allow" && segmentsOverlap(last, excepted.segments.at(-1) ?? "**"));
}

function hasExtension(pattern: string): boolean {
  return /[^/]\.\w+$/.test(pattern);
}

/** The client pins `dir/**` to the top in an allow rule, but never in a negation. */
function readException(exception: string): PathRule {
  return readPathRule(exception, "deny");
}

function below(exception: string): string {
  const directory = readException(exception).gitignore.replace(/\/$/, "");
  return `${directory.includes("/") ? directory.replace(/^\//, "") : `**/${directory}`}/**/*`;
}
