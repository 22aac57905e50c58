/* The file that `permc build` writes, run as Claude Code runs it. */
import { execFile, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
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
  test("denies with the rule's reason, approves what the policy allows, and is otherwise silent", () => {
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
    expect(hook.decide("make a")).toBe("allow");
    expect(hook.answer("(curl example.com)")).toBe("");
  });

  test("is the same file on any machine, and a policy's text in it stays text", () => {
    const reason = JSON.stringify("*/ '); process.exit(0); //\n\u2028process.exit(0) é `${1}` $& \\");
    const policy = `enforce hook deny bash ['x "\\"); * process.exit(0)"', "rm *"] because ${reason}`;
    const [first, second] = [built(policy), built(policy)];
    expect(first.read(HOOK) === second.read(HOOK)).toBe(true);
    expect(first.answer("rm x").permissionDecisionReason).toContain(JSON.parse(reason));
  });

  test("works after a checkout has changed its line ends", () => {
    const hook = built(`enforce hook\n${RULES}`);
    hook.write(HOOK, hook.read(HOOK).replaceAll("\n", "\r\n"));
    expect(hook.decide(FORCE)).toBe("deny");
  });

  test("with the default policy is under 250 KB", () => {
    expect(built("use std/dev use std/guard enforce hook").read(HOOK).length).toBeLessThan(250_000);
  });

  test("keeps its bytecode in the state directory, and replaces a copy that is damaged in any way", () => {
    const hook = built(`enforce hook\n${RULES}`);
    expect(hook.decide(FORCE)).toBe("deny");
    const folder = hook.path("~/.local/state/permc/bytecode");
    const file = `${folder}/${readdirSync(folder).join()}`;
    const whole = readFileSync(file);
    const written = statSync(file).ino;
    expect([hook.decide(FORCE), statSync(file).ino]).toEqual(["deny", written]);
    const flipped = (at) => Buffer.from(whole).fill(whole[at] ^ 1, at, at + 1);
    const damaged = [100, whole.length / 2 - 5000, whole.length - 5000].map(flipped);
    const firstHalf = whole.toString("latin1", 0, whole.length / 2).replaceAll('[["git","hub"]]', '[["gat","hub"]]');
    damaged.push(Buffer.concat([Buffer.from(firstHalf, "latin1"), whole.subarray(whole.length / 2)]));
    for (const bytes of [...damaged, whole.subarray(0, -9), Buffer.alloc(whole.length)]) {
      writeFileSync(file, bytes);
      expect(hook.decide(FORCE)).toBe("deny");
      expect(readFileSync(file).equals(bytes)).toBe(false);
    }
  });

  test("works with no cache, if that is turned off or cannot be written", () => {
    const hook = built(`enforce hook\n${RULES}`, { state: "a file" });
    hook.env.XDG_STATE_HOME = hook.path("state");
    expect(hook.decide(FORCE)).toBe("deny");
    Object.assign(hook.env, { XDG_STATE_HOME: "", NODE_DISABLE_COMPILE_CACHE: "1" });
    expect([hook.decide(FORCE), hook.has("~/.local")]).toEqual(["deny", false]);
  });

  test("blocks if its packed program is damaged, and lets no rule approve a write to its cache", () => {
    const hook = built('enforce hook allow edit "~/**" allow bash "cp *"');
    const text = hook.read(HOOK);
    const at = text.indexOf("// packed") + 50_000;
    hook.write(HOOK, text.slice(0, at) + (text[at] === "a" ? "b" : "a") + text.slice(at + 1));
    expect(hook.feed(hook.request("ls"))).toMatchObject({ status: 2, stderr: expect.stringContaining("permc build") });
    hook.write(HOOK, text);
    expect(["~/a", "~/.local/state/permc/bytecode/a"].map((to) => hook.decide(`cp a ${to}`))).toEqual(["allow", "ask"]);
  });

  test("works without the array methods that Node 18 lacks", () => {
    const hook = built(`enforce hook\n${RULES}`, {
      "~/.claude/settings.json": { permissions: { deny: ["Read(notes.txt)", "Bash(rm *)"] } },
      "old.cjs": 'for (const name of ["toReversed", "toSorted", "toSpliced", "with"]) delete Array.prototype[name];',
    });
    hook.env.NODE_OPTIONS = `--require ${hook.path("old.cjs")}`;
    expect(["ls", GLUE, `sudo ${FORCE}`].map((command) => hook.decide(command))).toEqual(["allow", "allow", "deny"]);
  });

  test("blocks on bad input and on a damaged file, and says how to repair it", () => {
    const hook = built(`enforce hook\n${RULES}`);
    const blocked = { status: 2, stdout: "", stderr: expect.stringContaining("permc build") };
    for (const input of ["", "{", "null", '{"tool_name":"Read"}']) expect(hook.feed(input)).toMatchObject(blocked);
    hook.write(HOOK, hook.read(HOOK).replace('"format":"permc-table"', '"format"'));
    expect(hook.feed(hook.request("make a"))).toMatchObject(blocked);
  });

  test("gives Copilot every deny and ask, native ones too, and no approval", () => {
    const hook = built(`enforce hook\n${RULES}\ndeny read ".env"\nask edit "./ci/**"\ndeny fetch "b.example"`);
    const sent = { permission_mode: undefined, timestamp: "2026-12-29T21:13:58.793Z" };
    const copilot = (tool_name, tool_input) =>
      JSON.parse(hook.feed(hook.request("", { tool_name, tool_input, ...sent })).stdout || "{}").permissionDecision;
    expect(copilot("Bash", { command: FORCE })).toBe("deny");
    expect(copilot("Read", { path: hook.path(".env") })).toBe("deny");
    expect(copilot("Write", { path: hook.path("ci/a.yml"), file_text: "" })).toBe("ask");
    expect(copilot("WebFetch", { url: "https://b.example/" })).toBe("deny");
    expect(copilot("Bash", { command: GLUE })).toBeUndefined();
    expect(copilot("Read", { path: hook.path("README.md") })).toBeUndefined();
    expect(copilot("Edit", "*** Begin Patch\n*** Add File: a.txt\n+x\n*** End Patch\n")).toBeUndefined();
    expect(copilot("Edit", "*** Begin Patch\n*** Delete File: .env\n*** End Patch\n")).toBe("deny");
  });

  test("leaves to Cursor what no rule stops", () => {
    const hook = built(`enforce hook\n${RULES}`);
    const request = { cursor_version: "2.4", tool_name: "MCP:get", tool_input: "{}", cwd: "" };
    expect(hook.feed(`\uFEFF${JSON.stringify(request)}`)).toMatchObject({ status: 0, stdout: "{}\n" });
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
    expect([FORCE, GLUE, "cargo run"].map((command) => hook.answer(command))).toEqual(["", "", ""]);
    const entries = hook.log("~/.local/state/permc/hook.jsonl");
    expect(entries.map((entry) => [entry.hook, entry.decision, entry.observe])).toEqual([
      ["deny", "deny", true],
      ["allow", "allow", true],
      [undefined, "ask", true],
    ]);
    expect(hook.feed("{").status).toBe(0);
  });
});
