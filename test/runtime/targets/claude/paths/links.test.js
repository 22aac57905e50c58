import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linkHost, nativeEngine, read, write } from "../../../../support/native.js";

const host = linkHost(
  {
    "/home/dev/app/dangling": "/srv/gone",
    "/home/dev/app/hop": "/home/dev/app/link-env",
    "/home/dev/app/link-env": "/home/dev/app/.env",
    "/home/dev/app/round": "/home/dev/other/back",
    "/home/dev/other/back": "/home/dev/app/README.md",
    "/home/dev/app/loop": "/home/dev/app/loop",
    "/home/dev/app/g": "/home/dev/app/.git",
    "/home/dev/app/.claude/agent-memory/out": "/srv",
    "/home/dev/.ssh": "/vault/ssh",
  },
  ["/srv/gone"],
);

test.for([
  ["a dangling link leads where it points", {}, read("dangling"), "ask"],
  ["and so does a path below one", { deny: ["Read(//srv/gone/**)"] }, read("dangling/a"), "deny"],
  ["a rule holds on the middle of a chain", { deny: ["Read(link-env)"] }, read("hop"), "deny"],
  ["a chain that leaves and comes back is outside", {}, read("round"), "ask"],
  ["a loop is followed no further", { deny: ["Read(loop)"] }, read("loop/a"), "deny"],
  ["a link is not written through", { allow: ["Write"] }, write("hop"), "deny"],
  ["a link to a protected folder is protected", { allow: ["Write"] }, write("g/config"), "ask"],
  ["a memory cannot be written through a link", { allow: ["Write"] }, write(".claude/agent-memory/out/a.md"), "ask"],
  ["a deny rule holds where its folder leads", { deny: ["Read(~/.ssh/id_*)"] }, read("/vault/ssh/id_a"), "deny"],
  ["but only on what it matches there", { deny: ["Read(~/.ssh/id_*)"] }, read("/vault/ssh/config"), "ask"],
  ["an allow rule does not", { allow: ["Read(~/.ssh/**)"] }, read("/vault/ssh/config"), "ask"],
])("%s", ([, permissions, call, decision]) => {
  expect(nativeEngine(permissions, { host }).decide(call).decision).toBe(decision);
});

test("a project that is reached through a link keeps its rules", () => {
  const options = { cwd: "/var/app", host: linkHost({ "/var": "/private/var" }) };
  const engine = nativeEngine({ allow: ["Edit(/src/**)", "Edit(docs/**)"], deny: ["Read(/.env)"] }, options);
  const calls = [write("src/a"), write("/private/var/app/docs/a"), read("/private/var/app/.env")];
  expect(calls.map((call) => engine.decide(call).decision)).toEqual(["allow", "allow", "deny"]);
});

test.skipIf(process.platform === "win32")("follows links on a real disk", () => {
  const top = mkdtempSync(join(tmpdir(), "permc-links-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  mkdirSync(join(top, "app"));
  symlinkSync("../gone", join(top, "app/dangling"));
  symlinkSync("..", join(top, "app/up"));
  const engine = nativeEngine({}, { cwd: join(top, "app"), host: undefined });
  const paths = ["new/deep/file", "dangling", "dangling/below", "up/secret", "up/app/file"];
  expect(paths.map((path) => engine.decide(read(path)).decision)).toEqual(["allow", "ask", "ask", "ask", "allow"]);
});
