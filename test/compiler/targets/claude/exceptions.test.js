import fc from "fast-check";
import { expect, test } from "vitest";
import { codesOf, compileText, engineOf, permissionsOf, ROOT } from "../../../support/policy.js";

const decide = (engine, tool, file_path) => engine.decide({ tool, input: { file_path } }).decision;

test.each([
  ['deny read ".env*" except ".env.example"', ["Read(**/.env*)", "Read(!.env.example)"]],
  ['deny read "id_*" except "*.pub"', ["Read(**/id_*)", "Read(!*.pub)"]],
  ['deny read "keys/*" except "keys/public"', ["Read(keys/*)", "Read(!keys/public)"]],
  [
    'deny read ["*.pem", "*.key"] except "test.*"',
    ["Read(**/*.pem)", "Read(**/*.key)", "Read(!test.*)", "Read(!**/test.*/**/*)"],
  ],
  ['deny read "*.pem" except "test/**"', ["Read(**/*.pem)", "Read(!**/test/**/*)"]],
  ["deny native ['Read(a*)', 'Read(!ab)', 'Read(ab)']", ["Read(a*)", "Read(!ab)", "Read(ab)"]],
])("%s", (source, deny) => expect(permissionsOf(source)).toEqual({ deny }));

test.each([
  'deny read "secrets/**" except "secrets/README.md"',
  'deny read "./.env*" except "./.env.example"',
  'deny read "~/.ssh/*" except "~/.ssh/config"',
  'deny read all except "*.md"',
  "deny native 'Read(!.env)'",
  'deny read "a*" except "*b" deny read "*b" except "a*"',
])("%s has no exact form", (source) => expect(new Set(codesOf(source))).toEqual(new Set(["no-exact-form"])));

test("an exception narrows its own rule alone, wherever the other stands", () => {
  const rules = [
    'deny read "*.example"',
    'deny read ".env*" except ".env.example"',
    'deny read "*.ex*" except "a.example"',
  ];
  for (const order of [rules, rules.toReversed()]) {
    const engine = engineOf(order.join("\n"));
    expect([".env.example", "a.example", "b.ext"].map((path) => decide(engine, "Read", path))).toEqual([
      "deny",
      "deny",
      "deny",
    ]);
  }
});

test("a file cannot weaken one that it uses", () => {
  const files = { [`${ROOT}/.claude/base.perm`]: 'deny read ".env*"' };
  expect(
    decide(engineOf('use "base.perm" deny read ".env*" except ".env.local"', { files }), "Read", ".env.local"),
  ).toBe("deny");
});

test("an excepted directory is not allowed through a rule that floats", () => {
  const engine = engineOf('allow edit "*.ts" except "generated"');
  expect(["a.ts", "generated/a.ts", "x/generated/y/a.ts"].map((path) => decide(engine, "Write", path))).toEqual([
    "allow",
    "ask",
    "ask",
  ]);
});

test.each(['"*.ts"', '"src/**"', '"./src/**"'])("`dir/**` is excepted from an allow of %s at any depth", (rule) => {
  const engine = engineOf(`enforce hook allow edit ${rule} except "gen/**"`);
  expect(["src/a.ts", "src/gen/a.ts"].map((path) => decide(engine, "Write", path))).toEqual(["allow", "ask"]);
});

const pattern = fc.constantFrom(
  ..."*.md *.ts a.* a*.md a.md b.ts src src/ src/** src/* src/*.ts src/a.md".split(" "),
  ..."src/gen src/gen/** src/**/*.ts gen gen/** */gen/* **/gen/* ** */*".split(" "),
);
const path = fc
  .tuple(
    fc.array(fc.constantFrom("src", "gen", "lib"), { maxLength: 3 }),
    fc.constantFrom("a.md", "b.md", "a.ts", "b.ts", "c"),
  )
  .map(([folders, name]) => [...folders, name].join("/"));

test.each(["allow", "deny"])("exact or refused: %s rules with exceptions cover what their parts say", (effect) => {
  const engines = new Map();
  const covers = (source, file) => {
    if (!engines.has(source)) engines.set(source, engineOf(source));
    return decide(engines.get(source), "Write", file) === source.split(" ")[0];
  };
  const rule = fc.record({ covered: pattern, excepted: fc.option(pattern) });
  const text = ({ covered, excepted }) => `${effect} edit "${covered}"${excepted ? ` except "${excepted}"` : ""}`;
  fc.assert(
    fc.property(
      fc.array(rule, { minLength: 1, maxLength: 3 }),
      fc.array(path, { minLength: 8, maxLength: 8 }),
      (rules, files) => {
        const source = rules.map(text).join("\n");
        fc.pre(compileText(source).table !== undefined);
        for (const file of files) {
          const isExcepted = ({ excepted }) => excepted !== null && covers(`deny edit "${excepted}"`, file);
          expect(covers(source, file), `${source} on ${file}`).toBe(
            rules.some((it) => covers(text({ covered: it.covered }), file) && !isExcepted(it)),
          );
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
