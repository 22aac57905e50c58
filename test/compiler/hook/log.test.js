import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { compilePolicy } from "../../../compiler/compile.js";
import { appendToLog } from "../../../compiler/log/log.js";
import { remoteName } from "../../../compiler/log/provenance.js";
import { createEngine, nodeHost, nodeWorkspace } from "../../../runtime/node.js";
import { createProject } from "../../support/project.js";

function log(file, tool, input, reason = "", found = {}) {
  const entry = { tool, input, cwd: "/app", root: "/app", mode: "default", decision: "ask", step: "callback", reason };
  appendToLog(file, { ...entry, ...found }, nodeWorkspace({ cwd: "/app" }));
}

test.each([
  ["Write", { file_path: ".env", content: "PRIVATE" }, { file_path: ".env" }],
  ["Edit", { file_path: "a", old_string: "PRIVATE", new_string: "PRIVATE" }, { file_path: "a" }],
  ["NotebookEdit", { notebook_path: "a", new_source: "PRIVATE" }, { notebook_path: "a" }],
  ["mcp__fs__put", { to: "a", files: [{ content: "PRIVATE" }] }, { to: "a", files: [{ content: "omitted" }] }],
  ["Bash", { command: "cat > a <<'E'\nPRIVATE\nb\nE\nls" }, { command: "cat > a <<'E'\nomitted\nE\nls" }],
  ["Bash", { command: "echo PRIVATE >> a && ls" }, { command: "echo omitted >> a && ls" }],
  ["Bash", { command: "printf PRIVATE | tee a" }, { command: "printf omitted | tee a" }],
  ["Bash", { command: "bash <<'E'\nrm a\nE" }, { command: "bash <<'E'\nrm a\nE" }],
  ["Bash", { command: "{ echo PRIVATE; } > a" }, { command: "{ echo omitted; } > a" }],
  ["Bash", { command: "sh -c 'cat <<< PRIVATE > a'" }, { command: "sh -c 'cat <<< omitted > a'" }],
  ["Bash", { command: "sudo echo PRIVATE > a" }, { command: "sudo echo omitted > a" }],
  ["Bash", { command: "KEY=PRIVATE; echo $KEY > a" }, { command: "KEY=omitted; echo $KEY > a" }],
  ["Bash", { command: "echo test; npm test -- api > a" }, { command: "echo test; npm test -- api > a" }],
])("keeps no file's contents from %s %j", (tool, input, kept) => {
  const project = createProject();
  log(project.path("log"), tool, input, input.command && `no rule allows \`${input.command}\``);
  expect(project.json("log").input).toEqual(kept);
  expect(project.read("log")).not.toContain("PRIVATE");
});

const guarded = compilePolicy('enforce hook deny edit ".env" deny bash "ship main *"', { host: nodeHost }).table;

test.each([
  ["{ echo STRIPE=hunter2x; } > .env", "{ echo STRIPE=omitted; } > .env"],
  ["echo A=hunter2x | sudo tee .env", "echo A=omitted | sudo tee .env"],
  ['sed -i "s/A=.*/A=hunter2x/" .env', 'sed -i "s/A=.*/A=omitted/" .env'],
  ['cat <<< "X=hunter2x" > .env', 'cat <<< "X=omitted" > .env'],
  ['bash -c "echo X=hunter2x > .env"', 'bash -c "echo X=omitted > .env"'],
  ["(echo X=hunter2x) >> .env", "(echo X=omitted) >> .env"],
  ["bash <<END\necho hunter2x > .env\nEND", "bash <<END\necho omitted > .env\nEND"],
  ["FILE=.env; echo hunter2x > $FILE", "FILE=.env; echo omitted > $FILE"],
  [`python3 -c "open('.env','w').write('hunter2x')"`, `python3 -c "open('.env','w').write('omitted')"`],
  ["unheard-of -phunter2x a/hunter2x.y > .env", "unheard-of omitted a/omitted > .env"],
  ["ship main hunter2x > out.log", "ship main omitted > out.log"],
])("a denied write, %j, is logged without its text and is denied again", (command, kept) => {
  const engine = createEngine(guarded, { cwd: "/app" });
  const decide = (line) => engine.decide({ tool: "Bash", input: { command: line } });
  const project = createProject();
  log(project.path("log"), "Bash", { command }, "", decide(command));
  expect(project.json("log").input.command).toBe(kept);
  expect(project.read("log")).not.toContain("hunter2x");
  expect(decide(kept).decision).toBe("deny");
});

test("git ignores the log and its older part, in a worktree too", () => {
  const project = createProject();
  const git = (cwd, ...args) => execFileSync("git", args, { cwd, env: project.env, encoding: "utf8" });
  git(project.root, "init", "-q");
  git(project.root, "-c", "user.name=a", "-c", "user.email=a@b.test", "commit", "-q", "--allow-empty", "-m", "a");
  git(project.root, "worktree", "add", "-q", project.path("~/tree"));
  for (const [folder, name] of [
    [".", "logs/a [1].jsonl"],
    ["~/tree", "b.jsonl"],
  ]) {
    project.write(`${folder}/${name}.1`, "");
    project.write(`${folder}/other`, "");
    log(project.path(`${folder}/${name}`), "Bash", { command: "ls" });
    expect(git(project.path(folder), "status", "--porcelain")).toBe("?? other\n");
  }
});

test("a full log is rotated, and replay reads both parts, with lines that still hold contents", () => {
  const old = {
    format: "permc-log",
    version: 1,
    tool: "Write",
    input: { file_path: "a", content: "b" },
    decision: "ask",
  };
  const project = createProject({ ".claude/policy.perm": 'deny edit "a"', log: `${JSON.stringify(old)}\n` });
  truncateSync(project.path("log"), 10 * 2 ** 20);
  log(project.path("log"), "Bash", { command: "ls" });
  expect(project.json("log").input).toEqual({ command: "ls" });
  expect(JSON.parse(project.run(["replay", "log", "--json"]).stdout).totals).toEqual({ allow: 1, ask: 0, deny: 1 });
});

test("a log that permc 0.1 wrote still opens", () => {
  const project = createProject({
    ".claude/policy.perm": 'allow bash "npm test *" deny bash "git push *" deny read ".env"',
    log: readFileSync(new URL("log-version-1.jsonl", import.meta.url)),
  });
  const { totals } = JSON.parse(project.run(["replay", "log", "--json"]).stdout);
  expect(totals).toEqual({ allow: 1, ask: 1, deny: 2 });
});

test.each([
  ["https://github.com/acme/api.git", "github.com/acme/api"],
  ["git@github.com:acme/api.git", "github.com/acme/api"],
  ["ssh://git@Git.acme.test:2222/team/api/", "git.acme.test/team/api"],
  ["https://TOKEN@github.com/acme/api", "github.com/acme/api"],
  ["https://dev:p@ss/word@github.com/acme/api", "github.com/acme/api"],
  ["https://git.acme.test/api.git?private_token=TOKEN", "git.acme.test/api"],
  ["https://git.acme.test/api.git?key=TO@K/EN", undefined],
  ["ext::sh -c TOKEN", undefined],
  ["/srv/git/api.git", undefined],
])("the remote %s is logged as %s", (url, name) => {
  expect(remoteName(url)).toBe(name);
});

test("a line names the target, repository, branch and policy, with no git to ask", () => {
  const project = createProject({
    ".git/HEAD": "ref: refs/heads/fix/login\n",
    ".git/config": '[remote "origin"]\n\turl = https://dev:hunter2@github.com/acme/api.git\n',
  });
  const call = { tool_name: "Bash", tool_input: { command: "ls" }, cwd: project.root };
  for (const rules of ['deny bash "a"', '# Moved.\n\ndeny bash "a"', 'deny bash "b"']) {
    project.write(".claude/policy.perm", `enforce hook log "~/log"\n${rules}`);
    project.run(["build"]);
    const options = { input: JSON.stringify(call), env: { HOME: project.home } };
    execFileSync(process.execPath, [project.path(".claude/policy.hook.cjs")], options);
  }
  const [first, moved, changed] = project
    .read("~/log")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(first).toMatchObject({ target: "claude", repository: "github.com/acme/api", branch: "fix/login" });
  expect([moved, changed].map((it) => it.policy_hash === first.policy_hash)).toEqual([true, false]);
  expect(project.read("~/log")).not.toContain("hunter2");
});
