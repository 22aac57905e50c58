/* Law 1: Claude Code, loaded with what `permc build` wrote, decides as the runtime does. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../compiler/index.js";
import { createEngine } from "../../runtime/index.js";
import { virtualDisk } from "../conformance/virtual-disk.js";
import { world } from "../conformance/world.js";
import { subagent } from "./calls.js";
import { differences } from "./compare.js";
import { calls, SKILL_FILES, statements, subagentCalls } from "./random.js";
import { sealed } from "./seal.js";

const SEED = Number(process.env.LIVE_SEED ?? 1);
const POLICIES = Number(process.env.LIVE_POLICIES ?? 30);
const CALLS_PER_POLICY = 40;

// The lengths share no factor, so every mode meets every target, with and without the hook, within 105 policies.
const MODES = ["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions"];
const TARGETS = ["project", "sdk", "user", "project", "local", "sdk", "managed"];
const HOOKS = [false, false, true];

/** The compiler may refuse a statement, as law 2 lets it. The policy is all the others. */
function largestPolicy(lines, scope) {
  let kept = { policy: "", table: undefined };
  for (const line of lines) {
    const policy = `${kept.policy}${line}\n`;
    const { table } = compile(policy, { scope });
    if (table) kept = { policy, table };
  }
  return kept;
}

function startsSubagent(table, mode) {
  const engine = createEngine(table, { ...world, host: virtualDisk({}).host });
  return engine.decide(subagent("reviewer"), { mode }).decision === "allow";
}

/** Claude Code takes `bypassPermissions` from no settings that a repository could bring along. */
function canSetMode(target, mode) {
  return mode !== "bypassPermissions" || !["project", "local"].includes(target);
}

/** A known difference: under a `block…` setting, Claude Code trusts the directories that the SDK gives it, and a project's table does not. */
function comparable(lines, target) {
  const isDistrusted = target === "sdk" && lines.some((line) => line.startsWith("set block"));
  return isDistrusted ? lines.filter((line) => !line.startsWith("directory")) : lines;
}

function suiteOf([lines, ownCalls, agentCalls, prefersPolicyMode], index) {
  const [mode, target, hooked] = [MODES, TARGETS, HOOKS].map((values) => values[index % values.length]);
  const scope = target === "sdk" ? "project" : target;
  const isModeInPolicy = prefersPolicyMode && canSetMode(target, mode);
  const heading = [...(hooked ? ["enforce hook"] : []), ...(isModeInPolicy ? [`mode ${mode}`] : [])];
  const { policy, table } = largestPolicy([...heading, ...comparable(lines, target)], scope);
  const given = isModeInPolicy ? undefined : mode;
  return {
    name: `policy ${index}: ${target}, ${mode}${hooked ? ", with the hook" : ""}`,
    scenario: target === "sdk" ? "adapt" : "enforce",
    heading,
    policy,
    scope,
    mode: given,
    files: SKILL_FILES,
    calls: [...ownCalls, ...(startsSubagent(table, given) ? agentCalls : [])],
  };
}

const draws = fc.tuple(statements, calls(CALLS_PER_POLICY), subagentCalls, fc.boolean());
const suites = fc.sample(draws, { seed: SEED, numRuns: POLICIES, unbiased: true }).map(suiteOf);

test.for(suites.map((suite) => [suite.name, suite]))("%s", async ([, { scenario, heading, ...suite }]) => {
  const { outcomes, decided } = await sealed(scenario, suite);
  expect(differences(suite.calls, outcomes, decided), `seed ${SEED}\n${suite.policy}`).toEqual([]);
  expect(suite.policy.split("\n")).toEqual(expect.arrayContaining(heading));
});
