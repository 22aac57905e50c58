import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, createProject } from "../support/project.js";

const INTERFERE = fileURLToPath(new URL("interfere.cjs", import.meta.url));
const [POLICY, SETTINGS, HOOK] = [".claude/policy.perm", ".claude/settings.json", ".claude/policy.hook.cjs"];
const FILES = ["policy.hook.cjs", "policy.perm", "policy.table.json", "settings.json"];
/** The table with the old claims, the hook, the settings, and the finished table. */
const WRITES = 4;

const policy = (word) => `enforce hook\nallow bash "${word} *"\ndeny bash "not-${word} *"\n`;
const steps = (count) => Array.from({ length: count }, (_, step) => step);
const listing = (project) => readdirSync(project.path(".claude")).sort();
const contents = (project) =>
  Object.fromEntries(listing(project).map((name) => [name, project.read(`.claude/${name}`)]));
const fault = (name, step = 0) => ({ NODE_OPTIONS: `--require "${INTERFERE}"`, FAULT: name, FAULT_STEP: String(step) });

const builds = new Map();

/** The files in `.claude/` after a first build of `policy(word)`. A build is the same anywhere, so each is run once. */
function built(word) {
  if (builds.has(word)) return builds.get(word);
  const project = createProject({ [POLICY]: policy(word), [SETTINGS]: { permissions: { deny: ["Bash(mine)"] } } });
  expect(project.run(["build"]).status).toBe(0);
  const files = Object.fromEntries(
    listing(project).map((name) => [`.claude/${name}`, project.read(`.claude/${name}`)]),
  );
  builds.set(word, files);
  return files;
}

/** A project that was built once, with a rule of the user's own, and whose policy has changed since. */
function changedProject() {
  return createProject({ ...built("first"), [POLICY]: policy("second") });
}

/** A further build removes every rule of the earlier ones, keeps the user's, and leaves nothing else behind. */
function expectRecovery(project) {
  project.write(POLICY, policy("last"));
  expect(project.run(["build"])).toMatchObject({ status: 0, stderr: "" });
  const { allow, deny } = project.json(SETTINGS).permissions;
  expect([allow, deny.toSorted()]).toEqual([["Bash(last *)"], ["Bash(mine)", "Bash(not-last *)"]]);
  expect(listing(project)).toEqual(FILES);
}

function startBuild(project, env) {
  const child = spawn(process.execPath, [CLI, "build"], { cwd: project.root, env: { ...project.env, ...env } });
  onTestFinished(() => child.kill());
  return { child, status: once(child, "exit").then(([status]) => status) };
}

test.for(steps(2 * WRITES))("a build killed before step %i leaves whole files, and the next recovers", (step) => {
  const project = changedProject();
  expect(project.run(["build"], { env: fault("kill", step) }).status).toBe(null);
  expect(project.json(SETTINGS).permissions.allow).toEqual([expect.stringMatching(/^Bash\((first|second) \*\)$/)]);
  expect(project.json(".claude/policy.table.json").format).toBe("permc-table");
  expect([built("first")[HOOK], built("second")[HOOK]].includes(project.read(HOOK))).toBe(true);
  expectRecovery(project);
});

test("a disk that is full at any write changes nothing", () => {
  const project = changedProject();
  const before = contents(project);
  for (const step of steps(WRITES)) {
    const { status, stderr } = project.run(["build"], { env: fault("full", step) });
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/^error: cannot write `.*`: no space left on device\n$/),
    ]);
    expect(contents(project)).toEqual(before);
  }
  expectRecovery(project);
});

test("a write that the system cuts short is not taken for a whole one", () => {
  const project = changedProject();
  const before = contents(project);
  const args = ["-c", 'ulimit -f 64; exec "$@"', "sh", process.execPath, CLI, "build"];
  const { status, stderr } = spawnSync("sh", args, { cwd: project.root, env: project.env, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/policy\.hook\.cjs`: file too large\n$/)]);
  expect(contents(project)).toEqual(before);
});

test.for([
  [".claude", "policy.table.json"],
  ...FILES.filter((name) => name !== "policy.perm").map((name) => [`.claude/${name}`, name]),
])("a read-only %s changes nothing", ([locked, named]) => {
  const project = changedProject();
  const before = contents(project);
  chmodSync(dirname(project.root), 0o755);
  for (const name of ["", ...FILES]) chmodSync(project.path(`.claude/${name}`), 0o777);
  chmodSync(project.path(locked), 0o555);
  const result = project.run(["build"], { env: fault("unprivileged") });
  chmodSync(project.path(locked), 0o755);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(`${named}\`: permission denied`) });
  expect(contents(project)).toEqual(before);
});

test("a directory in the table's place changes nothing", () => {
  const project = createProject({ [SETTINGS]: {}, ".claude/policy.table.json/a": "" });
  expect(project.run(["init"])).toMatchObject({ status: 2, stderr: expect.stringContaining("it is a directory") });
  expect(listing(project)).toEqual(["policy.table.json", "settings.json"]);
});

test("a pipe or a device is neither read nor replaced", () => {
  const project = createProject({ [POLICY]: 'deny bash "a"' });
  spawnSync("mkfifo", [project.path("pipe")]);
  const refusal = { status: 2, stderr: expect.stringContaining("not a regular file") };
  expect(project.run(["build", "--out", "pipe"])).toMatchObject(refusal);
  expect(statSync(project.path("pipe")).isFIFO()).toBe(true);
});

test.for(steps(WRITES))("a build that starts before rename %i of another waits for it", async (rename) => {
  const project = changedProject();
  const slow = startBuild(project, fault("wait", WRITES + rename));
  await once(slow.child.stdout, "data");
  project.write(POLICY, policy("third"));
  // It stages its files again only if it has withdrawn them.
  const quick = startBuild(project, fault("wait", WRITES));
  await once(quick.child.stdout, "data");
  for (const { child } of [quick, slow]) child.stdin.end();
  expect(await Promise.all([slow.status, quick.status])).toEqual([0, 0]);
  expect(project.json(SETTINGS).permissions.allow).toEqual(["Bash(third *)"]);
  expectRecovery(project);
});

describe("an edit that is saved while a command runs is kept", () => {
  const LOCAL = ".claude/settings.local.json";
  const editing = (file, text, step = 0) => ({
    env: {
      ...fault("edit", step),
      FAULT_FILE: file,
      FAULT_TEXT: typeof text === "string" ? text : JSON.stringify(text),
    },
  });

  // The last of these steps come after the table and the hook have been replaced.
  test.for(steps(WRITES + 2))("build, to the settings at step %i", (step) => {
    const project = changedProject();
    expect(project.run(["build"], editing(SETTINGS, { ...project.json(SETTINGS), model: "mine" }, step)).status).toBe(
      0,
    );
    expect(project.json(SETTINGS)).toMatchObject({ model: "mine", permissions: { allow: ["Bash(second *)"] } });
    expectRecovery(project);
  });

  test("build, to the policy", () => {
    const project = changedProject();
    expect(project.run(["build"], editing(POLICY, policy("third"))).status).toBe(0);
    expect(project.json(SETTINGS).permissions.allow).toEqual(["Bash(third *)"]);
  });

  // At the last step the policy has been written, and has to be taken back.
  test.for(steps(5))("init, at step %i", (step) => {
    const project = createProject({ [SETTINGS]: {} });
    const edit = editing(SETTINGS, { permissions: { deny: ["Bash(late)"] } }, step);
    expect(project.run(["init", "--std", "none"], edit).status).toBe(0);
    expect(project.read(POLICY)).toContain('deny bash "late"');
    expect(project.json(SETTINGS).permissions.deny).toEqual(["Bash(late)"]);
  });

  test("adopt", () => {
    const allow = ["Bash(npm test)"];
    const project = createProject({ [POLICY]: "", [LOCAL]: { permissions: { allow } } });
    expect(project.run(["adopt"], editing(LOCAL, { permissions: { allow, deny: ["Bash(late)"] } })).status).toBe(0);
    expect(project.json(LOCAL).permissions).toEqual({ allow: [], deny: ["Bash(late)"] });
    expect(project.json(SETTINGS).permissions.allow).toEqual(allow);
  });

  test("fmt", () => {
    const project = createProject({ [POLICY]: 'deny   bash "a"' });
    expect(project.run(["fmt"], editing(POLICY, 'deny   bash "late"')).status).toBe(0);
    expect(project.read(POLICY)).toBe('deny bash "late"\n');
  });

  test("check --fix", () => {
    const permissions = { deny: ["Bash(a)", "Bash(a)"] };
    const project = createProject({ [SETTINGS]: { permissions } });
    project.run(["check", "--fix", SETTINGS], editing(SETTINGS, { model: "mine", permissions }));
    expect(project.json(SETTINGS)).toEqual({ model: "mine", permissions: { deny: ["Bash(a)"] } });
  });
});

test("builds that start together all succeed", async () => {
  const project = changedProject();
  expect(await Promise.all(steps(4).map(() => startBuild(project).status))).toEqual([0, 0, 0, 0]);
  expectRecovery(project);
});

test("an old staged file is litter, even if its process ID is in use again", () => {
  const project = changedProject();
  const litter = `.claude/.permc-${process.pid}-0.tmp`;
  project.write(litter, "");
  utimesSync(project.path(litter), 0, 0);
  expect(project.run(["build"]).status).toBe(0);
  expect(listing(project)).toEqual(FILES);
});

test("a file keeps its mode, and a chain of links leads to a new file", () => {
  const project = createProject({ [POLICY]: policy("first") });
  symlinkSync("../link.json", project.path(SETTINGS));
  symlinkSync("shared/real.json", project.path("link.json"));
  project.run(["build"]);
  chmodSync(project.path("shared/real.json"), 0o660);
  project.write(POLICY, policy("second"));
  project.run(["build"]);
  expect(project.json("shared/real.json").permissions.allow).toEqual(["Bash(second *)"]);
  expect(statSync(project.path("shared/real.json")).mode & 0o777).toBe(0o660);
});
