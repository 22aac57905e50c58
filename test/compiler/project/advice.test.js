import { expect, test } from "vitest";
import { activityRuleFor, safePatternFor } from "../../../compiler/project/advice/commands.js";
import { isSafeToOffer } from "../../../compiler/project/advice/safe.js";

test.each([
  "Bash(cargo test:*)",
  "Bash(cargo test --workspace *)",
  "Bash(go test ./...)",
  "Bash(pytest tests/unit -q)",
  "Bash(make lint)",
  "Bash(git -C web status)",
  "Edit(/src/**)",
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
