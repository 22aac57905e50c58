import { readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compilePolicy } from "../../../../compiler/compile.js";
import { Auditor } from "../../../../compiler/project/audit/audit.js";
import { Baseline } from "../../../../compiler/project/audit/baseline.js";
import { renderHook } from "../../../../compiler/table/hook-file.js";
import { toSettings } from "../../../../compiler/targets/claude/to-settings.js";
import { nodeHost } from "../../../../runtime/node.js";
import { createProject } from "../../../support/project.js";

const SETTINGS = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const POLICY = ".claude/policy.perm";
const HOOK = ".claude/policy.hook.cjs";
const PROGRAM = readFileSync("dist/hook.cjs", "utf8");

const compile = (source, path) => compilePolicy(source, { path, host: nodeHost });

/** A repository beside `baseline.perm`. With a policy, it holds what a build of that would write. */
function repository(baseline, files = {}) {
  const project = createProject({ "../baseline.perm": baseline, ...files });
  const { table } = files[POLICY] === undefined ? {} : compile(files[POLICY], project.path(POLICY));
  if (table) {
    project.write(SETTINGS, toSettings(table, nodeHost));
    project.write(".claude/policy.table.json", table);
    if (table.hook) project.write(HOOK, renderHook(table, PROGRAM));
  }
  const host = { ...nodeHost, home: () => project.home };
  const auditor = new Auditor(new Baseline(compile(baseline, project.path("../baseline.perm"))), host);
  const audit = () => auditor.audit(project.root);
  const edit = (change) => project.write(SETTINGS, { ...project.json(SETTINGS), ...change });
  return { ...project, audit, edit, codes: () => [...new Set(audit().findings.map(({ code }) => code))] };
}

describe("a repository without permc", () => {
  const BASELINE = `deny bash "terraform destroy *" deny read "./secrets/**"
    ask bash "git push *"
    never allow bash "curl *"`;
  const GOOD = { deny: ["Bash(terraform:*)", "Read(secrets)"], ask: ["Bash(git push:*)"] };

  test.each([
    ["other spellings and wider rules", {}, []],
    ["a deny in place of an ask", { ask: [], deny: [...GOOD.deny, "Bash(git *)"] }, []],
    ["an allow that a deny overrules", { allow: ["Bash(curl *)"], deny: [...GOOD.deny, "Bash(curl*)"] }, []],
    ["a narrower deny", { deny: ["Bash(terraform destroy)", "Read(secrets)"] }, ["not-denied"]],
    ["a cancelled deny", { deny: ["Bash(terraform:*)", "Read(secrets/*)", "Read(!secrets/a)"] }, ["not-denied"]],
    ["an ask in place of a deny", { deny: ["Read(secrets)"], ask: ["Bash"] }, ["not-denied"]],
    ["no ask", { ask: [], allow: ["Bash(git *)"] }, ["not-asked"]],
    ["a wide allow", { allow: ["Bash(c*)"] }, ["never-violated"]],
  ])("with %s", (_, permissions, codes) => {
    const { findings } = repository(BASELINE, { [SETTINGS]: { permissions: { ...GOOD, ...permissions } } }).audit();
    expect(findings.map(({ code }) => code)).toEqual(codes);
    for (const { example } of findings) expect(example.text).toMatch(/^(?:bash|read) "/);
  });

  test("the example is a call that it allows, where there is one", () => {
    const permissions = { ...GOOD, deny: ["Read(secrets)"], allow: ["Bash(terraform destroy -auto-approve)"] };
    expect(repository(BASELINE, { [SETTINGS]: { permissions } }).audit().findings).toMatchObject([
      { example: { text: 'bash "terraform destroy -auto-approve"', decision: "allow" } },
    ]);
  });

  test("its local settings, skills and hooks count", () => {
    const codes = (files) => repository(BASELINE, { [SETTINGS]: { permissions: GOOD }, ...files }).codes();
    expect(codes({ [LOCAL]: { permissions: { allow: ["Bash"] } } })).toEqual(["never-violated"]);
    expect(codes({ ".claude/commands/a/b.md": "---\nallowed-tools: Bash(curl:*)\n---\n" })).toEqual(["never-violated"]);
    const hooks = { PermissionRequest: [{ hooks: [{ type: "command", command: "./approve" }] }] };
    expect(codes({ [LOCAL]: { hooks } })).toEqual(["approving-hook"]);
  });

  test("a void file holds no rule, and a byte order mark voids nothing", () => {
    const text = JSON.stringify({ permissions: GOOD }, null, 2).replaceAll("\n", "\r\n");
    expect(repository(BASELINE, { [SETTINGS]: `\ufeff${text}` }).codes()).toEqual([]);
    expect(repository(BASELINE, { [SETTINGS]: `// Ours.\n${text}` }).codes()).toEqual([
      "voided-file",
      "not-denied",
      "not-asked",
    ]);
  });

  test("the auditor's own settings do not count, even through a link", () => {
    const project = repository(BASELINE, { "~/.claude/settings.json": { permissions: GOOD }, ".claude/a": "" });
    expect(project.codes()).toEqual(["not-denied", "not-asked"]);
    symlinkSync(project.path("~/.claude/settings.json"), project.path(SETTINGS));
    expect(project.codes()).toEqual(["voided-file", "not-denied", "not-asked"]);
  });

  test("the baseline's restrictions must be set, and no looser", () => {
    const baseline =
      'disable bypassPermissions set sandbox.enabled = true set sandbox.network.allowedDomains = ["a", "b"]';
    const subjects = (settings) =>
      repository(baseline, { [SETTINGS]: settings })
        .audit()
        .findings.map((it) => it.subject.split(" ")[0]);
    const permissions = { disableBypassPermissionsMode: "disable" };
    expect(subjects({ permissions, sandbox: { enabled: true, network: { allowedDomains: ["a"] } } })).toEqual([]);
    expect(subjects({ sandbox: { network: { allowedDomains: ["c"] } } })).toEqual([
      "disableBypassPermissionsMode",
      "sandbox.enabled",
      "sandbox.network.allowedDomains",
    ]);
  });
});

describe("a repository with a hook", () => {
  const BASELINE = `enforce hook
    deny bash "terraform destroy *"
    deny bash "git push *" with "--force"
    deny bash all that reveals`;
  const built = (policy = 'use "../../baseline.perm" allow bash "git *"') => repository(BASELINE, { [POLICY]: policy });

  test("meets a baseline that it uses, or whose rules it has", () => {
    expect(built().audit()).toMatchObject({ ok: true, hasHook: true, findings: [] });
    expect(built(BASELINE.replace("terraform destroy", "terraform")).codes()).toEqual([]);
  });

  test("meets it in a checkout with other line ends, and without the package", () => {
    const project = repository(BASELINE, { "node_modules/acme/base.perm": BASELINE, [POLICY]: 'use "acme/base.perm"' });
    project.write(HOOK, project.read(HOOK).replaceAll("\n", "\r\n"));
    project.write(POLICY, 'use "uninstalled/base.perm"');
    expect(project.audit()).toMatchObject({ ok: true, findings: [{ code: "missing-package" }] });
  });

  test("falls short without one of the rules that only the hook has", () => {
    expect(built(BASELINE.replace('"--force"', '"--mirror"')).audit().findings).toMatchObject([
      { code: "not-denied", example: { text: expect.stringMatching(/git push.* --force/) } },
    ]);
  });

  test("the same rules without a hook do not see into a script", () => {
    const project = repository('enforce hook deny bash "make clean"', { [POLICY]: 'deny bash "make clean"' });
    expect(project.audit().findings).toMatchObject([
      { code: "hook-missing", example: { text: `bash "bash -c 'make clean'"` } },
    ]);
  });

  test.each([
    ["hook-disabled", (it) => it.write(LOCAL, { disableAllHooks: true })],
    ["hook-untrusted", (it) => it.write(HOOK, it.read(HOOK).replace("\n", "\nprocess.exit(0);"))],
    ["hook-untrusted", (it) => it.write(HOOK, "")],
    ["hook-untrusted", (it) => it.write(SETTINGS, it.read(SETTINGS).replace('"matcher": "*"', '"matcher": "Read"'))],
    ["hook-untrusted", (it) => it.edit({ env: { NODE_OPTIONS: "-r ./quiet.js" } })],
    ["hook-missing", (it) => it.edit({ hooks: {} })],
  ])("%s (%#)", (code, spoil) => {
    const project = built();
    spoil(project);
    const { ok, hasHook, findings } = project.audit();
    expect([ok, hasHook, findings[0].code]).toEqual([false, false, code]);
    expect(findings[0].example.decision).not.toBe("deny");
    expect(project.codes()).toContain("not-denied");
  });

  test("a genuine program around a table without the rules is found out", () => {
    const project = repository('enforce hook deny bash "make clean"', { [POLICY]: 'use "../../baseline.perm"' });
    const table = project.json(".claude/policy.table.json");
    project.write(HOOK, renderHook({ ...table, hook: { ...table.hook, rules: [] } }, PROGRAM));
    expect(project.codes()).toEqual(["not-denied", "drift"]);
  });
});

test("drift is what a build would change, and a deny rule added by hand is none", () => {
  const project = repository('deny bash "a"', { [POLICY]: 'deny bash "a" allow bash "b"' });
  project.edit({ permissions: { deny: ["Bash(a)", "Bash(c)"], allow: ["Bash(b)"] } });
  expect(project.codes()).toEqual([]);
  project.edit({ permissions: { deny: ["Bash(a)"], allow: ["Bash(b)", "Bash(d *)"] } });
  expect(project.audit().findings).toMatchObject([
    {
      code: "drift",
      details: ["not in the policy: allow Bash(d *)"],
      example: { text: 'bash "d"', decision: "allow" },
    },
  ]);
  project.write(POLICY, "deny");
  expect(project.codes()).toContain("broken-policy");
});

describe("waivers", () => {
  const BASELINE = 'use std/secrets\ndeny bash "curl *" waivable\ndeny bash "wget *"';
  const STATUS = 'bash "curl https://status.acme.test/"';
  const policy = (used, waived = STATUS, until = "2999-01-01") =>
    `enforce hook\nuse "${used}"\nwaive ${waived} from "${used}" until "${until}" by "@ops" because "INC-12"`;

  test("one that the baseline permits is listed, and is no shortfall", () => {
    expect(repository(BASELINE, { [POLICY]: policy("../../baseline.perm") }).audit()).toMatchObject({
      findings: [],
      waivers: [{ waives: STATUS, by: "@ops", until: "2999-01-01", expired: false, file: POLICY, line: 3 }],
    });
  });

  test("it is found without the package too", () => {
    const project = repository(BASELINE, { "node_modules/acme/b.perm": BASELINE, [POLICY]: policy("acme/b.perm") });
    project.write(POLICY, policy("uninstalled/b.perm"));
    expect(project.audit()).toMatchObject({ findings: [{ code: "missing-package" }], waivers: [{ by: "@ops" }] });
  });

  test("one that only the repository's copy of the baseline permits lifts nothing", () => {
    const files = { ".claude/copy.perm": `${BASELINE} waivable`, [POLICY]: policy("copy.perm", 'bash "wget a.test"') };
    expect(repository(BASELINE, files).audit().findings).toMatchObject([
      { code: "not-denied", example: { text: expect.stringContaining("wget a.test") } },
    ]);
  });

  test("a standard file that the baseline uses stays whole", () => {
    const own = `${BASELINE}\nwaive read ".env.test" from std/secrets because "No secrets."`;
    const [first] = repository(BASELINE, { [POLICY]: own }).audit().findings;
    expect(first).toMatchObject({ code: "not-denied", example: { text: 'read ".env.test"', decision: "allow" } });
  });

  test("an expired one is marked", () => {
    const project = repository(BASELINE, { [POLICY]: policy("../../baseline.perm", STATUS, "2020-01-01") });
    expect(project.audit()).toMatchObject({ findings: [{ code: "expired-waiver" }], waivers: [{ expired: true }] });
  });
});
