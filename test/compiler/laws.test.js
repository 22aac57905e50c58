import fc from "fast-check";
import { expect, test } from "vitest";
import { PlainMatcher } from "../../compiler/plain/matcher.js";
import { MODES } from "../../runtime/call.js";
import { createEngineWith } from "../../runtime/engine.js";
import { compileText, engineOf, HOME, ROOT, tableOf } from "../support/policy.js";

const STRICTNESS = ["allow", "ask", "deny"];

const target = fc.constantFrom(
  'bash "make *"',
  'bash "make a"',
  'bash "* b"',
  "bash all",
  'read ".env*"',
  'read "*.ex*.txt" except "a.example.txt"',
  'read "a.*"',
  'edit "./src/**"',
  'edit "*.md" except "README.md"',
  'fetch "*.a.test"',
  'mcp "db" "get_*"',
);
const rule = fc.tuple(fc.constantFrom(...STRICTNESS), target).map((words) => words.join(" "));
const rules = fc.array(rule, { maxLength: 8 });
const call = fc.oneof(
  fc
    .constantFrom("make a", "make b", "make a && just b", "ls", "cat .env", "cd src && ls", "ls | xargs wc")
    .map((command) => ({ tool: "Bash", input: { command } })),
  fc.record({
    tool: fc.constantFrom("Read", "Write"),
    input: fc.record({ file_path: fc.constantFrom(".env", "a.example.txt", "src/a.md", "README.md", "/srv/a") }),
  }),
  fc.constantFrom({ tool: "WebFetch", input: { url: "https://b.a.test/" } }, { tool: "mcp__db__get_row", input: {} }),
);
const mode = fc.constantFrom(...MODES);
const runs = { seed: 3, numRuns: 300 };

test("equivalence: the table decides as its exported rules do", () => {
  fc.assert(
    fc.property(rules, call, mode, (lines, call, mode) => {
      const table = tableOf(lines.join("\n"));
      const plain = createEngineWith(new PlainMatcher(table.rules), table, {
        cwd: ROOT,
        home: HOME,
        host: { realpath: (path) => path },
      });
      expect(plain.decide(call, { mode }).decision).toBe(engineOf(lines.join("\n")).decide(call, { mode }).decision);
    }),
    runs,
  );
});

test("strictest wins: the order of rules does not matter", () => {
  const shuffled = rules.chain((it) => fc.tuple(fc.constant(it), fc.shuffledSubarray(it, { minLength: it.length })));
  fc.assert(
    fc.property(shuffled, call, mode, (orders, call, mode) => {
      const [first, second] = orders.map((order) => engineOf(order.join("\n")).decide(call, { mode }).decision);
      expect(second).toBe(first);
    }),
    runs,
  );
});

test("strictest wins: what a used file's rule stops stays stopped", () => {
  fc.assert(
    fc.property(rules, rules, call, mode, (baseline, own, call, mode) => {
      const alone = engineOf(baseline.join("\n")).decide(call, { mode });
      const files = { [`${ROOT}/.claude/base.perm`]: baseline.join("\n") };
      const { decision } = engineOf(`use "base.perm"\n${own.join("\n")}`, { files }).decide(call, { mode });
      const floor = alone.rule && alone.rule.effect !== "allow" ? alone.decision : "allow";
      expect(STRICTNESS.indexOf(decision)).toBeGreaterThanOrEqual(STRICTNESS.indexOf(floor));
    }),
    runs,
  );
});

test("fail closed: a broken deny rule gives no table, whatever surrounds it", () => {
  const broken = fc.constantFrom(
    "deny bash",
    'deny bash "a',
    "deny bash nope",
    'deny read "../a"',
    "deny native 'Bash('",
    'deny bsh "a"',
  );
  fc.assert(
    fc.property(rules, broken, rules, (before, rule, after) => {
      expect(compileText([...before, rule, ...after].join("\n")).table).toBeUndefined();
    }),
    runs,
  );
});

test("fail closed: no pattern approves a line that does not parse", () => {
  const engine = engineOf('allow bash ["make *", "* b"]');
  const damage = fc.constantFrom('"', "'", "$(", "`", "(", ")", "&& &&", "${", "| |");
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z ]{0,6}$/), damage, (words, piece) => {
      expect(engine.decide({ tool: "Bash", input: { command: `make ${words} ${piece} b` } }).decision).toBe("ask");
    }),
    runs,
  );
});
