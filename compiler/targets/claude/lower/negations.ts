import type { Effect } from "../../../../runtime/core/index.js";
import { type PathRule, readPathPattern, readPathRule } from "../../../../runtime/targets/claude/rules/path-rule.js";
import type { PathPattern } from "../../../../runtime/targets/claude/rules/pattern.js";
import { type NativeRule, readRule } from "../../../../runtime/targets/claude/rules/rule.js";
import { pathsOverlap, segmentsOverlap } from "./overlap.js";
import type { Obstacle } from "./problems.js";

/**
 * The `!` patterns that take an exception out of a path rule; both are in native syntax.
 *
 * A negation works level by level. It cancels the rule for the names that it matches itself, so what lies below them
 * needs a second negation, and it cannot reach inside a directory that the rule matches. For a waiver, the rule is taken
 * to name files unless it says otherwise, since its author cannot rewrite the rule and a mistake only stops more.
 */
export function negationsFor(rule: string, exception: string, effect: Effect, isWaiver = false): string[] | Obstacle {
  const covered = readPathPattern("Read", readPathRule(rule, effect));
  const excepted = readPathPattern("Read", readException(exception));
  if (covered?.anchor !== "./" || excepted?.anchor !== "./") {
    return {
      because: "Claude Code makes exceptions only among relative paths",
      instead: "write the pattern and its exceptions with no leading `./`, `~/` or `/`",
    };
  }
  const isShallow = !excepted.segments.includes("**") && excepted.segments.length <= depth(covered);
  const isFolder = covered.directoryOnly || rule.endsWith("/**") || matchesAbove(covered, excepted);
  if (!isShallow && !(isWaiver && !isFolder) && !namesFiles(rule, covered, excepted, effect)) {
    return {
      because: `Claude Code cannot take \`${exception}\` out of a directory that \`${rule}\` covers`,
      instead: 'match the directory\'s entries and name the exception in full, as in `"dir/*" except "dir/name"`',
    };
  }
  const sameLevel = pathsOverlap(covered, excepted);
  const isLeaf = sameLevel && (hasExtension(exception) || (isShallow && !covered.segments.includes("**")));
  return [...(sameLevel ? [`!${exception}`] : []), ...(isLeaf ? [] : [`!${below(exception)}`])];
}

/** Whether the rule names one of the folders that the exception names. */
function matchesAbove(covered: PathPattern, excepted: PathPattern): boolean {
  const last = covered.segments.at(-1) ?? "**";
  return excepted.segments.slice(0, -1).some((it) => it !== "**" && segmentsOverlap(last, it));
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

/** Claude Code pins `dir/**` to the top in an allow rule, but never in a negation. */
function readException(exception: string): PathRule {
  return readPathRule(exception, "deny");
}

function below(exception: string): string {
  const directory = readException(exception).gitignore.replace(/\/$/, "");
  return `${directory.includes("/") ? directory.replace(/^\//, "") : `**/${directory}`}/**/*`;
}

/** Whether the negations among `later` would take anything from `earlier`, were they to follow it in one list. */
export function cancels(later: readonly NativeRule[], earlier: readonly NativeRule[]): boolean {
  return takesFrom(readPaths(later), readPaths(earlier));
}

interface RelativeRule extends NativeRule {
  readonly pattern: PathPattern;
}

/** The relative path rules of a list, which are all that negations bear on. */
interface Paths {
  readonly covering: readonly RelativeRule[];
  readonly negations: readonly RelativeRule[];
  /** The negations that end the list: to repeat one changes nothing. */
  readonly closing: ReadonlySet<string>;
}

export function readPaths(rules: readonly NativeRule[]): Paths {
  const relative = rules.flatMap((rule) =>
    readRule(rule).flatMap((it) => (it.kind === "path" && it.anchor === "./" ? [{ ...rule, pattern: it }] : [])),
  );
  const last = relative.findLastIndex(({ pattern }) => !pattern.negated);
  return {
    covering: relative.filter(({ pattern }) => !pattern.negated),
    negations: relative.filter(({ pattern }) => pattern.negated),
    closing: new Set(relative.slice(last + 1).map(({ native }) => native)),
  };
}

export function takesFrom({ negations }: Paths, { covering, closing }: Paths): boolean {
  const overlap = (a: RelativeRule, b: RelativeRule) =>
    a.effect === b.effect && a.pattern.access === b.pattern.access && pathsOverlap(a.pattern, b.pattern);
  return negations.some(
    (negation) => !closing.has(negation.native) && covering.some((rule) => overlap(negation, rule)),
  );
}
