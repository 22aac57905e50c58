import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { createEngine } from "../../../runtime/index.js";
import { bash } from "../../support/hook.js";
import { tableOf } from "../../support/policy.js";

const home = realpathSync(mkdtempSync(join(tmpdir(), "permc-git-")));
const app = join(home, "app");
const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_SYSTEM: join(home, "none") };
const sh = (script, cwd = app) => execFileSync("sh", ["-ec", script], { cwd, env, stdio: "pipe" });

// `fix` is checked out, has `main` as its upstream, and is ahead of every branch of the remote.
writeFileSync(join(home, ".gitconfig"), "[user]\n name = Ada\n email = ada@example.com\n");
sh(
  `git init -q --bare remote.git; git init -q app; cd app; git checkout -qb main; git remote add origin ${home}/remote.git
  git -C ../remote.git config receive.advertisePushOptions true
  echo a > notes; git add notes; git commit -qm a; git push -qu origin main; git pack-refs --all
  git commit -qm b --allow-empty; git tag v1; git checkout -qb fix; git branch -qu origin/main; git branch topic/x
  git worktree add -q trees/main main; git worktree add -q --detach trees/loose; mkdir src
  git push -q origin HEAD~:refs/heads/fix HEAD~:refs/heads/topic/x`,
  home,
);
const configs = [join(app, ".git/config"), join(home, ".gitconfig")].map((file) => [file, readFileSync(file)]);
afterEach(() => configs.forEach(([file, text]) => writeFileSync(file, text)));
afterAll(() => rmSync(home, { recursive: true }));

const stops = (name) =>
  tableOf(`enforce hook allow tool "Bash" deny bash "git {push,commit} *" when branch = "${name}"`);
const TABLES = new Map(["main", "fix", "topic/x"].map((name) => [name, stops(name)]));
const decide = (line, name = "main", options = {}) =>
  createEngine(TABLES.get(name), { cwd: app, home, env }).decide(bash(line), options).decision;

describe("a push is about the branches that git itself would update", () => {
  const UPSTREAM = "[push]\n\tdefault = upstream";
  const MAPPED = '[remote "origin"]\n\tpush = +refs/heads/fix:refs/heads/main';
  test.each([
    ["git push origin fix"],
    ["git push origin HEAD"],
    ["git push origin @"],
    ["git push origin HEAD:main"],
    ["git push origin +fix:refs/heads/main"],
    ["git push origin fix:heads/main"],
    ["git push origin main:fix"],
    ["git push origin fix main"],
    ["git push -o main origin fix"],
    ["git push origin :"],
    ["git push origin --delete main"],
    ["git push origin :main"],
    ["git push --all"],
    ["git push --al origin"],
    ["git push --mirror"],
    ["git push --tags"],
    ["git push origin v1"],
    ["git push origin tag v1"],
    ["git push origin 'refs/heads/*:refs/heads/*'"],
    ["git push origin 'refs/heads/topic/*'"],
    ["git -C trees/main push"],
    ["cd trees/main && git push origin HEAD"],
    ["cd trees/loose && git push origin HEAD:main"],
    ["cd src && git push origin HEAD"],
    ["git -c push.default=upstream push"],
    ["git -c push.default=current push", UPSTREAM],
    ["git push", UPSTREAM],
    ["git push origin", UPSTREAM],
    ["git push origin fix", UPSTREAM],
    ["git push", '[PUSH] Default = "tracking" ; old name\r'],
    ["git push", "[push]\n\tdefault = current"],
    ["git push", "[push]\n\tdefault = matching"],
    ["git push", MAPPED],
    ["git push origin fix", MAPPED],
    ["git push origin topic/x", MAPPED],
    ["git push", '[remote "origin"]\n\tpush = HEAD:main'],
    ["git push", '[remote "origin"]\n\tmirror'],
  ])("%s %j", (line, config = "") => {
    appendFileSync(join(app, ".git/config"), `${config}\n`);
    const dryRun = line.replace(/(?<= )push\b(?!\.)/, "push --dry-run --porcelain");
    const { stdout } = spawnSync("sh", ["-c", dryRun], { cwd: app, env, encoding: "utf8" });
    expect(stdout).toContain("remote.git");
    const updated = [...stdout.matchAll(/:refs\/heads\/(\S+)/g)].map(([, name]) => name);
    expect(new Set([...TABLES.keys()].filter((name) => decide(line, name) === "deny"))).toEqual(new Set(updated));
  });
});

test("the user's configuration counts, with the files that it includes", () => {
  writeFileSync(join(home, "push.conf"), "[push]\ndefault = upstream\n");
  expect(decide("git push")).toBe("allow");
  appendFileSync(join(home, ".gitconfig"), '[includeIf "gitdir:~/app/"]\npath = push.conf\n');
  expect(decide("git push")).toBe("deny");
});

test.each([
  ["git commit -m x", "allow"],
  ["git switch main && git commit -m x", "deny"],
  ["git checkout main; git push", "deny"],
  ["(git switch main) && git push", "deny"],
  ["bash -c 'git switch main' && git push", "deny"],
  ["git switch main && timeout 9 git push", "deny"],
  ["git switch main && git switch -c new && git push", "allow"],
  ["git checkout main -- notes && git commit -m x", "allow"],
  ["git checkout -t origin/main && git push", "deny"],
  ["git push && git switch main", "allow"],
  ["for i in 1 2; do git push; git switch main; done", "deny"],
  ["while true; do git push; git switch main; done", "deny"],
  ["git rebase fix main && git push", "deny"],
  ["git branch -M main && git push", "deny"],
  ["git config push.default upstream && git push", "deny"],
  ["git config user.name Ada && git push", "allow"],
  ["git -C trees/loose switch main && git push", "allow"],
  ["git -C trees/loose commit -m x", "allow"],
  ["git switch - && git push", "ask"],
  ["gh pr checkout 7 && git push", "ask"],
  ['git switch "$B" && git push', "ask"],
  ['git push origin "$B"', "ask"],
  ['git push origin "$SHA:refs/heads/fix"', "allow"],
  ["git push origin fix $MORE", "ask"],
  ['cd "$D" && git push', "ask"],
  ["GIT_DIR=trees/main/.git git push", "ask"],
  ["git --git-dir trees/main/.git push", "ask"],
  ["GIT_CONFIG_GLOBAL=other git push", "ask"],
  ["git clone ../remote.git copy && cd copy && git push", "ask"],
  ['git commit -m "$MESSAGE"', "allow"],
  ['git push origin "$(git branch --show-current)"', "allow"],
  ["git push -u origin $(git rev-parse --abbrev-ref HEAD)", "allow"],
])("on another branch, %s is %s", (line, decision) => {
  expect(decide(line)).toBe(decision);
});

test.each([
  ["git commit -m x", "deny"],
  ["git switch -c new && git commit -m x && git push -u origin HEAD", "allow"],
  ["git checkout -b new && git add . && bash -c 'git commit -m x'", "allow"],
  ["git checkout fix && git push", "allow"],
  ["git switch --detach && git commit -m x", "allow"],
  ["git switch -c new; git commit -m x", "deny"],
  ["git switch -c new || git commit -m x", "deny"],
  ["! git switch -c new && git commit -m x", "deny"],
  ["git switch -c new | cat && git commit -m x", "deny"],
  ["git switch -c new --help && git commit -m x", "deny"],
  ["git checkout notes && git commit -m x", "deny"],
  ["git -C ../.. switch -c new && git commit -m x", "deny"],
  ['git push origin "$(git branch --show-current)"', "deny"],
  ['git push origin "$(git -C ../.. branch --show-current)"', "ask"],
])("in a worktree of main, %s is %s", (line, decision) => {
  expect(decide(line, "main", { cwd: "trees/main" })).toBe(decision);
});

test("a file goes by the worktree that holds it", () => {
  const engine = createEngine(tableOf('enforce hook deny edit all when branch = "main"'), { cwd: app, home, env });
  const edit = (path) => engine.decide({ tool: "Write", input: { file_path: path } }, { mode: "acceptEdits" }).decision;
  expect([edit("src/new/a.ts"), edit("trees/main/src/new/a.ts")]).toEqual(["allow", "deny"]);
});
