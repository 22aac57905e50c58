import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const [POLICY, SETTINGS, LOCAL] = [".claude/policy.perm", ".claude/settings.json", ".claude/settings.local.json"];
const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const WORTHY = ["Bash(cargo test:*)", "Bash(cargo build:*)", "Bash(make lint)", "WebFetch(domain:docs.rs)"];
const LEFT = {
  [`Bash(GH_TOKEN=${TOKEN} gh pr list)`]: "secret",
  "Bash(python3:*)": "runs-anything",
  "Bash(DB_PW=hunter2 make test:*)": "secret",
  "Bash(git reset:*)": "risky",
  "Bash(vercel --prod)": "risky",
  "Bash(gtimeout:*)": "runs-anything",
  "Bash(rm -f:*)": "risky",
  "Bash(kubectl delete pods --all)": "one-off",
  "Bash(./deploy.sh backend)": "risky",
  "Bash(timeout 2 python:*)": "runs-anything",
  "Bash(kubectl logs api-7874c8f6b9-86b2w)": "one-off",
  "Bash(git push origin:*)": "overruled",
  "Bash(tsc:*)": "conflict",
  "Write(src/**)": "flawed",
  "Read(//home/dev/notes/**)": "personal",
  "Bash(done)": "fragment",
  'Bash(git commit -m "Fix it")': "one-off",
  "Bash(kill 4312)": "one-off",
  "Bash(npm run test:*)": "covered",
  "Bash(git status)": "covered",
};
const SOURCE = 'allow bash "npm run *"\ndeny bash "git push *"\ntest "t" { expect ask bash "tsc" }\n';

const projectWith = (allow, files) =>
  createProject({ [POLICY]: SOURCE, [LOCAL]: { model: "m", permissions: { allow, deny: ["Bash(tox)"] } }, ...files });

test("moves what is worth keeping, builds, and leaves the rest where it was", () => {
  const project = projectWith([...WORTHY, ...Object.keys(LEFT)]);
  const { stdout } = project.run(["adopt", "--json"]);
  const { moved, left } = JSON.parse(stdout);
  expect(moved).toEqual(WORTHY);
  expect(left.map(({ reason }) => reason)).toEqual(Object.values(LEFT));
  expect(stdout).not.toContain(TOKEN);
  expect(project.read(POLICY).slice(0, SOURCE.length)).toBe(SOURCE);
  expect(project.read(POLICY)).toContain('allow bash ["cargo {test,build} *", "make lint"]\nallow fetch "docs.rs"\n');
  expect(project.json(LOCAL)).toEqual({ model: "m", permissions: { allow: Object.keys(LEFT), deny: ["Bash(tox)"] } });
  expect(project.run(["build", "--check"]).status).toBe(0);
  expect(project.run(["adopt"]).stdout).toContain("There is no approval to move.");
});

test("a dry run says what it would leave, without the secret, and writes nothing", () => {
  const project = projectWith([...WORTHY, ...Object.keys(LEFT)]);
  const before = project.read(LOCAL);
  const { stdout } = project.run(["adopt", "--dry-run"]);
  expect(stdout).toMatch(/Left 20 approvals[^]*fragment: .*\n +Bash\(done\)[^]*Would move 4 approvals/);
  expect(stdout).not.toContain(TOKEN);
  expect([project.read(LOCAL), project.read(POLICY), project.has(SETTINGS)]).toEqual([before, SOURCE, false]);
});

test("--local moves them to the personal policy, whose rules a later run leaves alone", () => {
  const project = projectWith(["Bash(cargo test:*)", "Read(//home/dev/notes/**)", "Bash(done)"]);
  expect(project.run(["adopt", "--local"]).status).toBe(0);
  expect(project.read(".claude/policy.local.perm")).toContain('allow read "/home/dev/notes/**"');
  expect(project.json(LOCAL).permissions.allow).toEqual([
    "Bash(cargo test *)",
    "Read(//home/dev/notes/**)",
    "Bash(done)",
  ]);
  expect(JSON.parse(project.run(["adopt", "--json"]).stdout).moved).toEqual([]);
  expect(project.read(POLICY)).toBe(SOURCE);
});

test("a path rule that a negation narrows is not moved without it", () => {
  const project = projectWith(["Edit(*.md)", "Edit(!README.md)"]);
  expect(JSON.parse(project.run(["adopt", "--json"]).stdout).moved).toEqual([]);
});

test("keeps the policy's line endings", () => {
  const project = projectWith(WORTHY, { [POLICY]: "mode plan\r\n# no newline" });
  expect(project.run(["adopt"]).status).toBe(0);
  expect(project.read(POLICY)).not.toMatch(/(?<!\r)\n/);
  expect(project.json(SETTINGS).permissions.allow).toHaveLength(WORTHY.length);
});

test.each([
  [POLICY, "allow bash"],
  [SETTINGS, "{,}"],
  [LOCAL, '{ "permissions": { "allow": ["Bash(make)",] } }'],
])("writes nothing if %s is broken", (file, text) => {
  const project = projectWith(WORTHY, { [file]: text });
  const before = [project.read(POLICY), project.read(LOCAL)];
  expect(project.run(["adopt"])).toMatchObject({ status: 1, stderr: expect.stringContaining("Nothing was written") });
  expect([project.read(POLICY), project.read(LOCAL)]).toEqual(before);
});
