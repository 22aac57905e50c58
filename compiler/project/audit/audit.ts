/* Holds one repository to a baseline. */
import { join } from "node:path";
import type { SystemHost } from "../../../runtime/host.js";
import type { Rulebook } from "../../analysis/rulebook.js";
import { describeCause } from "../../file-error.js";
import { unguardedAgents } from "./agents.js";
import { type Baseline, decide, isWeaker } from "./baseline.js";
import { findDrift, readPolicies } from "./drift.js";
import { type Evidence, evidenceOf, type Finding, finding, inReadingOrder } from "./finding.js";
import { type Hook, readHooks } from "./hooks.js";
import { rulesInForce } from "./in-force.js";
import { Repository } from "./repository.js";
import { brokenInvariants, unmetGuards, weakerSettings } from "./shortfalls.js";
import { type ListedWaiver, listWaiver, waive } from "./waivers.js";

export interface Audit {
  /** Whether it meets the baseline: no finding is an error. */
  readonly ok: boolean;
  readonly usesPermc: boolean;
  /** Whether a genuine hook enforces its policy. */
  readonly hasHook: boolean;
  readonly findings: readonly Finding[];
  readonly waivers: readonly ListedWaiver[];
}

export class Auditor {
  private readonly hookProgram: string;

  /** `host` must refuse what is not a plain file, since a pipe would never end. */
  constructor(
    private readonly baseline: Baseline,
    private readonly host: SystemHost,
  ) {
    this.hookProgram = host.readFile(join(host.packageDirectory(), "dist", "hook.cjs"));
  }

  /** `root` is absolute. It never throws: a repository that cannot be read falls short. */
  audit(root: string): Audit {
    try {
      return this.inspect(new Repository(root, this.host));
    } catch (cause) {
      return {
        ok: false,
        usesPermc: false,
        hasHook: false,
        findings: [finding("unreadable", describeCause(cause))],
        waivers: [],
      };
    }
  }

  private inspect(repository: Repository): Audit {
    const policies = readPolicies(repository, this.baseline.path);
    const hooks = readHooks(repository, this.hookProgram);
    const running = hooks.flatMap(({ table, fault }) => (table && !fault ? table : []));
    const waived = policies.flatMap((policy) => policy.waivers);
    const waivers = waived.map((it) => listWaiver(it, repository));
    const baseline = waive(this.baseline, waived, running.length > 0);
    const inForce = rulesInForce(repository, running, baseline);
    const findings = inReadingOrder([
      ...voidFiles(repository, () => escape(baseline, inForce.actual, false)),
      ...hookFaults(hooks, baseline, () => escape(baseline, inForce.actual, true)),
      ...unmetGuards(inForce, baseline),
      ...brokenInvariants(inForce, repository, baseline),
      ...unguardedAgents(repository, hooks, baseline.witnesses[0] && evidenceOf(baseline.witnesses[0])),
      ...weakerSettings(repository, baseline),
      ...policies.flatMap((policy) => [...policy.findings, ...findDrift(repository, policy, hooks)]),
      ...waivers
        .filter(({ expired }) => expired)
        .map((it) => finding("expired-waiver", `${it.file}:${it.line}: ${it.waives}`)),
    ]);
    const ok = findings.every(({ severity }) => severity !== "error");
    return { ok, usesPermc: policies.length > 0, hasHook: running.length > 0, findings, waivers };
  }
}

type FindExample = () => Evidence | undefined;

function hookFaults(hooks: readonly Hook[], { needsHook }: Baseline, example: FindExample): Finding[] {
  if (hooks.length === 0 && needsHook)
    return [finding("hook-missing", "enforce hook", ["use the baseline in a policy, and run permc build"], example())];
  return hooks.flatMap(({ file, fault }) => (fault ? finding(fault.code, file, [fault.cause], example()) : []));
}

/** A call that the baseline stops and the repository does not, if possible one that does or does not need a hook. */
function escape({ witnesses, guards }: Baseline, actual: Rulebook, needsHook: boolean): Evidence | undefined {
  const witness = witnesses
    .toSorted((a, b) => Number(b.needsHook === needsHook) - Number(a.needsHook === needsHook))
    .find((it) => isWeaker(decide(actual, it), decide(guards, it)));
  return witness && evidenceOf(witness, decide(actual, witness));
}

function voidFiles({ files }: Repository, example: FindExample): Finding[] {
  return files
    .filter(({ voided }) => voided)
    .map(({ file, diagnostics }) => {
      const causes = diagnostics.filter(({ code }) => code === "voided-file");
      const details = causes.map(({ line, message }) => `line ${line}: ${message}`);
      return finding("voided-file", file, details, example());
    });
}
