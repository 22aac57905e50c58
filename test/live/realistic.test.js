import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compilePolicy } from "../../compiler/compile.js";
import { nodeHost } from "../../runtime/node.js";
import { completed } from "./calls.js";
import { differences } from "./compare.js";
import { sealed } from "./seal.js";

const policy = readFileSync(new URL("realistic.perm", import.meta.url), "utf8");
const expectations = compilePolicy(policy, { host: nodeHost }).policy.tests.flatMap((it) => it.expectations);
const modeOf = ({ mode = "default" }) => mode;

test.for([...new Set(expectations.map(modeOf))])("a policy's own tests hold in Claude Code, in %s", async (mode) => {
  const expected = expectations.filter((it) => modeOf(it) === mode);
  const calls = expected.map(({ call, agent }) => ({ ...completed(call), agent }));
  const { outcomes } = await sealed("enforce", { policy, mode, calls });
  expect(differences(calls, outcomes, expected)).toEqual([]);
});
