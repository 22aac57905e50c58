import { expect, test } from "vitest";
import { entryReader } from "../../../../compiler/project/replay/records.js";

test("reads the calls that Codex completed, as they were before the hook changed them", () => {
  const completed = (item) => ({ type: "event_msg", payload: { type: "item_completed", item } });
  const read = entryReader();
  const entries = [
    { type: "session_meta", payload: { cwd: "/app" } },
    { type: "response_item", payload: { type: "custom_tool_call", input: "tools.exec_command({})" } },
    completed({
      type: "CommandExecution",
      command: ["/bin/bash", "-lc", "env PERMC_ASK=1 true && git push"],
      cwd: "file:///app/a%20b",
    }),
    completed({ type: "FileChange", changes: { "/app/a": { type: "add" } } }),
    completed({ type: "McpToolCall", server: "db", tool: "get", arguments: { id: 1 } }),
  ].map((record) => read(JSON.stringify(record)));
  expect(entries.flatMap(({ cwd, calls }) => calls.map(({ call, target }) => [target, cwd, call]))).toEqual([
    ["codex", "/app/a b", { tool: "Bash", input: { command: "git push" } }],
    ["codex", "/app", { tool: "apply_patch", input: { command: "*** Update File: /app/a" } }],
    ["codex", "/app", { tool: "mcp__db__get", input: { id: 1 } }],
  ]);
});
