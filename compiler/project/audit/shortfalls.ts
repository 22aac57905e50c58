/* Where the rules in force fall short of a baseline: of its denies and asks, its nevers and its settings. */
import { getNodeValue } from "jsonc-parser";
import type { Decision } from "../../../runtime/call.js";
import type { Rule } from "../../../runtime/core/index.js";
import { describeSelector, nameRule } from "../../analysis/describe.js";
import { diffRules } from "../../analysis/diff/diff.js";
import type { Example } from "../../analysis/examples.js";
import { describeFailure } from "../../analysis/never/problems.js";
import { prove } from "../../analysis/never/prove.js";
import { approvingHooks } from "../../checks/context/approving-hooks.js";
import { findBypasses } from "../../checks/context/bypasses.js";
import { settingsKeys } from "../../checks/context/documents.js";
import { groupBy } from "../../collections.js";
import type { Invariant } from "../../policy/policy.js";
import { showSetting } from "../../setting-value.js";
import { SourceText } from "../../source-text.js";
import { dottedKeysOf, widens } from "../../targets/claude/settings/keys.js";
import { placeOf } from "../../text.js";
import { type Baseline, decide, isWeaker } from "./baseline.js";
import { evidenceOf, type Finding, finding } from "./finding.js";
import type { InForce } from "./in-force.js";
import type { Repository } from "./repository.js";

/** A call that one of the baseline's rules stops, and the repository does not. */
interface Gap extends Example {
  readonly rule: Rule;
  readonly after: Decision;
}

/** One finding for each statement of the baseline that is not met. */
export function unmetGuards({ actual, guarded }: InForce, baseline: Baseline): Finding[] {
  const { changes, doubts } = diffRules(guarded, actual);
  const proved = changes
    .filter(({ before, after }) => isWeaker(after, before))
    .flatMap((change) => change.causes.map(({ rule }): Gap => ({ ...change, rule })));
  // Rules that are spelled alike cancel in the proof, though a hook may lack one that the settings have.
  const tried = baseline.witnesses
    .filter((witness) => actual.table.hook !== undefined || !witness.needsHook)
    .map((witness) => ({ ...witness, after: decide(actual, witness) }))
    .filter((gap) => isWeaker(gap.after, decide(guarded, gap)));
  const gaps = groupBy([...proved, ...tried], ({ rule }) => placeOf(rule));
  const unsettled = groupBy(
    doubts.filter(({ rule }) => !gaps.has(placeOf(rule))),
    ({ rule }) => placeOf(rule),
  );
  return [
    ...[...gaps.values()].flatMap((group) => {
      const worst = group.find(({ after }) => after.decision === "allow") ?? group[0];
      if (!worst) return [];
      const code = worst.rule.effect === "deny" ? "not-denied" : "not-asked";
      return finding(code, describeRules(group, baseline), reasonOf(worst.rule), evidenceOf(worst, worst.after));
    }),
    ...[...unsettled].map(([place, group]) => {
      const witness = baseline.witnesses.find(({ rule }) => placeOf(rule) === place);
      const help = "no call was found that gets past, but other rules were not shown to cover these; use the baseline";
      return finding(
        "unproved",
        describeRules(group, baseline),
        [help],
        witness && evidenceOf(witness, decide(actual, witness)),
      );
    }),
  ];
}

function describeRules(group: readonly { readonly rule: Rule }[], { guards }: Baseline): string {
  const rules = group.map(({ rule }) => rule);
  const natives = [...new Set(rules.map((rule) => nameRule(rule, guards.table)))].join(", ");
  return rules
    .slice(0, 1)
    .map((rule) => `${placeOf(rule)}: ${rule.effect} ${natives}`)
    .join("");
}

function reasonOf({ reason }: Pick<Rule, "reason">): string[] {
  return reason === undefined ? [] : [`because: ${reason}`];
}

export function brokenInvariants(inForce: InForce, repository: Repository, { compiled }: Baseline): Finding[] {
  const { actual } = inForce;
  const hooks = approvingHooks({ keys: keysOf(repository), settings: repository.table.settings });
  const names = new Map(compiled.files.map(({ file, name }) => [file, name]));
  const describe = (it: Invariant) =>
    `${names.get(it.location.file)}:${it.location.line}: never allow ${describeSelector(it)}${it.mode ? ` in ${it.mode}` : ""}`;
  return compiled.policy.invariants.flatMap((invariant) => {
    const verdict = prove(actual, invariant);
    if (verdict.kind === "broken") {
      const { counterexample } = verdict;
      return finding(
        "never-violated",
        describe(invariant),
        reasonOf(invariant),
        evidenceOf(counterexample, counterexample.decision),
      );
    }
    if (verdict.kind !== "proved") {
      const example = verdict.kind === "doubtful" ? evidenceOf(verdict.example) : undefined;
      return finding("unproved", describe(invariant), [describeFailure(verdict)], example);
    }
    return findBypasses(actual, invariant, { ...inForce, hooks }).map(({ by, hook, isCertain, counterexample }) => {
      const code = isCertain ? "never-violated" : hook ? "approving-hook" : "approving-definition";
      return finding(code, describe(invariant), [by], evidenceOf(counterexample));
    });
  });
}

function keysOf(repository: Repository) {
  return repository.files
    .filter(({ voided }) => !voided)
    .flatMap(({ tree, source, file }) => {
      const text = new SourceText(file, repository.read(file) ?? "");
      return settingsKeys(tree, source, { text, isOwn: true, voided: false });
    });
}

/** The baseline's restrictions, such as `disable` and the sandbox, less those that no repository can set. */
export function weakerSettings({ files, table }: Repository, { compiled }: Baseline): Finding[] {
  const { permissions, keys } = compiled.table.settings;
  const layers = files.filter(({ voided }) => !voided).map(({ tree }) => dottedKeysOf(tree && getNodeValue(tree)));
  // Lists add up, and a single value comes from the first file that has it.
  const actualKey = (key: string) => {
    const values = layers.map((layer) => layer.get(key)).filter((value) => value !== undefined);
    return Array.isArray(values[0]) ? values.flat() : values[0];
  };
  const demanded = [
    ...Object.entries(permissions).map(([key, value]) => [key, value, table.settings.permissions[key]] as const),
    ...Object.entries(keys ?? {}).map(([key, value]) => [key, value, actualKey(key)] as const),
  ];
  return demanded
    .filter(([key, wanted, actual]) => !BEYOND_PROJECTS.test(key) && widens(key, wanted, actual))
    .map(([key, wanted, actual]) =>
      finding("weaker-setting", `${key} = ${showSetting(key, wanted)}`, [`here it is ${showSetting(key, actual)}`]),
    );
}

const BEYOND_PROJECTS = /allowManaged|^denyInsteadOfPrompting$|^blockFileToolReads/;
