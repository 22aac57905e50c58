import type { Rule } from "../../runtime/core/index.js";
import { redactSecrets } from "../../runtime/redact.js";
import type { Settings } from "../../runtime/targets/claude/settings.js";
import { describeExample } from "../analysis/describe.js";
import { type Breach, breachesBeside } from "../analysis/never/invariants.js";
import { describeFailure } from "../analysis/never/problems.js";
import { Rulebook } from "../analysis/rulebook.js";
import type { Compiled } from "../compile.js";
import type { Severity } from "../diagnostics/diagnostic.js";
import { buildTable } from "../targets/claude/rows/build.js";
import { mergeSettings } from "../targets/claude/settings/merge.js";
import { at, type Check, type Finding } from "./check.js";
import { approvingHooks } from "./context/approving-hooks.js";
import { type Bypass, findBypasses } from "./context/bypasses.js";
import type { CheckContext } from "./context/context.js";
import { grantsOf } from "./context/definitions.js";
import type { Layer } from "./context/layers.js";

export const neverBypassed: Check = {
  slug: "never-bypassed",
  summary: "Another source's rule or setting approves what a `never` forbids.",
  run: (context) =>
    context.layers.flatMap(({ compiled, source }) =>
      compiled && context.heeds(source) && context.layers.length + context.definitions.length > 1
        ? findingsOf(compiled, context)
        : [],
    ),
};

function findingsOf(compiled: Compiled, context: CheckContext): Finding[] {
  const { definitions, layers } = context;
  const rules = [...context.rulesBeside(compiled), ...grantsOf(definitions)];
  const settings = settingsInForce(layers);
  const bookWith = (more: readonly Rule[]) => {
    const { table } = compiled;
    return Rulebook.of({
      ...compiled,
      table: { ...table, ...buildTable([...table.rules, ...rules, ...more], settings) },
    });
  };
  const approvers = { hooks: approvingHooks(context), definitions, bookWith };
  const found = breachesBeside(compiled, rules, settings, (book, it) => findBypasses(book, it, approvers)[0]);
  const shared = found.some((it) => "verdict" in it) ? breachesByProject(compiled, context) : [];
  return found.map((it) => {
    if (!("verdict" in it)) return describeBypass(it);
    const own = shared.find(({ invariant }) => invariant === it.invariant);
    return describeBreach(own ?? it, own ? "error" : "warning");
  });
}

/** What the project's own files break, by a rule or by a setting. Such a breach is the whole team's. */
function breachesByProject(compiled: Compiled, context: CheckContext): Breach[] {
  const rules = [...context.rulesBeside(compiled), ...grantsOf(context.definitions)];
  const layers = context.layers.filter((layer) => layer.source === "project" || layer.compiled === compiled);
  return breachesBeside(
    compiled,
    rules.filter(({ source }) => source === "project"),
    settingsInForce(layers),
  );
}

/** Where a settings file and a policy of one scope disagree, Claude Code goes by the file. */
function settingsInForce(layers: readonly Layer[]): Settings {
  const sources = [...new Set(layers.map(({ source }) => source))];
  const ranked = sources.flatMap((source) => {
    const [policies = [], files = []] = [true, false].map((isPolicy) =>
      layers.filter((layer) => layer.source === source && (layer.compiled !== undefined) === isPolicy),
    );
    return source === "managed" ? [...policies, ...files] : [...files, ...policies];
  });
  return mergeSettings(ranked.flatMap(({ source, loaded }) => (loaded ? [{ ...loaded, source }] : [])));
}

const HELP = "a `never` adds no rule: a deny rule with the same pattern holds against every source";

function describeBreach({ invariant, verdict }: Breach, severity: Severity): Finding {
  const message = redactSecrets(`with the other settings here, ${describeFailure(verdict)}`);
  return at(invariant.location, { severity, message, help: HELP });
}

/** Most PreToolUse hooks only ever stop calls. */
function describeBypass({ invariant, counterexample, by, hook, isCertain }: Bypass): Finding {
  return at(invariant.location, {
    severity: isCertain ? "error" : hook?.event === "PreToolUse" ? "info" : "warning",
    message: redactSecrets(`${by} can approve \`${describeExample(counterexample)}\`, which this \`never\` forbids`),
    help: HELP,
  });
}
