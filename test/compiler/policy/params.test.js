import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile, toSettings } from "../../../compiler/index.js";
import { PlainMatcher } from "../../../compiler/targets/claude/plain/matcher.js";
import { createEngineWith } from "../../../runtime/engine.js";
import { createEngine } from "../../../runtime/index.js";

const places = { cwd: "/app", root: "/app", home: "/home/dev", platform: "linux", host: { realpath: (path) => path } };
const write = (path) => ({ tool: "Write", input: { file_path: path } });
const bash = (command) => ({ tool: "Bash", input: { command } });
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const codesOf = (source, params) => compile(source, { params }).diagnostics.map(({ code }) => code);

/** A rule that uses the param `id`, the call that names an id, and what only the call with the param's own id gets. */
const USES = [
  ['allow edit "./tenants/{id}/**"', (id) => write(`/app/tenants/${id}/a`), "allow"],
  ['allow edit "{id}/**"', (id) => write(`/app/${id}/a`), "allow"],
  ['let own = "/srv/{id}" deny edit "{own}/**"', (id) => write(`/srv/${id}/a`), "deny"],
  ['deny edit "*.log" except "{id}.log"', (id) => write(`/app/${id}.log`), "ask"],
  ['allow bash "deploy {id} *"', (id) => bash(`deploy ${id} now`), "allow"],
  ['allow bash "{id} *"', (id) => bash(`${id} now`), "allow"],
  ['deny bash "deploy *" with id', (id) => bash(`deploy ${quoted(id)}`), "deny"],
  [
    'allow fetch "{id}.example.com"',
    (id) => ({ tool: "WebFetch", input: { url: `http://${id}.example.com` } }),
    "allow",
  ],
  ["allow mcp id", (id) => ({ tool: `mcp__${id}__get` }), "allow"],
  ['allow mcp "crm" "get_{id}"', (id) => ({ tool: `mcp__crm__get_${id}` }), "allow"],
  ["deny agent id", (id) => ({ tool: "Agent", input: { subagent_type: id } }), "deny"],
  ["deny skill id", (id) => ({ tool: "Skill", input: { skill: id } }), "deny"],
  ['allow native "Edit(/t/{id}/**)"', (id) => write(`/app/t/${id}/a`), "allow"],
  ['deny mcp "crm" "get" when input.org = id', (id) => ({ tool: "mcp__crm__get", input: { org: id } }), "deny"],
  ['directory "/srv/{id}"', (id) => ({ tool: "Read", input: { file_path: `/srv/${id}/a` } }), "allow"],
];

const TRICKY = ["{acme,beta}", "a[1]", "*", "**", "..", "/", "../beta", "beta/a", '"', "it's", "a\nb", "a?", "~", "!a"];
const OTHERS = ["acme", "beta", "a1", "a", "ab"];
const ids = fc.string({
  unit: fc.constantFrom(...Array.from("ab1ab1ab1-_.,:/\\*?[]{}()!#~$;|&='\" \né")),
  maxLength: 5,
});

describe.for(["", "enforce hook\n"])("with %j first, a value is text or is refused in", (start) => {
  test.for(USES)("%s", ([rule, callFor, effect]) => {
    let accepted = 0;
    const staysText = (id) => {
      const { table, diagnostics } = compile(start + rule, { params: { id } });
      expect(diagnostics.some(({ severity }) => severity === "error")).toBe(!table);
      if (!table) return;
      accepted++;
      // The plain matcher reads the exported rules with the library that Claude Code's gitignore patterns follow.
      for (const engine of [
        createEngine(table, places),
        createEngineWith(new PlainMatcher(table.rules), table, places),
      ]) {
        const holds = (it) => engine.decide(callFor(it)).decision === effect;
        expect(holds(id)).toBe(true);
        expect(OTHERS.filter((other) => other !== id && holds(other))).toEqual([]);
      }
    };
    for (const id of ["acme", ...TRICKY, ...fc.sample(ids, { seed: 1, numRuns: 40 })]) staysText(id);
    expect(accepted).toBeGreaterThan(1);
  });
});

test.for([
  ['allow edit "./t/{id}/**"', "{acme,beta}", ["Edit(/t/{acme,beta}/**)"]],
  ['allow edit "./t/{id}/**"', "a[1]", [String.raw`Edit(/t/a\[1\]/**)`]],
  ['allow edit "./t/{id}/**"', ["acme", 7], ["Edit(/t/acme/**)", "Edit(/t/7/**)"]],
  ['allow edit "{id}/**"', { path: "/srv/acme" }, ["Edit(//srv/acme/**)"]],
  ['allow bash "git push origin {id}"', "fix/login", ["Bash(git push origin fix/login)"]],
  ['allow fetch "api.{id}"', "acme.test", ["WebFetch(domain:api.acme.test)"]],
])("`%s` takes %j", ([source, id, natives]) => {
  expect(toSettings(compile(source, { params: { id } }).table).permissions.allow).toEqual(natives);
});

test.for([
  ['allow edit "./t/{id}/**"', "beta/private"],
  ['allow edit "./t/{id}/**"', "beta."],
  ['allow edit "{id}/**"', "/etc"],
  ['allow edit "{id}/**"', "~"],
  ['allow edit "{id}/**"', { path: "/srv/../etc" }],
  ['allow edit "./[{id}]/**"', "a-z"],
  ['allow bash "cat t/{id}/a"', "beta/private"],
  ['allow bash "git checkout {id}"', "--force"],
  ['allow bash "{id} *"', "A=b"],
  ['allow fetch "api{id}"', ".other.test"],
  ["allow mcp id", "crm__delete"],
  ["never allow edit id", "*"],
  ['enforce hook allow bash "make" when cwd = "./t/{id}/**"', "*"],
  ['enforce hook allow bash "make" when context.tenant = id', "a*"],
  ["runner id", "a *"],
])("`%s` refuses %j", ([source, id]) => {
  expect(compile(source, { params: { id } })).toEqual({
    diagnostics: [expect.objectContaining({ code: "unsafe-param", message: expect.stringContaining("`id`") })],
  });
});

test.for([[""], [" a"], ["a\nb"], [undefined], [null], [Number.NaN], [[]], [{}]])("%j is no param", ([id]) => {
  expect(codesOf('allow edit "./t/{id}/**"', { id })).toEqual(["invalid-param"]);
});

test.for(["{acme,beta}", "a[1]", 'it\'s "x"', "../a"])("%j is text in a condition under the hook", (id) => {
  const { table } = compile('enforce hook allow bash "make" when context.tenant = id', { params: { id } });
  const decide = (tenant) => createEngine(table, places).decide(bash("make"), { context: { tenant } }).decision;
  expect([id, "acme", "a1"].map(decide)).toEqual(["allow", "ask", "ask"]);
});

test("a param cannot spell the start of a branch's full name", () => {
  const source = 'enforce hook allow bash "git push *" when branch = "{id}/*"';
  expect(["refs/heads", "team/a"].map((id) => codesOf(source, { id }))).toEqual([["unsafe-param"], []]);
});

test("a number is a limit", () => {
  const source = 'enforce hook allow mcp "pay" when input.amount <= limit';
  const engine = createEngine(compile(source, { params: { limit: 5 } }).table, places);
  const decide = (amount) => engine.decide({ tool: "mcp__pay__refund", input: { amount } }).decision;
  expect([5, 6].map(decide)).toEqual(["allow", "ask"]);
  expect(codesOf(source, { limit: "many" })).toEqual(["invalid-condition"]);
  expect(codesOf('allow bash "make"', null)).toEqual([]);
});

test("a param is seen by a used file, and no `let` can replace it", () => {
  const host = { exists: () => true, realpath: (path) => path, readFile: () => 'allow bash "deploy {id}"' };
  const { table } = compile('use "./tenant.perm"', { host, params: { id: "acme" } });
  expect(toSettings(table).permissions.allow).toEqual(["Bash(deploy acme)"]);
  expect(codesOf('let id = "*"', { id: "acme" })).toEqual(["duplicate-name"]);
});
