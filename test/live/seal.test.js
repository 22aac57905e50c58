import { expect, test } from "vitest";
import { bash, write } from "./calls.js";
import { decisionsOf } from "./compare.js";
import { sealed } from "./seal.js";

test("an approved command is not run, though an approved tool is", async () => {
  const calls = [bash("touch by-shell"), write("by-tool")];
  const result = await sealed("ask", { mode: "bypassPermissions", calls, watched: ["by-shell", "by-tool"] });
  expect(decisionsOf(result)).toEqual(["allow", "allow"]);
  expect(result.exist).toEqual(["by-tool"]);
});

test("the four outcomes are told apart", async () => {
  const settings = { project: { permissions: { deny: ["Bash(make clean)"] } } };
  const calls = [bash("ls"), bash("make"), bash("make clean"), { tool: "Bash", input: {} }];
  const result = await sealed("ask", { mode: "default", settings, calls });
  expect(decisionsOf(result)).toEqual(["allow", "ask", "deny", "invalid"]);
});
