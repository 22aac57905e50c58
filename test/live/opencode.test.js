import { describe, expect, test } from "vitest";
import { GUARDED, POLICIES } from "./agents/calls.js";
import { testAgent } from "./agents/harness.js";

const lines = (...texts) => texts.map((bash) => ({ bash }));

describe.each([1, 2])("opencode %i", async (version) => {
  const run = await testAgent(new URL(`agents/opencode${version}.js`, import.meta.url).href);
  const decisions = async (suite) => (await run({ policy: POLICIES.team, ...suite })).map((it) => it.actual).join(" ");

  test("without its plugin, denies what it can and asks about the rest", async () => {
    const later = { ".opencode/plugins/permc.js": "<<<<<<<" };
    expect(await decisions({ calls: GUARDED, later })).toBe("ask deny ask deny ask ask deny deny deny");
  });

  test("keeps the user's own rules, beside a user's policy", async () => {
    const bash = { "make deploy *": "deny", "make check *": "ask", "mine *": "allow", "docker *": "allow" };
    const files = {
      "~/.config/opencode/opencode.json": JSON.stringify({ permission: { bash, edit: "deny" } }),
      "opencode.jsonc": '{ // mine\n"permission": { "bash": { "pytest x": "deny" } } }',
    };
    const calls = [
      ...lines("make deploy", "make check", "mine", "docker ps", "pytest x", "make a", "make b", "make"),
      { edit: "src/a" },
    ];
    const userPolicy = 'deny bash "make a"\nask bash "make b"';
    expect(await decisions({ calls, files, userPolicy })).toBe("deny ask allow ask deny deny ask allow deny");
  });

  test("asks about lines with no command, and reads patches for their files", async () => {
    const calls = [
      ...lines("> infra/main.tf", "export A=1 > infra/a", "cd ~"),
      ...["src/a", "infra/b", "dist/c", ".claude/d.perm"].map((edit) => ({ edit })),
    ];
    expect(await decisions({ calls, options: { patches: true } })).toBe("ask ask ask allow ask deny ask");
  });

  test("its plan agent still changes no file", async () => {
    expect(await decisions({ calls: [{ edit: "src/a" }], options: { agent: "plan" } })).toBe("deny");
  });

  test.runIf(version === 2)("decides the fetches of a script", async () => {
    const policy = 'deny fetch "*.paste.example.com"\nallow fetch "docs.example.com"';
    const fetching = (host) => ({ script: `return await fetch("http://${host}/").then((it) => it.text())` });
    const calls = ["a.paste.example.com", "other.example.com", "docs.example.com"].map(fetching);
    expect(await decisions({ policy, calls })).toBe("deny ask allow");
  });
});
