import assert from "node:assert/strict";
import fc from "fast-check";
import { toSettings } from "../../../compiler/index.js";
import { formatPolicySync, PolicySyntaxError } from "../../../grammar/format/format.js";
import { EFFECTS, quote, SUBJECTS } from "../../../grammar/index.js";
import { parseTable } from "../../../runtime/index.js";
import { damagedPolicyText, policyText } from "../../grammar/generators.js";
import { meaningOf } from "../../grammar/meaning.js";
import { compileText } from "../../support/policy.js";
import { assertWellFormed, probe } from "../probe.js";
import { patternText } from "../text.js";

const string = patternText.map(quote);
const clause = fc.oneof(
  { weight: 3, arbitrary: fc.constant([]) },
  fc.tuple(fc.constantFrom("except", "with", "because", "when input.model =", "when agent !="), string),
);
const rule = fc.tuple(fc.constantFrom(...EFFECTS), fc.constantFrom(...SUBJECTS), string, clause);

/** Few statements with odd patterns: unlike `policyText`, these often get past every phase. */
const oddRules = fc
  .tuple(fc.constantFrom("", "enforce hook\n"), fc.array(rule, { minLength: 1, maxLength: 3 }))
  .map(([start, rules]) => start + rules.map((words) => words.flat().join(" ")).join("\n"));

export const policy = {
  inputs: fc.oneof(policyText, damagedPolicyText, { weight: 4, arbitrary: oddRules }),
  check(source) {
    const { table, diagnostics } = compileText(source);
    assertWellFormed(diagnostics);
    assert.equal(
      table === undefined,
      diagnostics.some(({ severity }) => severity === "error"),
    );
    if (!table) return;
    assert.ok(toSettings(table).permissions);
    probe(parseTable(JSON.stringify(table)));
  },
};

export const formatter = {
  inputs: fc.oneof(policyText, damagedPolicyText, oddRules),
  check(source) {
    const meaning = meaningOf(source);
    if (meaning.problems.length > 0) return assert.throws(() => formatPolicySync(source), PolicySyntaxError);
    const formatted = formatPolicySync(source);
    assert.deepEqual(meaningOf(formatted), meaning);
    assert.equal(formatPolicySync(formatted), formatted);
  },
};
