import { expect, test } from "vitest";
import { planAdopt } from "../../../compiler/project/adoption/adopt.js";
import { activityRuleFor, safePatternFor } from "../../../compiler/project/advice/commands.js";
import { isSafeToOffer, saferRuleFor } from "../../../compiler/project/advice/safe.js";
import { createEngine } from "../../../runtime/node.js";
import { createProject } from "../../support/project.js";

test.each([
  "Bash(cargo test:*)",
  "Bash(cargo test --workspace *)",
  "Bash(go test ./...)",
  "Bash(pytest tests/unit -q)",
  "Bash(make lint)",
  "Bash(git -C web status)",
  "Bash(npm test:*)",
  "Bash(git commit:*)",
  "Bash(gh pr list:*)",
  "Edit(/src/**)",
  "Edit(src/auth/tokens.ts)",
  "Read(docs/**)",
  "Read(~/notes/plan.md)",
  "WebFetch(domain:docs.rs)",
  "WebSearch",
])("%s is safe to offer", (native) => {
  expect(isSafeToOffer(native)).toBe(true);
});

test.each([
  "git reset:*",
  "vercel --prod",
  "gtimeout:*",
  "git *",
  "prisma migrate *",
  "unheard-of",
  "npm install *",
  "make lint *",
  "npm run *",
  "npm run test*",
  "npm run deploy",
  "git -C web reset --hard",
  "git -C ../x status",
  "git -C web checkout *",
  "DB_PW=hunter2 pytest:*",
  "pytest --db hunter2",
  "pytest -phunter2",
  "pytest; rm a",
  "go run:*",
  "go test:*",
  "docker build:*",
  "pytest:*",
  "uv run pytest:*",
  "mypy:*",
  "cargo run:*",
  "date:*",
  "dmesg:*",
  "mount:*",
  "hostname:*",
])("the command pattern %s is not", (pattern) => {
  expect(isSafeToOffer(`Bash(${pattern})`)).toBe(false);
});

test.each([
  "Bash",
  "Edit",
  "WebFetch",
  "mcp__db",
  "mcp__db__query",
  "Skill(ship)",
  "Edit(/**)",
  "Edit(/.github/**)",
  "Edit(/src/../../**)",
  "Edit(//etc/hosts)",
  "Edit(~/notes/a.md)",
  "Read(~/.ssh/id_rsa)",
  "Read(~/**)",
  "Read(id_rsa)",
  "Read(i*)",
  "Read(secrets/**)",
  "Read(deploy/tls.pem)",
  "Read(~/notes/passwords.md)",
  "Edit(config/prod.env)",
  "Edit(node_modules/**)",
  "Edit(/api/vendor/**)",
  "WebFetch(domain:*.com)",
  "WebFetch(domain:10.0.0.1)",
  "WebFetch(domain:db.internal)",
])("%s is not", (native) => {
  expect(isSafeToOffer(native)).toBe(false);
});

test.each([
  ["cargo test -p parser", "cargo test *"],
  ["prisma migrate status", "prisma migrate status"],
  ["git -C web status", "git -C web status *"],
  ["go run ./cmd/a", "go run ./cmd/a"],
  ["go test ./...", "go test ./..."],
  ["make lint deploy", undefined],
  ["cargo testify", undefined],
  ["git -C web clean -fd", undefined],
])("the safe pattern for %s is %s", (command, pattern) => {
  expect(safePatternFor(command)).toBe(pattern);
});

test.each([
  ["gh pr view 12", { pattern: "gh *", that: ["queries"] }],
  ["timeout 60 cargo test", { pattern: "cargo *", that: ["builds"] }],
  ["git -C web commit -m x", { pattern: "git *", that: ["edits"] }],
  ["gh pr merge 12", undefined],
  ["git reset --hard", undefined],
  ["python -c x", undefined],
  ["curl https://a.test", undefined],
  ["unheard-of", undefined],
])("under the hook, the safe rule for %s is %j", (command, rule) => {
  expect(activityRuleFor(command)).toEqual(rule);
});

test.each([
  ["Bash(go test:*)", { pattern: "go test *", that: ["builds"] }],
  ["Bash(docker build *)", { pattern: "docker build *", that: ["builds"] }],
  ["Bash(git push:*)", undefined],
  ["Bash(DB_PW=hunter2 go test:*)", undefined],
  ["Read(id_rsa)", undefined],
])("under the hook, %s may become %j", (native, rule) => {
  expect(saferRuleFor(native)).toEqual(rule);
});

test.each([
  ["", []],
  ["enforce hook observe", []],
  ["enforce hook use std/dev", []],
  ["enforce hook", ["Bash(go run:*)", "Bash(go test:*)", "Bash(docker build:*)"]],
])("adopt into the policy %j moves %j, and allows only their plain use", (policy, moved) => {
  const allow = ["Bash(go run:*)", "Bash(go test:*)", "Bash(docker build:*)", "Read(id_rsa)", "Edit(node_modules/**)"];
  const { root } = createProject({
    ".claude/policy.perm": policy,
    ".claude/settings.local.json": { permissions: { allow } },
  });
  const adoption = planAdopt(root, true);
  expect(adoption.moved).toEqual(moved);
  if (moved.length === 0) return;
  const engine = createEngine(adoption.proposal.compiled.table, { cwd: root });
  const isAllowed = (command) => engine.decide({ tool: "Bash", input: { command } }).decision === "allow";
  const plain = ["go run ./cmd/a", "go test -run A ./...", "docker build -t a ."];
  const harmful = ["go run example.com/tool@latest", 'go test -exec "rm -rf x" ./...', "docker build --push -t a ."];
  expect([...plain, ...harmful].filter(isAllowed)).toEqual(plain);
});
