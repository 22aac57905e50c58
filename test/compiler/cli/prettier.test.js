import { readdirSync } from "node:fs";
import { format, getFileInfo } from "prettier";
import { expect, test } from "vitest";
import { TARGET_NAMES } from "../../../runtime/targets/names.js";
import { createProject } from "../../support/project.js";

const UNUSUAL = {
  semi: false,
  singleQuote: true,
  useTabs: true,
  printWidth: 30,
  endOfLine: "crlf",
  insertPragma: true,
};

test.for([{}, UNUSUAL])(
  "`build --check` passes after prettier has written every built file, with %j",
  async (options) => {
    const project = createProject({
      ".claude/policy.perm": `enforce hook target [${TARGET_NAMES.join(", ")}] deny read ".env" allow bash ["make *", "tsc"]`,
    });
    expect(project.run(["build"]).status).toBe(0);
    const formatted = [];
    for (const file of readdirSync(project.root, { recursive: true, encoding: "utf8" })) {
      if (!(await getFileInfo(file)).inferredParser) continue;
      project.write(file, await format(project.read(file), { ...options, filepath: file }));
      formatted.push(file);
    }
    expect(formatted).toEqual(expect.arrayContaining([".claude/policy.hook.cjs", ".claude/settings.json"]));
    expect(project.run(["build", "--check"])).toMatchObject({ status: 0 });
  },
);
