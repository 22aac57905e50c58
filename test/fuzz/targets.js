import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { formatter, policy } from "./targets/policy.js";
import { nativeRules, settingsFile } from "./targets/settings.js";
import { hookShell, nativeShell } from "./targets/shell.js";
import { table } from "./targets/table.js";

/** A target is `{ inputs, check }`: an arbitrary, and a function that throws if the product mishandles one. */
export const TARGETS = { policy, formatter, nativeRules, settingsFile, table, nativeShell, hookShell };

const HANG_MILLISECONDS = 20_000;

/** `failure`, if there is one, shows the smallest input that fails. `parameters` are those of fast-check. */
export function fuzz({ inputs, check }, parameters) {
  // Only a script's timeout can stop code that never yields, such as a regex.
  const guarded = (input) => void runInNewContext("check(input)", { check, input }, { timeout: HANG_MILLISECONDS });
  const details = fc.check(fc.property(inputs, guarded), parameters);
  const failure = details.failed ? `${fc.defaultReportMessage(details)}\n${details.errorInstance?.stack}` : undefined;
  return { runs: details.numRuns, failure };
}
