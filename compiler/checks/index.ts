import type { Source } from "../../runtime/core/index.js";
import { type Compilation, isCompiled } from "../compile.js";
import type { Diagnostic, Severity } from "../diagnostics/diagnostic.js";
import { CheckContext, type Sources } from "./context/context.js";
import { settingsInput } from "./context/layers.js";
import { findDeadGuards } from "./dead-guards.js";
import { CHECKS } from "./list.js";
import { placeOf, runChecks } from "./run.js";

/** The lints of a policy, with their fixes and less the silenced ones. There are none until it compiles. */
export function checkPolicy(compilation: Compilation, host: Sources["host"] = compilation.host): Diagnostic[] {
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
  const found = runChecks(new CheckContext(sources), checks);
  // What stops a build is always reported, though it is in a package, an `except` or a `never`.
  const places = new Set(found.filter(({ severity }) => severity === "error").map(placeOf));
  const slugs = new Set(checks.map(({ slug }) => slug));
  const dead = (sources.policies ?? [])
    .flatMap((policy) => findDeadGuards(policy, sources.host))
    .filter((it) => slugs.has(it.code) && !places.has(placeOf(it)))
    .map((error) => ({ ...error, fix: undefined }));
  return gravestFirst([...found, ...dead]);
}

const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];

/** Within a severity the order stays. */
export function gravestFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
