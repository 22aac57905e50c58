/* A repository's waivers, and the baseline as they leave it. */
import { basename, dirname, join } from "node:path";
import { quote } from "../../../grammar/index.js";
import { hasExpired } from "../../../runtime/core/index.js";
import { describeSelector } from "../../analysis/describe.js";
import { type Compilation, compilePolicy, isCompiled } from "../../compile.js";
import type { Waiver } from "../../policy/policy.js";
import { Baseline } from "./baseline.js";
import type { Repository } from "./repository.js";

/** A waiver as the report lists it. */
export interface ListedWaiver {
  /** The subject and pattern that it takes out of some rules. */
  readonly waives: string;
  readonly from: string;
  readonly by: string | undefined;
  readonly until: string | undefined;
  readonly expired: boolean;
  readonly because: string;
  readonly file: string;
  readonly line: number;
}

export function listWaiver(waiver: Waiver, repository: Repository): ListedWaiver {
  const { from, by, until, because, statement } = waiver;
  const place = { file: repository.nameOf(statement.file), line: statement.line };
  return { waives: describeSelector(waiver), from, by, until, expired: hasExpired(waiver), because, ...place };
}

/**
 * Applies waivers to the auditor's own copy of the baseline, since the repository's copy may permit more. The compiler
 * refuses those that it does not permit, and they are left out. Some waivers take a hook, which the repository must have.
 */
export function waive(baseline: Baseline, waivers: readonly Waiver[], hasHook: boolean): Baseline {
  if (waivers.length === 0) return baseline;
  const { files, host, policy } = baseline.compiled;
  const used = quote(`./${basename(baseline.path)}`);
  const path = join(dirname(baseline.path), `${basename(baseline.path)}.waived`);
  const compile = (lines: readonly string[]) => compilePolicy(lines.join("\n"), { path, host, scope: policy.scope });
  const errorsOf = ({ diagnostics }: Compilation) => diagnostics.filter(({ severity }) => severity === "error");
  const own = new Set(files.map(({ file }) => file));
  let lines = [
    `use ${used}`,
    ...waivers.filter((it) => !own.has(it.statement.file)).map((it) => statementOf(it, used)),
  ];
  for (;;) {
    const compilation = compile(lines);
    if (isCompiled(compilation)) return new Baseline(compilation);
    const errors = errorsOf(compilation);
    const addsHook = hasHook && !lines.includes("enforce hook") && errors.some(({ code }) => code === "needs-hook");
    const kept = lines.filter((_, at) => !errors.some(({ file, line }) => file === path && line === at + 1));
    if (!addsHook && (kept.length === lines.length || kept[0] !== lines[0])) return baseline;
    lines = addsHook ? [...lines, "enforce hook"] : kept;
  }
}

function statementOf(waiver: Waiver, from: string): string {
  const { until, by, because } = waiver;
  const terms = Object.entries({ until, by, because }).flatMap(([word, text]) =>
    text ? `${word} ${quote(text)}` : [],
  );
  return `waive ${describeSelector(waiver)} from ${from} ${terms.join(" ")}`;
}
