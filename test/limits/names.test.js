import { describe, expect, test } from "vitest";
import { importSettings, toSettings } from "../../compiler/index.js";
import { createEngine, parseTable } from "../../runtime/index.js";
import { bash } from "../support/hook.js";
import { codesOf, HOME, ROOT, tableOf } from "../support/policy.js";
import { createProject } from "../support/project.js";

/** Through the table's stored form, where a key is most easily lost. */
function decide(source, call, options) {
  const table = parseTable(JSON.stringify(tableOf(source)));
  return createEngine(table, { cwd: ROOT, home: HOME, host: { realpath: (path) => path } }).decide(call, options)
    .decision;
}

const SUBJECTS = {
  tool: (name) => [`tool "${name}"`, { tool: name, input: {} }],
  command: (name) => [`bash "${name}"`, bash(name)],
  argument: (name) => [`bash "git *" with "${name}"`, bash(`git ${name}`)],
  file: (name) => [`read "${name}"`, { tool: "Read", input: { file_path: `${ROOT}/${name}` } }],
  host: (name) => [`fetch "${name}"`, { tool: "WebFetch", input: { url: `https://${name}/` } }],
  agent: (name) => [`agent "${name}"`, { tool: "Agent", input: { subagent_type: name } }],
  skill: (name) => [`skill "${name}"`, { tool: "Skill", input: { skill: name } }],
  "MCP tool": (name) => [`mcp "server" "${name}"`, { tool: `mcp__server__${name}`, input: {} }],
  field: (name) => [`tool "Agent" when input.${name} = "*"`, { tool: "Agent", input: { [name]: "a" } }],
};

describe.for(["__proto__", "constructor", "toString", "hasOwnProperty"])("%s", (name) => {
  test.for(Object.keys(SUBJECTS))("is ordinary text as a %s", (subject) => {
    const outcomes = (word) =>
      ["", "enforce hook\n"].flatMap((start) => {
        const [[rule, call], [otherRule, otherCall]] = [word, "other"].map(SUBJECTS[subject]);
        return [
          decide(`${start}deny ${rule}`, call),
          decide(`${start}deny ${rule}`, otherCall),
          decide(`${start}deny ${otherRule}`, call),
        ];
      });
    // The same spelling with one more letter is a name that no object has.
    expect(outcomes(name)).toEqual(outcomes(name.replace(/o/, "oo")));
    expect(outcomes(name)[0]).toBe("deny");
  });

  test("is an ordinary key of the settings", () => {
    const text = `{"permissions":{"${name}":"a"}}`;
    expect(JSON.stringify(toSettings(tableOf(importSettings(text).source)))).toContain(`"${name}":"a"`);
    const project = createProject({
      ".claude/policy.perm": `set "${name}" = "a"`,
      ".claude/settings.json": `{"${name}":1}`,
    });
    expect(project.run(["build"]).status).toBe(0);
    expect(project.read(".claude/settings.json").replaceAll(/\s/g, "")).toBe(`{"${name}":1,${text.slice(1)}`);
  });

  test("is no name, mode or standard file until it is defined", () => {
    const sources = [`allow bash ${name}`, `mode ${name}`, `disable ${name}`, `use std/${name}`];
    expect(sources.map((source) => codesOf(source).length)).toEqual([1, 1, 1, 1]);
  });
});
