import { expect, test } from "vitest";
import { createProject } from "../../support/project.js";

const POLICY = ".claude/policy.perm";
const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const RULES = `allow bash "gh auth login ${TOKEN}"\nallow bash "DB_PW=\\"hunter2\\" make *"\n`;
const FAILING = `${RULES}test "t" { expect deny bash "gh auth login ${TOKEN}" }\n`;
const VARIABLE = 'set env.STRIPE = "hunter2"\n';
const LONG = `ship ${"a".repeat(35)} ${TOKEN}`;

test.each([
  [RULES, ["build", "--json"]],
  [RULES, ["diff", "empty.perm", POLICY]],
  [RULES, ["diff", "empty.perm", POLICY, "--json"]],
  [RULES, ["diff", "empty.perm", POLICY, "--format", "markdown"]],
  [RULES, ["test", "--coverage", "--json"]],
  [RULES, ["explain", `gh auth login ${TOKEN}`]],
  [RULES, ["explain", `${LONG} && ls`, "--json"]],
  [RULES, ["eval"]],
  [VARIABLE, ["diff", "empty.perm", POLICY, "--json"]],
  [VARIABLE, ["diff", "empty.perm", POLICY, "--format", "markdown"]],
  [FAILING, ["build"]],
  [FAILING, ["test"]],
  [FAILING, ["test", "--json"]],
])("prints a rule but not its secret: %#", (policy, args) => {
  const input = JSON.stringify({ tool: "Bash", input: { command: `gh auth login ${TOKEN}` } });
  const { stdout, stderr } = createProject({ [POLICY]: policy, "empty.perm": "" }).run(args, { input });
  expect(stdout + stderr).toContain("[redacted]");
  expect(stdout + stderr).not.toMatch(/a1B2|hunter2/);
});

test("output that stands for the user's own file keeps its rules whole", () => {
  const project = createProject({ [POLICY]: RULES });
  const settings = project.run(["build", "--out", "-"]).stdout;
  expect(settings).toContain(TOKEN);
  expect(project.run(["import", "-", "--json"], { input: settings }).stdout).toContain(TOKEN);
});

test.each([
  [VARIABLE, ["build"]],
  [VARIABLE, ["build", "--force"]],
  [`${VARIABLE}set env.STRIPE = "hunter3"`, ["check"]],
])("prints a variable's name but not its value: %#", (policy, args) => {
  const project = createProject({ [POLICY]: policy, ".claude/settings.json": { env: { STRIPE: "hunter4" } } });
  const { stdout, stderr } = project.run(args);
  expect(stdout + stderr).toContain("env.STRIPE");
  expect(stdout + stderr).not.toContain("hunter");
});
