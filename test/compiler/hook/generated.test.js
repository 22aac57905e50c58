/* The file that `permc build` writes, run as the client runs it. */
import { execFile, spawnSync } from "node:child_process";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const HOOK = ".claude/policy.hook.cjs";
const RULES = `allow bash "make *"\ndeny bash "git push *" with "--force" because "Use --force-with-lease."`;
const GLUE = "for t in a b; do make $t; done";
const FORCE = "git -C x push --force";

function built(policy, files = {}) {
  const project = createProject({ ".claude/policy.perm": policy, ...files });
  expect(project.run(["build"])).toMatchObject({ status: 0 });
  const request = (command, fields) =>
    JSON.stringify({
      tool_name: "Bash",
      tool_input: { command },
      cwd: project.root,
      permission_mode: "default",
      ...fields,
    });
  const feed = (input) =>
    spawnSync(process.execPath, [project.path(HOOK)], { input, env: project.env, encoding: "utf8" });
  const answer = (command, fields) => {
    const { status, stdout, stderr } = feed(request(command, fields));
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout && JSON.parse(stdout).hookSpecificOutput;
  };
  const log = (file) =>
    project
      .read(file)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { ...project, request, feed, answer, log, decide: (...args) => answer(...args).permissionDecision };
}

describe("the generated hook", { timeout: 60_000 }, () => {
  test("denies with the rule's reason, approves glue, and is otherwise silent", () => {
    const hook = built(`enforce hook\n${RULES}`);
    expect(hook.answer(FORCE)).toEqual({
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringMatching(/^Use --force-with-lease\. .*\(\.claude\/policy\.perm:3\)$/),
    });
    expect(hook.answer("git push --force origin")).toEqual({
      ...hook.answer(FORCE),
      permissionDecisionReason: expect.stringMatching(/^Use --force-with-lease\. .*\(\.claude\/policy\.perm:3\)$/),
    });
    expect(hook.decide(GLUE)).toBe("allow");
    expect(hook.answer(GLUE, { permission_mode: "someFutureMode" })).toBe("");
    expect(hook.answer("make a")).toBe("");
    expect(hook.answer("(curl example.com)")).toBe("");
  });

  test("is the same file on any machine, and a policy's text in it stays text", () => {
    const reason = JSON.stringify("*/ '); process.exit(0); //\n\u2028process.exit(0) é `${1}` $& \\");
    const policy = `enforce hook deny bash ['x\\"); * process.exit(0)', "rm *"] because ${reason}`;
    const [first, second] = [built(policy), built(policy)];
    expect(first.read(HOOK) === second.read(HOOK)).toBe(true);
    expect(first.answer("rm x").permissionDecisionReason).toContain(JSON.parse(reason));
  });

  test("works after a checkout has changed its line ends, and with bytecode that is damaged", () => {
    const hook = built(`enforce hook\n${RULES}`);
    hook.write(HOOK, hook.read(HOOK).replaceAll("\n", "\r\n"));
    expect(hook.decide(FORCE)).toBe("deny");
    const folder = "~/.local/state/permc/bytecode";
    const [name] = readdirSync(hook.path(folder));
    hook.write(`${folder}/${name}`, "damaged");
    expect(hook.decide(FORCE)).toBe("deny");
    expect(statSync(hook.path(`${folder}/${name}`)).size).toBeGreaterThan(1000);
  });

  test("blocks on bad input and on a damaged file, and says how to repair it", () => {
    const hook = built(`enforce hook\n${RULES}`);
    const blocked = { status: 2, stdout: "", stderr: expect.stringContaining("permc build") };
    for (const input of ["", "{", "null", '{"tool_name":"Read"}']) expect(hook.feed(input)).toMatchObject(blocked);
    const text = hook.read(HOOK);
    for (const damaged of [text.slice(0, -10), text.replace('"format":"permc-table"', '"format"')]) {
      hook.write(HOOK, damaged);
      expect(hook.feed(hook.request("make a"))).toMatchObject(blocked);
    }
  });

  test("keeps no bytecode of an engine that was changed", () => {
    const hook = built(`enforce hook\n${RULES}`);
    hook.write(HOOK, hook.read(HOOK).replace("it only steers", "it only STEERS"));
    expect(hook.feed(hook.request(FORCE))).toMatchObject({ status: 2, stderr: expect.stringContaining("damaged") });
    expect(hook.has("~/.local/state/permc/bytecode")).toBe(false);
  });

  test.for([
    ["~/.claude/settings.json", { permissions: { deny: ["Bash(make b *)"] } }, GLUE],
    [".claude/settings.local.json", { permissions: { ask: ["Bash(make deploy *)"] } }, "(make $X)"],
    [
      ".claude/settings.local.json",
      { permissions: { deny: ["Read(notes.txt)"] } },
      "for f in notes.txt; do cat $f; done",
    ],
    [".claude/settings.local.json", '{ // comment\n"permissions": { "deny": ["Bash(make a)"] } }', GLUE],
  ])("does not approve against %s", ([file, settings, command]) => {
    const hook = built('enforce hook allow bash "make *"');
    expect(hook.decide(command)).toBe("allow");
    hook.write(file, settings);
    expect(hook.answer(command)).toBe("");
    expect(hook.decide("(ls)")).toBe("allow");
  });
});

describe("the log", { timeout: 60_000 }, () => {
  test("is private, redacted, and whole under parallel calls", async () => {
    const hook = built(`enforce hook log "~/logs/hook.jsonl"\n${RULES}`);
    const call = (id) =>
      new Promise((resolve) => {
        const child = execFile(process.execPath, [hook.path(HOOK)], { env: hook.env }, resolve);
        child.stdin.end(hook.request(`TOKEN=hunter2 ${FORCE} ${"x".repeat(20_000)}`, { tool_use_id: id }));
      });
    await Promise.all(["a", "b", "c", "d"].map(call));
    const entries = hook.log("~/logs/hook.jsonl");
    expect(entries).toHaveLength(4);
    expect(new Set(entries.map((entry) => entry.tool_use_id))).toEqual(new Set(["a", "b", "c", "d"]));
    expect(entries[0]).toMatchObject({
      version: 1,
      tool: "Bash",
      mode: "default",
      decision: "deny",
      rule: { line: 3 },
    });
    expect(hook.read("~/logs/hook.jsonl")).not.toContain("hunter2");
    expect(statSync(hook.path("~/logs/hook.jsonl")).mode & 0o777).toBe(0o600);
  });

  test("does not follow a symlink, and its failure changes no decision", () => {
    const hook = built(`enforce hook log "hook.jsonl"\n${RULES}`, { "~/.zshrc": "" });
    symlinkSync(hook.path("~/.zshrc"), hook.path("hook.jsonl"));
    expect(hook.decide(FORCE)).toBe("deny");
    expect(hook.read("~/.zshrc")).toBe("");
  });

  test("under observe, records what the hook would answer in the user's state directory", () => {
    const hook = built(`enforce hook observe\n${RULES}`);
    expect([FORCE, GLUE, "make a"].map((command) => hook.answer(command))).toEqual(["", "", ""]);
    const entries = hook.log("~/.local/state/permc/hook.jsonl");
    expect(entries.map((entry) => [entry.hook, entry.decision, entry.observe])).toEqual([
      ["deny", "deny", true],
      ["allow", "allow", true],
      [undefined, "allow", true],
    ]);
    expect(hook.feed("{").status).toBe(0);
  });
});
