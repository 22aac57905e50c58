import fc from "fast-check";
import { expect, test } from "vitest";
import { callOf } from "../../../../compiler/calls.js";
import { importSettings } from "../../../../compiler/index.js";
import { buildTable } from "../../../../compiler/targets/claude/rows/build.js";
import { formatPolicySync } from "../../../../grammar/format/format.js";
import { createEngine } from "../../../../runtime/index.js";
import { HOME, ROOT, tableOf } from "../../../support/policy.js";

const RUNS = { seed: 4, numRuns: 200 };
const pick = fc.constantFrom;
const joined = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength }).map((it) => it.join(separator));
const shaped = (...parts) =>
  fc.tuple(...parts.map((it) => (typeof it === "string" ? pick(it) : it))).map((it) => it.join(""));

const words = joined(
  pick("git", "add", "push", "-f", "*", "a:b", "{a,b}", "'x'", '"y"', "\\*", "\\(", "é", ""),
  " ",
  3,
);
const glob = joined(pick("src", ".env*", ".env.example", "*.md", "a.md", "*", "**", "..", "{a,b}"), "/", 2);
const pathRule = shaped(
  pick("Read(", "Read(", "Edit(", "Write("),
  pick("", "", "!", "!", "./", "/", "//", "~/"),
  glob,
  ")",
);
const rule = fc.oneof(
  shaped("Bash(", words, pick("", ":*", " *", "*", ":**"), ")"),
  pathRule,
  pathRule,
  shaped("mcp__", pick("a", "b", "*", "a*"), pick("", "__*", "__x", "__x*", "__x__y")),
  shaped(pick("Skill(", "Agent(", "WebFetch(domain:"), pick("a", "a:*", "a *", "*.a", "model:a", "*"), ")"),
  pick("Bash", "Read", "Edit(*)", "*", "WebFetch", "// note"),
  fc.string({ unit: "binary", maxLength: 5 }).map((text) => `Bash(${text})`),
);
const list = fc.array(rule, { maxLength: 10 });

const PATHS = [
  ".env",
  ".env.example",
  ".env.example/x",
  "src",
  "src/a.md",
  "src/.env",
  "a.md",
  "b.md",
  "x/src/y",
  "{a,b}",
];
const FIXED_CALLS = [
  ...["", "/", "~/", "~/.claude/"].flatMap((start) =>
    PATHS.flatMap((it) => ["read", "edit"].map((as) => callOf(as, start + it))),
  ),
  ...["a", "ab", "a:b"].flatMap((name) => [callOf("skill", name), callOf("agent", name, { model: "a" })]),
  ...["a__x", "a__xy", "ab__x", "b__x__y"].map((name) => callOf("mcp", `mcp__${name}`)),
  ...["a", "x.a"].map((host) => callOf("fetch", `https://${host}/`)),
];

function commandsFor(native) {
  const content = /^Bash\((.*)\)$/s.exec(native)?.[1] ?? "ls";
  const texts = [content, content.replace(/:\*$/, " *")];
  return texts.flatMap((text) => ["", "*", "x", " x y"].map((fill) => callOf("bash", text.replaceAll("*", fill))));
}

test("an imported policy decides as its settings do, and is formatted", () => {
  const property = fc.property(
    fc.record({ allow: list, ask: list, deny: list }),
    pick("project", "user"),
    (permissions, scope) => {
      const { source } = importSettings(JSON.stringify({ permissions }), { scope });
      const base = scope === "user" ? "~/.claude" : undefined;
      const rules = Object.entries(permissions).flatMap(([effect, natives]) =>
        natives.map((native) => ({ effect, native, source: scope, base })),
      );
      const calls = [...FIXED_CALLS, ...rules.flatMap(({ native }) => commandsFor(native))];
      const decisions = (table) => {
        const engine = createEngine(table, { cwd: ROOT, home: HOME, host: { realpath: (path) => path } });
        return calls.map((call) => engine.decide(call).decision);
      };
      expect(decisions(tableOf(source, { scope }))).toEqual(decisions(buildTable(rules, { permissions: {} })));
      expect(formatPolicySync(source)).toBe(source);
    },
  );
  fc.assert(property, RUNS);
}, 60_000);

test("any text imports to a policy that compiles", () => {
  const value = fc.jsonValue({ maxDepth: 2, stringUnit: "binary" });
  const keys = fc.oneof(pick("allow", "deny", "defaultMode", "additionalDirectories", "__proto__"), fc.string());
  const settings = fc.dictionary(keys, value, { maxKeys: 4 }).map((permissions) => JSON.stringify({ permissions }));
  const damaged = fc
    .tuple(settings, fc.nat(60), pick("", "/* a\n b */", "// c\n", ",", '"', "["))
    .map(([text, at, extra]) => text.slice(0, at) + extra + text.slice(at));
  fc.assert(
    fc.property(damaged, (text) => {
      expect(tableOf(importSettings(text).source).rules).toBeInstanceOf(Array);
    }),
    RUNS,
  );
}, 60_000);
