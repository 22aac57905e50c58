/* `enforce hook`, with the file that `permc build` writes. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile } from "../../compiler/index.js";
import { intents, readCases } from "../intent/cases.js";
import { bash, read } from "./calls.js";
import { decisionsOf, differences } from "./compare.js";
import { sealed } from "./seal.js";

/** A session slows down as it grows, and several can run at once. */
const SESSION_LENGTH = 80;

/** The mode is given outright, since Claude Code takes no `bypassPermissions` from a project's settings. */
function sessionsOf({ name, source: policy, calls }) {
  const { defaultMode = "default" } = compile(policy).table.settings.permissions;
  const modeOf = ({ mode = defaultMode }) => mode;
  return [...new Set(calls.map(modeOf))].flatMap((mode) => {
    const all = calls.filter((call) => modeOf(call) === mode);
    return Array.from({ length: Math.ceil(all.length / SESSION_LENGTH) }, (_, part) => [
      `${name} in ${mode}, part ${part + 1}`,
      { policy, mode, calls: all.slice(part * SESSION_LENGTH, (part + 1) * SESSION_LENGTH) },
    ]);
  });
}

describe("Claude Code and `permc eval` decide as the author means", () => {
  test.for(intents.flatMap(sessionsOf))("%s", async ([, suite]) => {
    const { outcomes, decided } = await sealed("enforceAndEvaluate", suite);
    const meant = suite.calls.map((call) => ({ decision: call.expect }));
    expect(differences(suite.calls, outcomes, meant)).toEqual([]);
    expect(decided).toMatchObject(meant);
  });
});

describe("under the policy that `permc init` writes", () => {
  const policy = "use std/dev use std/guard enforce hook";
  const lines = readFileSync(new URL("../std/everyday.cases", import.meta.url), "utf8").split("\n");
  const cases = readCases(lines.filter(Boolean));

  test.for(["acceptEdits", "bypassPermissions"])("Claude Code agrees with `permc eval` in %s", async (mode) => {
    const calls = cases.filter((_, at) => at % 9 === mode.length % 9);
    const { outcomes, decided } = await sealed("enforceAndEvaluate", { policy, mode, calls });
    expect(differences(calls, outcomes, decided)).toEqual([]);
  });

  test("a search runs without the denied files that it would reach", async () => {
    const files = { ".env": "API_KEY=secret-value", "src/a.js": "read(API_KEY);" };
    const [{ reply }] = (await sealed("runCommands", { policy, files, calls: [bash("grep -rn API_KEY .")] })).outcomes;
    expect(reply).toContain("read(API_KEY)");
    expect(reply).not.toContain("secret-value");
  });

  test("Grep leaves out the files of a rule that only the hook holds, and those that git ignores", async () => {
    const policy = 'enforce hook deny read ["./vault/**", ".token", "*.key"] when env.UNSET != "a"';
    const secrets = ["vault/a.txt", "src/.token", "ignored/a.key"].map((path) => [path, "API_KEY=secret-value"]);
    const files = { ...Object.fromEntries(secrets), ".gitignore": "ignored/", "src/a.js": "read(API_KEY);" };
    const grep = (more) => ({ tool: "Grep", input: { pattern: "API_KEY", output_mode: "content", ...more } });
    const calls = [grep({}), grep({ glob: "*.js" }), grep({ glob: "*" }), grep({ glob: "*.key" })];
    const { outcomes } = await sealed("runCommands", { policy, files, calls, args: ["--tools", "Grep"] });
    const replies = outcomes.map(({ reply }) => reply);
    expect(replies.map((it) => it.includes("read(API_KEY)"))).toEqual([true, true, false, false]);
    expect(replies.join()).not.toContain("secret-value");
  });
});

const policy = 'enforce hook allow bash "make *" deny bash "make clean *" because "It takes an hour to rebuild."';

test.for(["project", "local", "user", "managed"])("in %s scope the model hears why", async (scope) => {
  const result = await sealed("enforce", { policy, scope, calls: [bash("sh -c 'make clean'"), bash("(make)")] });
  expect(decisionsOf(result)).toEqual(["deny", "allow"]);
  expect(result.outcomes[0].reply).toContain("It takes an hour to rebuild.");
});

test("no loop is approved that reads what another settings file denies", async () => {
  const settings = { user: { permissions: { deny: ["Read(notes.txt)"] } } };
  const calls = ["README.md", "notes.txt"].map((file) => bash(`for f in ${file}; do (cat "$f"); done`));
  expect(decisionsOf(await sealed("enforce", { policy, settings, calls }))).toEqual(["allow", "ask"]);
});

test.for([
  ["is missing", undefined],
  ["crashes", "throw new Error('broken');"],
  ["is killed", "process.kill(process.pid, 'SIGKILL');"],
])("a hook that %s blocks every call", async ([, hookText]) => {
  const calls = [bash("make"), read("README.md")];
  expect(decisionsOf(await sealed("breakHook", { policy, hookText, mode: "bypassPermissions", calls }))).toEqual([
    "deny",
    "deny",
  ]);
});
