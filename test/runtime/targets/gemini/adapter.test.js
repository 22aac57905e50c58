import { describe, expect, test } from "vitest";
import { respond } from "../../../../compiler/hook/respond.js";
import { memoryHost } from "../../../../runtime/host.js";
import { createEngine } from "../../../../runtime/node.js";
import { gemini } from "../../../../runtime/targets/gemini/adapter.js";
import { engineOf, ROOT, tableOf } from "../../../support/policy.js";
import { createProject } from "../../../support/project.js";

const POLICY = `target [claude, gemini]
allow bash "npm test *"
ask bash "git push *"
deny bash "git push *" with "--force" because "No forcing."
allow edit "./src/**"
deny read [".env", "./secrets/**"]
allow fetch "ok.test"
deny fetch "bad.test"
deny mcp "my_db" "drop"
deny agent "generalist"
`;

const shell = (command, more) => ({ tool: "run_shell_command", input: { command, ...more } });
const file = (tool, path) => ({ tool, input: { file_path: path } });
const fetch = (prompt) => ({ tool: "web_fetch", input: { prompt } });

test.each([
  [shell("npm test"), "allow"],
  [shell("git -C api push"), "ask"],
  [shell("cat a.txt", { dir_path: "secrets" }), "deny"],
  [shell("npm test", { dir_path: "/opt" }), "ask"],
  [{ tool: "run_shell_command", input: {} }, "deny"],
  ...["secrets/a", "secret%73/a", "@secrets/a", "@/secrets/a", "sec\0rets/a", "~/../secrets/a"].map((path) => [
    file("read_file", path),
    "deny",
  ]),
  [file("write_file", "src/a.ts"), "allow"],
  [file("write_file", " src/a.ts"), "ask"],
  [file("write_file", "src/%2e%2e/a.ts"), "ask"],
  [file("replace", "src/.gemini/settings.json"), "ask"],
  [{ tool: "read_many_files", input: { include: ["src/*.ts", ".env"] } }, "deny"],
  [fetch("Read https://ok.test/a"), "allow"],
  [fetch("Read https://other.test/?https://ok.test/"), "ask"],
  [fetch("Compare https://ok.test/ and\nHTTPS://BAD.test/"), "deny"],
  [fetch("Read bad.test"), "deny"],
  [{ tool: "invoke_agent", input: { agent_name: "generalist" } }, "deny"],
  [{ tool: "update_topic", input: {} }, "allow"],
])("Gemini's %j: %s", (call, decision) => {
  expect(engineOf(POLICY).decide(call, { target: "gemini" }).decision).toBe(decision);
});

test("a search reads the files that it reaches, which are not the ignored ones", () => {
  const search = (files, input) => {
    const { root } = createProject({ ".env": "", "src/a.ts": "", ".git/HEAD": "", ...files });
    return createEngine(tableOf(POLICY), { cwd: root }).decide({ tool: "grep_search", input }, { target: "gemini" })
      .decision;
  };
  const ignoring = { ".gitignore": ".env\r\nsrc\r\n" };
  expect([search({}, {}), search({}, { include_pattern: "*.ts" })]).toEqual(["deny", "allow"]);
  expect([search(ignoring, {}), search(ignoring, { no_ignore: true })]).toEqual(["allow", "deny"]);
  expect(search({ ...ignoring, "src/.env": "" }, { dir_path: "src" })).toBe("deny");
});

describe("the hook", () => {
  const OWN = "/home/user/.gemini/policies/own.toml";
  const rule = (decision, fields, tool = "run_shell_command") =>
    `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = 5\n${fields}\n`;

  function say({ tool, input, ...more }, files = {}, canLink = true) {
    const links = {};
    const link = (target, path) => canLink && Boolean((links[path] = target));
    const hook = { table: tableOf(POLICY), directory: `${ROOT}/.claude`, host: memoryHost(files, ROOT), link };
    const payload = { session_id: "s-1", cwd: ROOT, tool_name: tool, tool_input: input, ...more };
    const { hookSpecificOutput, ...output } = JSON.parse(respond(hook, gemini, payload, false) || "{}");
    return { ...output, input: hookSpecificOutput?.tool_input, links };
  }

  test("denies and asks, and names an MCP tool by its server", () => {
    expect(say(shell("git push --force"))).toMatchObject({ decision: "deny", reason: /^No forcing\./ });
    expect(say(shell("git push"))).toMatchObject({ decision: "ask", input: undefined });
    const mcp_context = { server_name: "my.db", tool_name: "drop" };
    expect(say({ tool: "mcp_my.db_drop", input: {}, mcp_context }).decision).toBe("deny");
  });

  test("approves by a link to the call's own folder, and changes nothing else", () => {
    const run = say(shell("npm test", { dir_path: "api", is_background: true }));
    expect(run.input).toEqual({
      command: "npm test",
      is_background: true,
      dir_path: expect.stringContaining("/run/s-1-"),
    });
    expect(run.links).toEqual({ [run.input.dir_path]: `${ROOT}/api` });
    const edit = say(file("write_file", `${ROOT}/src/a.ts`));
    expect(edit.links).toEqual({ [edit.input.file_path.replace(/\/a\.ts$/, "")]: `${ROOT}/src/` });
  });

  test.each([
    ["what no rule covers", shell("make")],
    ["a request to widen the sandbox", shell("npm test", { additional_permissions: { network: true } })],
    ["a path with two readings", file("write_file", "src/%61.ts")],
    ["a call that it cannot make a link for", shell("npm test"), {}, false],
    [
      "a path that the user denies",
      file("write_file", "src/a.ts"),
      { [OWN]: rule("deny", "argsPattern = '\"src/'", "*") },
    ],
  ])("leaves to Gemini %s", (_, ...given) => {
    const { decision, input } = say(...given);
    expect([decision, input]).toEqual([undefined, undefined]);
  });

  test.each([
    shell("cat $FILE"),
    shell("git diff --output=../a"),
    shell("make", { dir_path: "/home/user/.gemini/permc-approved/run/s-1-a" }),
    file("read_file", "/etc/hosts"),
    { tool: "google_web_search", input: { query: "a" } },
  ])("asks about %j, which Gemini might run with no rule", (call) => {
    expect(say(call).decision).toBe("ask");
  });

  test("has `replace` name its file exactly", () => {
    expect(say(file("replace", "src/a.ts")).decision).toBe("deny");
    expect(say(file("replace", "src/a.ts"), { [`${ROOT}/src/a.ts`]: "" }).input.file_path).toContain("/edit/");
  });

  test.each([
    [{ [OWN]: rule("deny", 'commandPrefix = ["x", "git push"]') }, "deny"],
    [{ [OWN]: rule("deny", "commandRegex = '(?i)GIT push origin\"'") }, "deny"],
    [{ [OWN]: rule("deny", "commandRegex = '[[:alpha:]]'") }, "deny"],
    [{ "/etc/gemini-cli/policies/a.toml": rule("deny", "") }, "deny"],
    [
      {
        [`${ROOT}/.gemini/settings.json`]: '// mine\n{"policyPaths": ["a", "b"]}',
        [`${ROOT}/b/c.toml`]: rule("deny", ""),
      },
      "deny",
    ],
    [{ [OWN]: rule("deny", 'commandPrefix = "git pu"') }, "ask"],
    [{ [OWN]: rule("deny", 'modes = ["plan"]') + rule("deny", "", "web_fetch") + rule("allow", "") }, "ask"],
    [{ [OWN]: "not TOML" }, "ask"],
  ])("never turns a deny of the user's into a prompt: %j", (files, decision) => {
    expect(say(shell("ls && bash -c 'git push origin'"), files).decision).toBe(decision);
  });
});
