import type { Source } from "../../runtime/call.js";
import { type Compilation, isCompiled } from "../compile.js";
import type { Diagnostic, Location, Severity } from "../diagnostics/diagnostic.js";
import { Reporter } from "../diagnostics/reporter.js";
import { withoutSilenced } from "./findings/silence.js";
import { CHECKS } from "./list.js";
import { settingsInput } from "./scene/layers.js";
import { Scene, type Sources } from "./scene/scene.js";
import { secretInRule } from "./secret-in-rule.js";

/** The lints of a policy, with their fixes and less the silenced ones. There are none until it compiles. */
export function checkPolicy(compilation: Compilation, host?: Sources["host"]): Diagnostic[] {
  return isCompiled(compilation) ? checkSources({ policies: [compilation], root: compilation.root, host }) : [];
}

export interface SettingsOptions extends Pick<Sources, "root" | "host"> {
  /** The name that diagnostics give it. */
  readonly file: string;
  readonly source: Source;
}

/** Everything that is wrong with one settings file. */
export function checkSettings(text: string, { file, source, root, host }: SettingsOptions): Diagnostic[] {
  return checkSources({ settings: [settingsInput(text, file, source)], root, host });
}

/** Checks sources that apply together, each rule against those of the others too. */
export function checkSources(sources: Sources, checks = CHECKS): Diagnostic[] {
  const scene = new Scene(sources);
  const reporter = new Reporter();
  const verdicts = new Map<string, string>();
  for (const check of checks) {
    for (const { severity, message, help, fix, file, line, column, start, end } of check.run(scene)) {
      const location = { file, line, column, start, end };
      reporter.report({ severity, code: check.slug, message, help }, location, fix);
      if (check.isConclusive && !verdicts.has(placeOf(location))) verdicts.set(placeOf(location), check.slug);
    }
  }
  const isRelevant = (it: Diagnostic) =>
    it.code === secretInRule.slug || (verdicts.get(placeOf(it)) ?? it.code) === it.code;
  return gravestFirst(withoutSilenced(reporter.diagnostics.filter(isRelevant), scene.documents));
}

function placeOf({ start, file }: Location): string {
  return `${start} ${file}`;
}

const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];

/** Within a severity the order stays. */
export function gravestFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
