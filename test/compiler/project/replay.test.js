import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { forEachLine, LONGEST_LINE } from "../../../compiler/project/replay/lines.js";
import { SeenIds } from "../../../compiler/project/replay/seen-ids.js";
import { Tally } from "../../../compiler/project/replay/tally.js";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const RECORDED = fileURLToPath(new URL("../../replay/fixtures/projects", import.meta.url));

let ids = 0;
const line = (name, input, more) =>
  JSON.stringify({
    type: "assistant",
    message: { content: [{ type: "tool_use", id: `toolu_${ids++}`, name, input }] },
    ...more,
  });
const bash = (...commands) => commands.map((command) => line("Bash", { command })).join("\n");

function replay(policy, transcript, ...flags) {
  const project = createProject({ [POLICY]: policy, "~/.claude/projects/p/session.jsonl": transcript });
  return project.run(["replay", ...flags]);
}
const report = (...args) => JSON.parse(replay(...args, "--json").stdout);

describe("replay", () => {
  test("reads Claude Code's own transcripts, subagents included, and counts a resumed call once", () => {
    const result = report('deny bash "git log *" allow bash "make *"', "", RECORDED);
    expect(result).toMatchObject({ skippedLines: 0, denials: [{ cause: "deny rule Bash(git log *)", count: 1 }] });
    expect(result.repeatedCalls).toBeGreaterThan(0);
    expect(result.changes.map(({ from, to }) => `${from} ${to}`)).toEqual(["ask allow", "allow deny"]);
  });

  test("skips and counts the lines that it cannot read", () => {
    const first = bash("ls");
    const transcript = [
      `\ufeff${first}`,
      first,
      "",
      '{"type":"user"}',
      "{",
      "[]",
      line("Bash", null),
      bash("make").slice(0, -9),
    ];
    expect(report("", transcript.join("\r\n"))).toMatchObject({
      calls: 1,
      files: 1,
      repeatedCalls: 1,
      skippedLines: 4,
    });
  });

  test("judges another project's paths from that project, unless --here leaves it out", () => {
    const transcript = line("Write", { file_path: "/srv/other/src/a.ts" }, { cwd: "/srv/other" });
    expect(report('allow edit "./src/**"', transcript).totals.allow).toBe(1);
    expect(report('allow edit "./src/**"', transcript, "--here").calls).toBe(0);
  });

  test("follows CLAUDE_CONFIG_DIR", () => {
    const project = createProject({ [POLICY]: "", "config/projects/p/a.jsonl": bash("ls") });
    expect(project.run(["replay"], { env: { CLAUDE_CONFIG_DIR: project.path("config") } }).stdout).toMatch(
      /^1 call in 1 file/,
    );
    expect(project.run(["replay"]).status).toBe(2);
  });

  test("shows no secret and no control character", () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const { stdout, stderr } = replay("", bash(`API_TOKEN=${token} make a`, `just \u001b[2J`), "--suggest");
    expect(stdout + stderr).toContain("make a");
    expect(stdout + stderr).not.toContain(token.slice(0, 12));
    expect(stdout + stderr).not.toContain("\u001b");
  });
});

describe("--suggest", () => {
  test("prints policy text, with the prompts that each rule saves", () => {
    const transcript = [
      bash("cargo check -p a", "cargo check -p b", "cargo check && just lint"),
      line("Edit", { file_path: "src/a/b.ts" }),
    ].join("\n");
    const { stdout } = replay("", transcript, "--suggest");
    expect(stdout.split("\n").slice(1, -1)).toEqual([
      'allow bash "cargo check *" # 2 prompts',
      'allow edit "./src/**" # 1 prompt',
      'allow bash "just lint" # 1 prompt',
    ]);
    expect(report(stdout, transcript).totals).toEqual({ allow: 4, ask: 0, deny: 0 });
  });

  test("says when a rule saves a prompt only together with another", () => {
    const { stdout } = replay("", bash("cargo check && just lint"), "--suggest");
    expect(stdout).toMatch(/# with a rule below\n.* # 1 prompt\n$/);
  });

  test("offers nothing that runs anything, destroys, or goes against the policy", () => {
    const policy = 'ask bash "just build" test "t" { expect ask bash "just check" }';
    const unsafe = ["python -c x", "bash -c x", "npx -y x", "rm a", "git push", "unheard-of", "prisma migrate reset"];
    const transcript = bash(...unsafe, "just build", "just check", "prisma migrate status");
    expect(report(policy, transcript, "--suggest").suggestions).toEqual([
      { statement: 'allow bash "prisma migrate status"', saves: 1 },
    ]);
  });

  test("--apply adds them all to the policy, by activity under the hook, and builds", () => {
    const scripts = Array.from("abcdefghijk", (letter) => `./scripts/${letter}.sh`);
    const transcript = bash("gh pr view 1", "gh run list", ...scripts);
    const project = createProject({ ".claude/policy.perm": "enforce hook\nmode default", "past.jsonl": transcript });
    expect(project.run(["replay", "past.jsonl", "--apply"]).status).toBe(0);
    const added = project.read(".claude/policy.perm").match(/^allow .*/gm);
    expect([added.length, added[0]]).toEqual([12, 'allow bash "gh *" that queries']);
    expect(project.run(["build", "--check"]).status).toBe(0);
  });
});

describe("memory stays bounded", () => {
  test("a line is put together across chunks, and one that is too long is skipped", async () => {
    const accent = Buffer.from("é");
    const lines = [];
    const chunks = [
      accent.subarray(0, 1),
      accent.subarray(1),
      Buffer.from("\n"),
      Buffer.alloc(LONGEST_LINE + 1),
      Buffer.from("\nb"),
    ];
    await forEachLine(chunks, (it) => lines.push(it));
    expect(lines).toEqual(["é", undefined, "b"]);
  });

  test("a tally keeps the common keys among many rare ones", () => {
    const tally = new Tally(10);
    for (let n = 0; n < 1000; n++) tally.add(n % 2 ? "common" : `rare ${n}`, () => "");
    expect(tally.commonest(1)).toMatchObject([{ key: "common", count: 500 }]);
    expect(tally.commonest(Infinity).length).toBeLessThanOrEqual(20);
  });

  test("a full id table starts afresh", () => {
    const seen = new SeenIds(16);
    expect([seen.add("a"), seen.add("a")]).toEqual([true, false]);
    expect(Array.from({ length: 100 }, (_, n) => seen.add(String(n)))).not.toContain(false);
  });
});
