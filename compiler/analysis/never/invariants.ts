import { isDeepStrictEqual } from "node:util";
import type { Mode, Rule } from "../../../runtime/core/index.js";
import { adapterOf } from "../../../runtime/targets/adapters.js";
import type { Settings } from "../../../runtime/targets/claude/settings.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { Reporter } from "../../diagnostics/reporter.js";
import type { Invariant } from "../../policy/policy.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { plural } from "../../text.js";
import { Rulebook } from "../rulebook.js";
import { problemOf } from "./problems.js";
import { prove } from "./prove.js";
import { type Failure, PROVED, type Verdict } from "./verdict.js";

interface Proof {
  readonly invariant: Invariant;
  readonly target: TargetName;
  readonly verdict: Verdict;
}

/** A command asks for a policy's proofs several times. */
const PROOFS = new WeakMap<Compiled, { readonly book: Rulebook; readonly proofs: readonly Proof[] }>();

/** Each invariant for each of the policy's targets. */
function proofsOf(compiled: Compiled) {
  const known = PROOFS.get(compiled);
  if (known) return known;
  const { invariants, targets } = compiled.policy;
  const book = Rulebook.of(compiled);
  const proofs = invariants.flatMap((invariant) =>
    targets.map((target) => ({ invariant, target, verdict: prove(book, invariant, { target }) })),
  );
  PROOFS.set(compiled, { book, proofs });
  return { book, proofs };
}

/** For each string of a `never` that is broken or unproved: its first error, or else a warning for each target. */
export function verifyInvariants(compiled: Compiled): Diagnostic[] {
  if (compiled.policy.invariants.length === 0) return [];
  const reporter = new Reporter();
  for (const [invariant, proofs] of groupBy(proofsOf(compiled).proofs, (it) => it.invariant)) {
    const problems = proofs.flatMap(({ verdict, target }) => problemOf(verdict, invariant, target) ?? []);
    const error = problems.find(({ severity }) => severity === "error");
    for (const problem of error ? [error] : problems) reporter.report(problem, invariant.location);
  }
  return reporter.diagnostics;
}

/** The invariants that are proved only for `default` mode, which neither they nor the policy name. */
function restingOnDefaultMode(compiled: Compiled): Invariant[] {
  const { policy, table } = compiled;
  if (!policy.targets.includes("claude") || table.settings.permissions.defaultMode !== undefined) return [];
  const { book } = proofsOf(compiled);
  const failsIn = (invariant: Invariant, mode: Mode) => prove(book, { ...invariant, mode }).kind !== "proved";
  return policy.invariants.filter((it) => it.mode === undefined && (failsIn(it, "auto") || failsIn(it, "acceptEdits")));
}

/** What `build` and `test` say once no invariant has an error. It names the targets, unless Claude Code is the only one. */
export function describeProofs(compiled: Compiled): string {
  const { invariants, targets } = compiled.policy;
  const proved = proofsOf(compiled).proofs.filter(({ verdict }) => verdict.kind === "proved");
  const byCount = groupBy(targets, (target) => proved.filter((it) => it.target === target).length);
  const parts = [...byCount].map(([count, names]) => {
    const share = `${count < invariants.length ? `${count} of ` : ""}${plural(invariants.length, "invariant")} proved`;
    const titles = names.map((name) => adapterOf(name)?.title ?? "Claude Code");
    return targets.join() === "claude" ? share : `${share} for ${new Intl.ListFormat("en-GB").format(titles)}`;
  });
  const resting = restingOnDefaultMode(compiled).length;
  const caveat = ` (${resting} only in default mode: the policy states no \`mode\`, and Claude Code may start in auto)`;
  return parts.join("; ") + (resting === 0 ? "" : caveat);
}

export interface Breach {
  readonly invariant: Invariant;
  readonly verdict: Failure;
}

/**
 * The invariants that are proved of the policy alone, but not beside other sources' rules and settings.
 * `searchFurther` is asked about those that still hold.
 */
export function breachesBeside<Further = never>(
  compiled: Compiled,
  others: readonly Rule[],
  settings: Settings,
  searchFurther?: (book: Rulebook, invariant: Invariant) => Further | undefined,
): (Breach | Further)[] {
  const { table, policy } = compiled;
  if (policy.invariants.length === 0) return [];
  const { book: alone, proofs } = proofsOf(compiled);
  const isProvedAlone = (invariant: Invariant) =>
    (proofs.find((it) => it.invariant === invariant && it.target === "claude")?.verdict ?? prove(alone, invariant))
      .kind === "proved";
  // After a build, the settings file is mostly a copy of the policy, and then the proofs that are there still stand.
  const isCopy = isDeepStrictEqual(settings, table.settings) && approvesNoMore(others, table.rules);
  const together = isCopy
    ? alone
    : Rulebook.of({ ...compiled, table: { ...table, ...buildTable([...table.rules, ...others], settings) } });
  const breachOf = (invariant: Invariant): Breach | Further | undefined => {
    const verdict = isCopy ? PROVED : prove(together, invariant);
    return verdict.kind === "proved" ? searchFurther?.(together, invariant) : { invariant, verdict };
  };
  return policy.invariants.filter(isProvedAlone).flatMap((invariant) => breachOf(invariant) ?? []);
}

/** Whether each allow rule of `others` is one of `own`. A `!path` narrows only its own list, so it rules that out. */
function approvesNoMore(others: readonly Rule[], own: readonly Rule[]): boolean {
  const allowsOf = (rules: readonly Rule[]) =>
    rules.flatMap(({ effect, native, source, base = "" }) => (effect === "allow" ? `${source} ${base} ${native}` : []));
  const known = new Set(allowsOf(own));
  return ![...known].some((it) => it.includes("(!")) && allowsOf(others).every((it) => known.has(it));
}
