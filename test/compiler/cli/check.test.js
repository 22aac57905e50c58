import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { stdDirectory } from "../../../compiler/host.js";
import { nodeHost } from "../../../runtime/node.js";
import { createProject } from "../../support/project.js";

const [POLICY, SETTINGS, LOCAL, USER] = [
  ".claude/policy.perm",
  ".claude/settings.json",
  ".claude/settings.local.json",
  "~/.claude/settings.json",
];

function findings(project, args = [], options) {
  const { diagnostics } = JSON.parse(project.run(["check", "--json", ...args], options).stdout);
  return diagnostics.filter(({ severity }) => severity !== "info").map(({ code, file }) => `${code} ${file}`);
}

test("broken guards come first, many warnings fold, and information is a count", async () => {
  const allow = [
    "Bash(ls:*)",
    "Bash(pwd)",
    ...["npx", "uvx", "bunx", "python", "node"].map((name) => `Bash(${name} *)`),
  ];
  const project = createProject({ [SETTINGS]: { permissions: { allow, deny: ["Write(.env)"] } } });
  const { status, stdout, stderr } = project.run(["check"]);
  expect(status).toBe(1);
  await expect(stderr + stdout).toMatchFileSnapshot("check.snap.txt");
  expect(project.run(["check", "--verbose"]).stderr.match(/^(?:warning|info)\[/gm)).toHaveLength(7);
});

test.each([
  ['allow bash ["ls *", "ls *"]', ["--strict"], 0],
  ['allow bash "npx *"', [], 0],
  ['allow bash "npx *"', ["--strict"], 1],
  ['allow bash "npx *"', ["--strict", "--ignore", "glued-star,runs-anything"], 0],
  ['allow bash "npx *"', ["--ignore", "nothing"], 2],
  ["allow bash", [], 1],
  ['allow bash "curl *" never allow bash "curl *"', [], 1],
  ["", ["missing.json"], 2],
])("%s with %j exits %i", (policy, args, status) => {
  expect(createProject({ [POLICY]: policy }).run(["check", ...args]).status).toBe(status);
});

test("with nothing to check, it says so", () => {
  expect(createProject().run(["check"])).toMatchObject({ status: 2, stderr: expect.stringContaining("no policy") });
});

test("every standard file passes --strict", () => {
  const files = readdirSync(stdDirectory(nodeHost)).filter((name) => name.endsWith(".perm"));
  const project = createProject();
  for (const name of files) {
    const hook = ["dev.perm", "guard.perm"].includes(name) ? "enforce hook\n" : "";
    project.write(name, hook + readFileSync(`${stdDirectory(nodeHost)}/${name}`, "utf8"));
  }
  const { status, stderr } = project.run(["check", "--strict", ...files]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

describe("with no argument", () => {
  test("sources are checked against each other, from a subdirectory too", () => {
    const project = createProject({
      [LOCAL]: { permissions: { allow: ["Bash(make deploy)"] } },
      [USER]: { permissions: { deny: ["Bash(make *)"] } },
      "src/a": "",
    });
    expect(findings(project)).toEqual([`shadowed-allow ${LOCAL}`]);
    expect(findings(project, [], { cwd: "src" })).toEqual([`shadowed-allow ../${LOCAL}`]);
    expect(findings(project, [LOCAL])).toEqual([]);
  });

  test("a voided file shadows nothing", () => {
    const project = createProject({
      [LOCAL]: { permissions: { allow: ["Bash(make)"] } },
      [SETTINGS]: '{"permissions": {"deny": ["Bash",]}}',
    });
    expect(findings(project)).toEqual([`voided-file ${SETTINGS}`]);
  });

  test("a built rule is reported in the policy, and one added by hand in the settings", () => {
    const project = createProject({
      [POLICY]: 'allow bash "npx *"',
      [SETTINGS]: { permissions: { allow: ["Bash(uvx *)"] } },
    });
    expect(project.run(["build"]).status).toBe(0);
    expect(findings(project)).toEqual([`runs-anything ${POLICY}`, `runs-anything ${SETTINGS}`]);
  });

  test("a source that turns hooks off is reported once, also for a named policy", () => {
    const project = createProject({ [POLICY]: "enforce hook", [USER]: { disableAllHooks: true } });
    project.run(["build"]);
    expect(findings(project)).toEqual([`hooks-disabled ${POLICY}`]);
    expect(findings(project, [POLICY])).toEqual([`hooks-disabled ${POLICY}`]);
    project.write(LOCAL, { disableAllHooks: false });
    expect(findings(project)).toEqual([]);
  });
});

describe("--fix", () => {
  test("follows a chain of fixes, keeps every other byte, and says what it did", () => {
    const text = (rule) =>
      `\uFEFF{\r\n\t"é": 1,\r\n\t"permissions": { "deny": [ "${rule}" ], "allow": ["Write(a)"] }\r\n}`;
    const project = createProject({ [SETTINGS]: text("Write(/etc/**)") });
    const { status, stdout } = project.run(["check", "--fix"]);
    expect(project.read(SETTINGS)).toBe(text("Edit(//etc/**)"));
    expect(stdout).toContain(`fixed ${SETTINGS}:3: replace \`Write(/etc/**)\` with \`Edit(/etc/**)\``);
    expect(status).toBe(0);
  });

  test("repairs a policy and not the settings that it builds, where the build would lose track of the rule", () => {
    const project = createProject({ [POLICY]: "deny native 'Write(a)'" });
    expect(project.run(["build"])).toMatchObject({ status: 1, stderr: expect.stringContaining("wrong-path-tool") });
    expect(project.has(SETTINGS)).toBe(false);
    project.write(POLICY, "# No effect: as imported.\ndeny native 'Write(a)'");
    project.run(["build"]);
    project.run(["check", "--fix"]);
    expect(project.json(SETTINGS).permissions.deny).toEqual(["Write(a)"]);
    project.run(["build"]);
    expect(project.json(SETTINGS).permissions.deny).toEqual(["Edit(a)"]);
  });

  test("repairs a policy's guards, and neither its allow rules nor its exceptions", () => {
    const rest = '\nallow read "$HOME/a"\ndeny edit "~/**" except "$HOME/b"';
    const project = createProject({ [POLICY]: `deny read "$HOME/.ssh/**"${rest}` });
    expect(project.run(["check", "--fix"]).status).toBe(1);
    expect(project.read(POLICY)).toBe(`deny read "~/.ssh/**"${rest}`);
  });
});

describe.each(["text", "json", "github", "sarif"])("--format %s", (format) => {
  const output = (files) => {
    const { stdout, stderr } = createProject(files).run([
      "check",
      "--verbose",
      "--fix",
      "--format",
      format,
      ...Object.keys(files),
    ]);
    return stdout + stderr;
  };

  test("prints no secret", () => {
    const secret = "Zq8x7Lk2Vw9Rt5Yp3Nm6Bc4D";
    const curl = `curl -H "Authorization: Bearer ${secret}"`;
    const text = output({
      "one-line.json": JSON.stringify({
        env: { API_KEY: secret },
        permissions: {
          allow: [`Bash(${curl} | jq)`, `Bash(${curl}`, "Bash(ls*)", `Bash(TOKEN=${secret} make:*)`],
          deny: ["Bash(TOKEN=*)"],
        },
      }),
      "voided.json": `{"permissions": {"deny": [\n${JSON.stringify(`Bash(${curl})`)}\n,]}}`,
      "expanded.perm": `let key = "${secret}"\nallow bash ["ls*", "TOKEN={key} make"]\ndeny bash "git push *" with "--token=${secret}"`,
      "broken.perm": `allow bash '${curl}\nallow fetch "https://me:${secret}@example.com"`,
      "flawed.perm": `deny fetch "https://me:${secret}@example.com"`,
    });
    expect(text).toContain("secret-in-rule");
    expect(text).not.toContain(secret.slice(0, 6));
  });

  test("keeps a user's text from being more than text", () => {
    const rule = "Write(\u001b[2J\n::error::x\u202e)";
    const text = output({ "\u009b.json": { permissions: { allow: [rule], deny: [rule] } } });
    for (const unsafe of ["\u001b", "\u202e", "\u009b", "\n::error::x"]) expect(text).not.toContain(unsafe);
  });
});

test("annotations escape their properties and their message", () => {
  const project = createProject({ "a,b.json": '{"permissions": {"deny": ["Write(100%0A)"]}}' });
  expect(project.run(["check", "--format", "github", "a,b.json"]).stdout).toMatch(
    /^::error file=a%2Cb\.json,line=1,col=27,title=permc wrong-path-tool::`Write\(100%250A\)` .*%0Ahelp: .*\n$/,
  );
});

test("SARIF names each result's rule and place, and makes no link of a user's text", () => {
  const project = createProject({ "my settings.json": '{"permissions": {"deny": ["Write([a](b))"]}}' });
  const { version, runs } = JSON.parse(project.run(["check", "--format", "sarif", "my settings.json"]).stdout);
  const [{ tool, results }] = runs;
  expect(version).toBe("2.1.0");
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe("wrong-path-tool");
  expect(results[0]).toMatchObject({
    ruleId: "wrong-path-tool",
    level: "error",
    message: { text: expect.stringContaining("\\[a\\](b)") },
  });
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "my%20settings.json" },
    region: { startLine: 1, startColumn: 27, endLine: 1, endColumn: 42 },
  });
});

test("SARIF and annotations give paths from the repository's root, and SARIF describes every rule", () => {
  const project = createProject({ ".git/HEAD": "ref: refs/heads/main\n", "api/.claude/policy.perm": "use std/nope" });
  const check = (format) => project.run(["check", "--format", format], { cwd: "api" }).stdout;
  expect(check("github")).toMatch(/^::error file=api\/\.claude\/policy\.perm,/);
  const [{ tool, results }] = JSON.parse(check("sarif")).runs;
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("api/.claude/policy.perm");
  const described = { text: expect.stringMatching(/^.{10,1024}$/) };
  for (const rule of tool.driver.rules)
    expect(rule).toMatchObject({ shortDescription: described, fullDescription: described, help: described });
});
