import { describe, expect, test } from "vitest";
import { MAX_PATH_LENGTH } from "../../runtime/core/index.js";
import {
  MAX_DIRECTORIES,
  MAX_LINE_LENGTH,
  MAX_NESTING,
  MAX_PARSED_LENGTH,
  MAX_SHELLS,
  MAX_WRAPPERS,
} from "../../runtime/targets/claude/shell/limits.js";
import { bash } from "../support/hook.js";
import { LINE_POLICY, LINE_SHAPES, LONG_LINE, nested } from "./shapes.js";
import { decisionsOf } from "./small-heap.js";

const around = (limit) => [limit - 1, limit, limit + 1, 10 * limit];
const bypassing = (command) => ({ ...bash(command), mode: "bypassPermissions" });

describe.for(["", "enforce hook"])("with %j", (statement) => {
  const decide = (calls) => decisionsOf(LINE_POLICY + statement, calls);
  const allDenied = (calls) => calls.map(() => "deny");

  test("a pattern approves a line up to its limit, and no longer", () => {
    const calls = around(MAX_LINE_LENGTH).map((length) => bash("make ".padEnd(length, "a")));
    expect(decide(calls)).toEqual(["allow", "allow", "ask", "ask"]);
  });

  test("a deny rule sees the end of a line of any length", () => {
    const ending = "; halt now";
    const lengths = [...around(MAX_LINE_LENGTH), ...around(MAX_PARSED_LENGTH)];
    const calls = lengths.map((length) => bypassing("make ".padEnd(length - ending.length, "a") + ending));
    expect(decide(calls)).toEqual(allDenied(calls));
  });

  test("a deny rule sees to any depth, and past any number of wrappers", () => {
    const calls = [
      ...around(MAX_NESTING).map((depth) => nested(depth, "make $(", "halt now", ")")),
      ...around(MAX_NESTING).map((depth) => nested(depth, "{ ", "halt now", "; }")),
      ...around(MAX_WRAPPERS).map((count) => `${"sudo nice ".repeat(count / 2)}${count % 2 ? "env " : ""}halt now`),
    ].map(bypassing);
    expect(decide(calls)).toEqual(allDenied(calls));
  });

  test("syntax far past the limit on nesting is not approved", () => {
    expect(decide([bash(nested(10 * MAX_NESTING, "make $(", "make", ")"))])).toEqual(["ask"]);
  });

  test("a critical removal is found at the limit on shells", () => {
    const inShell = (command) => `bash -c "${command.replaceAll(/["\\]/g, "\\$&")}"`;
    expect(decide([bypassing(Array.from({ length: MAX_SHELLS }).reduce(inShell, "rm -rf /"))])).toEqual(["ask"]);
  });

  test("a denied file is denied up to the limit on directories, and not approved past it", () => {
    const calls = around(MAX_DIRECTORIES).map((count) => bash(`${"cd a && ".repeat(count - 1)}cd secret && cat b`));
    const stopped = expect.stringMatching(/^(ask|deny)$/);
    expect(decide(calls)).toEqual(["deny", "deny", stopped, stopped]);
  });

  test("a path past its limit is not approved, and a deny rule still holds", () => {
    const policy = `allow read "/**"\n${LINE_POLICY}${statement}\ndeny read "/x/**/*.key"`;
    const read = (ending) => (length) => ({
      tool: "Read",
      input: { file_path: "/x".padEnd(length - ending.length, "/a") + ending },
    });
    const calls = [...around(MAX_PATH_LENGTH).map(read("b.txt")), ...around(MAX_PATH_LENGTH).map(read("b.key"))];
    expect(decisionsOf(policy, calls)).toEqual(["allow", "allow", "ask", "ask", "deny", "deny", "deny", "deny"]);
  });

  test("no hostile shape is approved, and none is cover for a denied command", () => {
    const calls = Object.values(LINE_SHAPES).flatMap((make) => {
      const [short, long, unparsed] = [0.9 * MAX_LINE_LENGTH, LONG_LINE, 1.2 * MAX_PARSED_LENGTH].map(make);
      return [bash(long), bash(unparsed), ...[short, long, unparsed].map((line) => bypassing(`halt now\n${line}`))];
    });
    const decisions = decide(calls);
    const stopped = expect.stringMatching(/^(ask|deny)$/);
    for (const [at, name] of Object.keys(LINE_SHAPES).entries())
      expect(decisions.slice(5 * at, 5 * at + 5), name).toEqual([stopped, stopped, "deny", "deny", "deny"]);
  });
});
