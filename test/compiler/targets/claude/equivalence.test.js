import fc from "fast-check";
import { expect, test } from "vitest";
import { PlainMatcher } from "../../../../compiler/targets/claude/plain/matcher.js";
import { buildTable } from "../../../../compiler/targets/claude/rows/build.js";
import { createEngine } from "../../../../runtime/index.js";
import { TableMatcher } from "../../../../runtime/targets/claude/rows/table-matcher.js";
import { PLACES, read, write } from "../../../support/native.js";

const RUNS = { seed: 7, numRuns: 150 };
const pick = (text) => fc.constantFrom(...text.split(" "));
const joined = (part, by, maxLength) => fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(by));
const concat = (...parts) => fc.tuple(...parts.map((it) => (typeof it === "string" ? fc.constant(it) : it)));
const text = (...parts) => concat(...parts).map((it) => it.join(""));
const maybe = (part) => fc.oneof(fc.constant(""), fc.constant(""), typeof part === "string" ? fc.constant(part) : part);

const segment = fc.oneof(
  pick("** a b *"),
  joined(pick("a b A é . * ? [ab] [a-c] [!a] [^a] [[:a:]] [a*] [ *** \\[ \\* # +"), "", 3),
);
const pathPattern = (start) => text(maybe(pick(start)), joined(segment, "/", 3), maybe(pick("/ /**")));
const path = joined(fc.oneof(pick("a b"), joined(pick("a b B c É [ * ! # +"), "", 3)), "/", 4);
const command = joined(fc.constantFrom("a", "b", "ab", " ", " ", ":", "*"), "", 6);
const commandPattern = text(joined(fc.constantFrom("a", "b", " ", "*", "\\*", ":"), "", 5), maybe(pick(":* *")));
const name = text(pick("mcp__a__ mcp__ab__ mcp__b__ Web A"), joined(pick("a b _"), "", 2));

/** For each kind of rule: its text, what it is matched against, and how a matcher is asked. */
const KINDS = {
  paths: [
    text("Read(", pathPattern("./ / // ~/"), ")"),
    concat(pick("./ ./ / // ~/"), path),
    (matcher, effect, [anchor, below]) => matcher.path(effect, "Read", anchor, below),
  ],
  commands: [
    text("Bash(", commandPattern, ")"),
    concat(command, fc.option(fc.subarray(["exact", "prefix", "wildcard"]), { nil: undefined })),
    (matcher, effect, [line, forms]) => matcher.command(effect, "Bash", line, forms),
  ],
  "crowded prefixes": [
    text("Bash(*", joined(pick("a b ab ba :"), "*", 2), maybe("*"), ")"),
    command,
    (matcher, effect, line) => matcher.command(effect, "Bash", line),
  ],
  hosts: [
    text("WebFetch(domain:", joined(pick("a b A * a* *b *"), ".", 3), maybe("."), ")"),
    joined(pick("a b ab"), ".", 4),
    (matcher, effect, host) => matcher.host(effect, host),
  ],
  "tool names": [
    text(fc.oneof(name, pick("mcp__a mcp__ab mcp__ mcp__a__ mcp__*__a W *")), maybe("*"), maybe("(*)")),
    concat(name, fc.boolean()),
    (matcher, effect, [tool, bareOnly]) => matcher.tool(effect, tool, bareOnly && effect === "allow"),
  ],
  inputs: [
    text("Agent(", pick("model: name:"), joined(pick("a b *"), "", 4), ")"),
    joined(pick("a b"), "", 4),
    (matcher, effect, model) => matcher.input(effect, "Agent", { model }),
  ],
  skills: [
    text("Skill(", maybe("/"), joined(pick("a b :"), "", 3), maybe(fc.constantFrom(" *", ":*")), ")"),
    joined(pick("a b :"), "", 4),
    (matcher, _effect, skill) => matcher.name("deny", "Skill", skill),
  ],
};

function rulesOf(native, maxLength = 12) {
  const rule = fc.record({ native, effect: pick("deny allow"), reason: pick("x x y"), source: pick("project") });
  return fc.array(rule, { minLength: 1, maxLength, size: "max" });
}

const tableOf = (rules) => buildTable(rules, { permissions: {} });

function checkAgreement(rules, query, ask, outcome) {
  let matches = 0;
  const agree = fc.property(rules, fc.array(query, { minLength: 20, maxLength: 20 }), (list, queries) => {
    const [table, plain] = [new TableMatcher(tableOf(list)), new PlainMatcher(list)];
    const outcomes = (matcher) => ["deny", "allow"].flatMap((it) => queries.map((q) => outcome(ask(matcher, it, q))));
    const expected = outcomes(plain);
    expect(outcomes(table)).toEqual(expected);
    matches += expected.filter(Boolean).length;
  });
  fc.assert(agree, RUNS);
  return matches;
}

// The plain matcher merges nothing, so equal reasons show that merging changes none. Of paths it names the last match.
test.for(Object.keys(KINDS))("the table finds what the plain matcher does: %s", (kind) => {
  const [native, query, ask] = KINDS[kind];
  const outcome = (rule) => (kind === "paths" ? rule !== undefined : rule?.reason);
  expect(checkAgreement(rulesOf(native), query, ask, outcome)).toBeGreaterThan(RUNS.numRuns);
});

test("the table finds what the plain matcher does: negations in two lists", () => {
  const native = text("Read(", pathPattern("! ./"), ")");
  const rules = rulesOf(native).map((list) => list.map((rule, at) => ({ ...rule, list: at < 6 ? 0 : 1 })));
  const ask = (matcher, effect, below) => matcher.path(effect, "Read", "./", below);
  expect(checkAgreement(rules, path, ask, Boolean)).toBeGreaterThan(RUNS.numRuns);
});

test("merging path rows changes no reason", () => {
  const rules = rulesOf(text("Read(", pathPattern("./ /"), ")"));
  const same = fc.property(rules, pick("./ /"), path, (list, anchor, below) => {
    const find = (some) => new TableMatcher(tableOf(some)).path("deny", "Read", anchor, below);
    expect(find(list)?.reason).toBe(list.find((rule) => find([rule]))?.reason);
  });
  fc.assert(same, RUNS);
});

test("a rule that another covers gets no row", () => {
  const natives = ["Bash(git log *)", "Bash(git *)", "Bash(git *)"];
  const { buckets } = tableOf(natives.map((native) => ({ native, effect: "allow", source: "project" })));
  expect(Object.values(buckets.Bash.allow).flat()).toMatchObject([{ rule: 1 }]);
});

test("without negations, the order of rules changes no decision", () => {
  const native = fc.oneof(text(pick("Read( Edit("), pathPattern("./ /"), ")"), pick("Read Write Write(*) W*"));
  const rule = fc.record({ native, effect: pick("deny ask allow allow"), source: pick("project") });
  const orders = fc
    .array(rule, { minLength: 2, maxLength: 6 })
    .chain((rules) => concat(fc.constant(rules), fc.shuffledSubarray(rules, { minLength: rules.length })));
  const same = fc.property(orders, path, pick("default acceptEdits plan dontAsk"), (both, file, mode) => {
    const calls = [read(file), write(file), write(`/${file}`)];
    const [first, second] = both.map((rules) => createEngine(tableOf(rules), PLACES));
    for (const call of calls)
      expect(first.decide(call, { mode }).decision).toBe(second.decide(call, { mode }).decision);
  });
  fc.assert(same, RUNS);
});
