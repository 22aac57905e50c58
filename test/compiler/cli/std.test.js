import { expect, test } from "vitest";
import { readStd, stdNames } from "../../../compiler/policy/std.js";
import { nodeHost } from "../../../runtime/node.js";
import { createProject } from "../../support/project.js";

test("lists every file with its summary", () => {
  const { stdout } = createProject().run(["std"]);
  for (const { name, summary } of stdNames(nodeHost).map((name) => readStd(name, nodeHost)))
    expect(stdout.replaceAll(/ +/g, " ")).toContain(`${name} ${summary}`);
});

test.each(["git", "std/git"])("prints %s", (name) => {
  expect(createProject().run(["std", name]).stdout).toBe(readStd("std/git", nodeHost).source);
});

test("suggests a name", () => {
  expect(createProject().run(["std", "secrts"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`std/secrets`"),
  });
});
