import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ratio } from "../figures.js";
import { interleave } from "../measure.js";
import { createScratch, POLICY } from "../scratch.js";
import { casesOf, commands, mixedRules, policyOf } from "../workloads.js";

const ROUNDS = 21;

const bareNode = (scratch) => () => scratch.node(["-e", "0"]).time;

export function hook() {
  const scratch = createScratch();
  scratch.write(POLICY, `enforce hook\n${policyOf(mixedRules(1000))}`);
  scratch.permc(["build"]);
  const command = (n, round) => commands.call(n, round).input.command;
  const call = (expected, toolCall) => (round) => {
    const [tool_name, tool_input] = toolCall(round);
    const input = JSON.stringify({ tool_name, tool_input, cwd: scratch.root, permission_mode: "default" });
    const { time, stdout } = scratch.node([".claude/policy.hook.cjs"], { input });
    assert.equal(stdout && JSON.parse(stdout).hookSpecificOutput.permissionDecision, expected);
    return time;
  };
  const { node, ...calls } = interleave(
    {
      node: bareNode(scratch),
      "lets a read pass, 1,000 rules": call("", (round) => ["Read", { file_path: join(scratch.root, `${round}.ts`) }]),
      "denies inside `sh -c`": call("deny", (round) => ["Bash", { command: `sh -c '${command(10 * round, round)}'` }]),
      "approves a subshell": call("allow", (round) => ["Bash", { command: `(${command(10 * round + 2, round)})` }]),
    },
    ROUNDS,
  );
  return Object.entries(calls).map(([what, times]) => ratio(`${what}, against \`node -e 0\``, times, node));
}

/** The policy changes before each build, so that each tests it and writes its files. */
export function cli() {
  const scratch = createScratch();
  const next = casesOf(commands, 120);
  const expectation = ({ call, expected }) => `  expect ${expected} bash "${call.input.command}"\n`;
  const policy = `${policyOf(mixedRules(200))}test "samples" {\n${Array.from({ length: 10 }, next).map(expectation).join("")}}\n`;
  const build = (round) => {
    scratch.write(POLICY, `${policy}allow bash "round ${round}"\n`);
    const { time } = scratch.permc(["build"]);
    assert.ok(readFileSync(join(scratch.root, ".claude/settings.json"), "utf8").includes(`"Bash(round ${round})"`));
    return time;
  };
  const explain = () => {
    const { call, expected } = next();
    const { time, stdout } = scratch.permc(["explain", call.input.command]);
    assert.equal(stdout.split(" ")[0], expected.toUpperCase());
    return time;
  };
  build(-1);
  const { node, ...runs } = interleave({ node: bareNode(scratch), build, explain }, ROUNDS);
  return Object.entries(runs).map(([name, times]) =>
    ratio(`\`${name}\`, 200 rules, against \`node -e 0\``, times, node, { atMost: 4 }),
  );
}
