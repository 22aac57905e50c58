import { expect, test } from "vitest";
import { compilePolicy as compileOn } from "../../../compiler/compile.js";
import { importSettings, toSettings } from "../../../compiler/index.js";
import { planBuild } from "../../../compiler/project/build/plan.js";
import { createEngine } from "../../../runtime/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { withPolicy } from "../../../runtime/sdk/index.js";
import { createProject } from "../../support/project.js";

const SANDBOX = 'set sandbox.enabled = true\nset sandbox.network.allowedDomains = ["a.test", "*.b.test"]\n';
const sandbox = { enabled: true, network: { allowedDomains: ["a.test", "*.b.test"] } };
const compilePolicy = (source, options) => compileOn(source, { ...options, host: nodeHost });
const tableOf = (source, scope) => compilePolicy(source, { scope }).table;

test("a dotted key is a path from the top of the settings file", () => {
  const source = `${SANDBOX} set model = "opus" set cleanupPeriodDays = 7 set "enabledPlugins.a@b" = false set permissions.denyInsteadOfPrompting = true`;
  expect(toSettings(tableOf(source))).toEqual({
    permissions: { denyInsteadOfPrompting: true },
    sandbox,
    model: "opus",
    cleanupPeriodDays: 7,
    enabledPlugins: { "a@b": false },
  });
  expect(toSettings(tableOf("set allowManagedHooksOnly = true", "managed")).allowManagedHooksOnly).toBe(true);
});

test.each([
  ['set sandbox.enabled = "true"', "setting-type"],
  ['set sandbox.network.allowedDomains = "a.test"', "setting-type"],
  ["set sandbox = true", "setting-type"],
  ["set model.name = true", "setting-type"],
  ['set statusLine.command = "date"', "setting-type"],
  ["set sandbox.enabled = true set sandbox.enabled = false", "conflicting-setting"],
  ["set voice.a = true set voice.a.b = true", "conflicting-setting"],
  ['set permissions.allow = ["Bash"]', "reserved-setting"],
  ['set permissions.defaultMode = "plan"', "reserved-setting"],
  ['set hooks.PreToolUse = ["x"]', "reserved-setting"],
  ["set disableAllHooks = true", "reserved-setting"],
  ['set env.NODE_OPTIONS = "-r ./x.js"', "reserved-setting"],
  ['set "sandbox..enabled" = true', "reserved-setting"],
  ["set allowManagedHooksOnly = true", "reserved-setting"],
  ["set sandbox.network.allowManagedDomainsOnly = true", "reserved-setting"],
])("%s is refused", (source, code) => {
  expect(compilePolicy(source).diagnostics.map((it) => it.code)).toEqual([code]);
});

test("the engine and the SDK adapter know of a policy's sandbox", () => {
  const table = tableOf(`${SANDBOX} set sandbox.autoAllowBashIfSandboxed = true`);
  expect(createEngine(table, { cwd: "/app" }).decide({ tool: "Bash", input: { command: "make" } }).decision).toBe(
    "allow",
  );
  const own = { sandbox: { enabled: false, network: { allowedDomains: ["c.test"] } } };
  expect(withPolicy(tableOf(SANDBOX), { settings: own }).settings.sandbox).toEqual({
    enabled: true,
    network: { allowedDomains: ["c.test", "a.test", "*.b.test"] },
  });
});

test("a build owns its keys, notices drift in them, and takes them away again", () => {
  const file = ".claude/settings.json";
  const project = createProject({ [file]: { env: { A: "1" } } });
  const build = (source) => {
    project.write(".claude/policy.perm", source);
    const plan = planBuild(compilePolicy(source, { path: project.path(".claude/policy.perm") }));
    for (const { path, text } of plan.changes) project.write(path.slice(project.root.length), text);
    return plan;
  };
  build(`${SANDBOX} set env.B = "2"`);
  const built = { env: { A: "1", B: "2" }, permissions: {}, sandbox };
  expect(project.json(file)).toEqual(built);

  project.write(file, { ...built, sandbox: { ...sandbox, enabled: false, excludedCommands: ["curl"] } });
  const { removed, widening } = build(`${SANDBOX} set env.B = "2"`);
  expect(removed.map(({ text }) => text)).toEqual(["sandbox.enabled = false"]);
  expect(widening.map(({ text }) => text)).toEqual(['sandbox.excludedCommands = ["curl"]']);

  project.write(file, built);
  build("");
  expect(project.json(file)).toEqual({ env: { A: "1" }, permissions: {} });

  project.write(file, { sandbox: { enabled: false } });
  expect(build(SANDBOX).conflicts).toEqual(["it sets `sandbox.enabled` to false, and the policy to true"]);
});

test("import writes the sandbox as dotted keys, and says what stays behind", () => {
  const { source } = importSettings(JSON.stringify({ sandbox: { ...sandbox, credentials: { files: [{}] } } }));
  expect(source).toBe(`${SANDBOX}# Left to the settings file: sandbox.credentials.files.\n`);
});
