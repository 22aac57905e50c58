// What a pasted settings file holds that does nothing, and the policy that it becomes.
import type { Scope } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import { DEAD_RULE_CHECKS } from "../../checks/dead-guards.js";
import { checkSettings } from "../../checks/index.js";
import { shadowedAllow } from "../../checks/shadowed-allow.js";
import { unmatchableCommand } from "../../checks/unmatchable-command.js";
import { voidedFile } from "../../checks/voided-file.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { LIMITS } from "../../limits.js";
import { importSettings } from "../../project/import/index.js";

const FILE = "settings.json";

/** The checks whose finding is a rule that never decides a call. */
const DEAD = new Set([...DEAD_RULE_CHECKS, shadowedAllow, unmatchableCommand].map(({ slug }) => slug));

export interface Imported {
  readonly source: string;
  /** The faults for which Claude Code ignores the whole file. */
  readonly voiding: readonly Diagnostic[];
  readonly dead: readonly Diagnostic[];
  readonly others: readonly Diagnostic[];
}

export function importPasted(text: string, scope: Scope, host: SystemHost): Imported {
  const { source, diagnostics } = importSettings(text, host, { scope, path: FILE });
  const checked =
    text.length > LIMITS.sourceLength ? [] : checkSettings(text, { file: FILE, source: scope, root: host.cwd(), host });
  // Import speaks of some of the same entries. It has the word only where the checks have none.
  const starts = new Set(checked.map(({ start }) => start));
  const findings = [...checked, ...diagnostics.filter(({ start }) => !starts.has(start))];
  return {
    source,
    voiding: findings.filter(({ code }) => code === voidedFile.slug),
    dead: findings.filter(({ code }) => DEAD.has(code)),
    others: findings.filter(({ code }) => !DEAD.has(code) && code !== voidedFile.slug),
  };
}
