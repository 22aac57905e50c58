// All that the page asks of the compiler. Arguments and results are plain data, since they travel as messages.
import { formatPolicySync, PolicySyntaxError } from "../../../grammar/format/format.js";
import type { Scope } from "../../../runtime/core/index.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import { checkPolicy } from "../../checks/index.js";
import { isCompiled } from "../../compile.js";
import { complete } from "../../editor/completion.js";
import type { Snapshot } from "../../editor/snapshot.js";
import { targetOf, type Trial } from "../trial.js";
import { verifyClaims } from "./claims.js";
import { explainTrial } from "./explain.js";
import { importPasted } from "./import.js";
import { entryOf, findingsOf, Machine } from "./machine.js";
import { exportFor, TARGET_CHOICES } from "./targets.js";

export type Service = ReturnType<typeof createService>;

export function createService(standardFiles: Readonly<Record<string, string>>) {
  const machine = new Machine(standardFiles);
  return {
    targets: () => TARGET_CHOICES,

    /** What is quick enough to run at each keystroke. */
    compile(snapshot: Snapshot) {
      const compilation = machine.compile(snapshot);
      return {
        findings: findingsOf(compilation.diagnostics, compilation),
        rules: isCompiled(compilation) ? compilation.policy.rules.length : undefined,
        used: new Map(compilation.files.map(({ name, source }) => [name, source.text])),
      };
    },

    /** The compiler's diagnostics and those of `permc check`. */
    check(snapshot: Snapshot) {
      const compilation = machine.compile(snapshot);
      return findingsOf([...compilation.diagnostics, ...checkPolicy(compilation)], compilation);
    },

    /** The tests and proofs. This and the next two give null for a policy that does not compile. */
    verify(snapshot: Snapshot) {
      const compilation = machine.compile(snapshot);
      return isCompiled(compilation) ? verifyClaims(compilation) : null;
    },

    explain(snapshot: Snapshot, trial: Trial) {
      const { compilation, preview } = machine.compileFor(targetOf(trial), snapshot);
      return isCompiled(compilation) ? { ...explainTrial(compilation, trial), preview } : null;
    },

    export(snapshot: Snapshot, target: TargetName) {
      const { compilation, preview } = machine.compileFor(target, snapshot);
      return isCompiled(compilation) ? { ...exportFor(target, compilation), preview } : null;
    },

    complete(snapshot: Snapshot, offset: number) {
      const compilation = machine.compile(snapshot);
      const entry = entryOf(compilation);
      return entry ? complete(entry, offset, compilation.host) : null;
    },

    /** Null for a policy with a syntax error. */
    format(source: string) {
      try {
        return formatPolicySync(source);
      } catch (failure) {
        if (failure instanceof PolicySyntaxError) return null;
        throw failure;
      }
    },

    importSettings: (text: string, scope: Scope) => importPasted(text, scope, machine.host()),
  };
}
