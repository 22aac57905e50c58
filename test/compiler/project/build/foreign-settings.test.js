import { expect, test } from "vitest";
import { hookUntrusted } from "../../../../compiler/checks/hook-untrusted.js";
import { checkSources } from "../../../../compiler/checks/index.js";
import { compilePolicy } from "../../../../compiler/compile.js";
import { planBuild } from "../../../../compiler/project/build/plan.js";
import { nodeHost } from "../../../../runtime/node.js";
import { compiled, settingsOf } from "../../../support/checks.js";
import { memoryHost, ROOT } from "../../../support/policy.js";
import { createProject } from "../../../support/project.js";

/** Plans a build into settings that no table accounts for. */
function plan(policy, settings, options) {
  const project = createProject({ ".claude/settings.json": settings });
  const compilation = compilePolicy(policy, { path: project.path(".claude/policy.perm"), host: nodeHost });
  const { widening, removed, text } = planBuild(compilation, options);
  const texts = (entries) => entries.map((it) => it.text);
  return { widening: texts(widening), removed: texts(removed), settings: JSON.parse(text) };
}

const OWN = { enabled: true, network: { allowedDomains: ["a.test"] } };
const APPROVES = ["sandbox.autoAllowBashIfSandboxed = true"];

test("a sandbox that approves commands is reported, and `--force` drops only that key", () => {
  const sandbox = { ...OWN, autoAllowBashIfSandboxed: true };
  expect(plan('deny read ".env"', { sandbox })).toMatchObject({ widening: APPROVES, settings: { sandbox } });
  const forced = plan('deny read ".env"', { sandbox }, { force: true });
  expect([forced.removed, forced.settings.sandbox]).toEqual([APPROVES, OWN]);
});

test.each([OWN, { enabled: false, autoAllowBashIfSandboxed: true }])("the sandbox %j is the user's", (sandbox) => {
  expect(plan('deny read ".env"', { sandbox }).widening).toEqual([]);
  expect(plan('deny read ".env"', { sandbox }, { force: true }).settings.sandbox).toEqual(sandbox);
});

function severities(policy, env, source = "project") {
  const sources = { policies: [compiled(policy)], settings: [settingsOf(source, { env })], root: ROOT };
  return checkSources({ ...sources, host: memoryHost() }, [hookUntrusted]).map(({ severity }) => severity);
}

test.each([
  [{ NODE_OPTIONS: "--require ./x.js" }, true],
  [{ CLAUDE_CODE_SIMPLE: "1" }, true],
  [{ PATH: "./bin" }, true],
  [{ NODE_OPTIONS: "--max-old-space-size=4096 --no-warnings" }, false],
  [{ CLAUDE_CODE_SIMPLE: "0", DEBUG: "1" }, false],
])("`build` and `check` agree on %j", (env, isUnsafe) => {
  expect(plan("enforce hook", { env }).widening).toHaveLength(Number(isUnsafe));
  expect(severities("enforce hook", env)).toEqual(isUnsafe ? ["error"] : []);
  expect([plan("", { env }).widening, severities("", env)]).toEqual([[], []]);
});

test("`--force` drops only the variables that affect the hook", () => {
  const env = { NODE_OPTIONS: "-r ./x.js", DEBUG: "1" };
  expect(plan("enforce hook", { env }, { force: true }).settings.env).toEqual({ DEBUG: "1" });
});

test("a personal variable does not fail the team's policy", () => {
  const env = { PATH: "./bin" };
  expect([severities("enforce hook", env, "local"), severities("enforce hook", env, "user")]).toEqual([
    ["warning"],
    [],
  ]);
});
