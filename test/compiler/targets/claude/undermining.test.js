import fc from "fast-check";
import { expect, test } from "vitest";
import { findUndermining } from "../../../../compiler/targets/claude/lower/hook-only.js";
import { couldApprove } from "../../../../compiler/targets/claude/lower/overlap.js";
import { readRule } from "../../../../runtime/targets/claude/rules/rule.js";

const pick = (...choices) => fc.constantFrom(...choices);
const joined = (piece, separator) => fc.array(piece, { minLength: 1, maxLength: 3 }).map((it) => it.join(separator));
const spelled = (...parts) => fc.tuple(...parts).map((it) => it.join(""));

const words = spelled(joined(pick("a", "ab", "b", "*", "a*", "*b"), " "), pick("", " *", ":*"));
const path = joined(pick("a", "ab", "B", "*", "**", "a*", "*b", "?", "[ab]", "a.b"), "/");
const natives = fc.oneof(
  spelled(pick("Bash(", "Bash(", "PowerShell(", "Agent(", "Skill("), words, pick(")")),
  spelled(pick("Read(", "Edit("), pick("", "./", "/", "//", "~/"), path, pick(")", "/)")),
  spelled(pick("WebFetch(domain:"), joined(pick("a", "ab", "b", "*", "a*", "*b"), "."), pick(")")),
  pick(
    ..."Bash Bash(*) B* * *sh Read Grep Edit Write W* WebFetch Agent mcp__a mcp__a__b mcp__a__* mcp__ab mcp__*".split(
      " ",
    ),
  ),
);

const patternsOf = (effect) => (native) => readRule({ native, effect }).filter(({ kind }) => kind !== "input");
const upTo = (maxLength) => fc.array(natives, { minLength: 1, maxLength });

test("it withholds just the allow rules that comparing each pair would", () => {
  const counts = { withheld: 0, kept: 0 };
  const agrees = fc.property(upTo(8), upTo(3), (allows, denies) => {
    const allowed = new Map(allows.map((native) => [native, patternsOf("allow")(native)]));
    const stopped = denies.flatMap(patternsOf("deny"));
    const found = findUndermining(allowed, stopped);
    for (const [native, patterns] of allowed) {
      const undermines = patterns.some((pattern) => stopped.some((other) => couldApprove(pattern, other)));
      expect([native, found.has(native)]).toEqual([native, undermines]);
      counts[undermines ? "withheld" : "kept"]++;
    }
  });
  fc.assert(agrees, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 2000) });
  expect(Math.min(counts.withheld, counts.kept)).toBeGreaterThan(500);
});

test("a rule that too many patterns resemble is withheld untried", () => {
  const allowed = new Map([["rule", patternsOf("allow")("Bash(a * x)")]]);
  const stopped = (length) => Array.from({ length }, (_, at) => `Bash(a * y${at})`).flatMap(patternsOf("deny"));
  expect([10, 1000].map((length) => findUndermining(allowed, stopped(length)).size)).toEqual([0, 1]);
});
