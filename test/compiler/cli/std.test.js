import { expect, test } from "vitest";
import { readStd, stdNames } from "../../../compiler/std.js";
import { createProject } from "../../support/project.js";

test("lists every file with its summary", () => {
  const { stdout } = createProject().run(["std"]);
  for (const { name, summary } of stdNames().map(readStd))
    expect(stdout.replaceAll(/ +/g, " ")).toContain(`${name} ${summary}`);
});

test.each(["git", "std/git"])("prints %s", (name) => {
  expect(createProject().run(["std", name]).stdout).toBe(readStd("std/git").source);
});

test("suggests a name", () => {
  expect(createProject().run(["std", "secrts"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`std/secrets`"),
  });
});
