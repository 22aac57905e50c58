/* The prover and the diff against brute force over a small alphabet, in both directions. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outcomeOf } from "../../../compiler/analysis/diff/change.js";
import { diffRules } from "../../../compiler/analysis/diff/diff.js";
import { prove } from "../../../compiler/analysis/never/prove.js";
import { meaningOf, Rulebook } from "../../../compiler/analysis/rulebook.js";
import { callOf } from "../../../compiler/calls.js";
import { compilePolicy } from "../../../compiler/compile.js";
import { createEngine } from "../../../runtime/index.js";
import { memoryHost, ROOT } from "../../support/policy.js";
import { compiledOf, sequences } from "./support.js";

const RUNS = { seed: 7, numRuns: 40 };
const joined = (parts, separator, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((it) => it.join(separator));
const texts = (parts, separator, longest) => sequences(parts, longest).map((it) => it.join(separator));

const paths = {
  pattern: fc
    .tuple(fc.constantFrom("", "", "./", "~/", "/"), joined(["a", "b", "*", "a*", "?", "**", ".git"], "/", 2))
    .map((it) => it.join("")),
  arguments: ["", "~/", "/"].flatMap((start) => texts(["a", "b", "ax", ".git"], "/", 3).map((it) => start + it)),
};

const SUBJECTS = {
  bash: {
    pattern: joined(["a", "b", "*", "a*", "ls"], " ", 3),
    arguments: texts(["a", "b", "ax", "ls"], " ", 4),
  },
  read: paths,
  edit: paths,
  fetch: {
    pattern: joined(["a", "b", "*", "a*"], ".", 3),
    arguments: texts(["a", "b", "ax"], ".", 4).map((host) => `https://${host}/`),
  },
  mcp: {
    pattern: joined(["a", "b", "*"], "", 3),
    arguments: texts(["a", "b", "x"], "", 4).map((tool) => `mcp__s__${tool}`),
  },
};

const selector = (subject, pattern) => `${subject === "mcp" ? 'mcp "s"' : subject} "${pattern}"`;

/** Under the hook any rule may have an exception; without it, only those that a negation can express. */
function statements(subject, hasHook) {
  const { pattern } = SUBJECTS[subject];
  const isPath = subject === "read" || subject === "edit";
  const rule = fc.record({
    effect: fc.constantFrom("allow", "allow", "ask", "deny"),
    kind: isPath ? fc.constantFrom("read", "edit") : fc.constant(subject),
    covers: pattern,
    except: hasHook || isPath ? fc.option(pattern, { freq: 2 }) : fc.constant(null),
  });
  const write = ({ effect, kind, covers, except }) =>
    `${effect} ${selector(kind, covers)}${except === null ? "" : ` except "${except}"`}`;
  return fc.array(rule.map(write), { maxLength: 5 });
}

function tryCompile(lines) {
  const compiled = compilePolicy(lines.join("\n"), { path: `${ROOT}/.claude/policy.perm`, host: memoryHost() });
  return compiled.table && compiled;
}

/** Leaves out each line that the compiler refuses. */
function compileValid(lines) {
  return (
    tryCompile(lines) ??
    tryCompile(lines.reduce((kept, line) => (tryCompile([...kept, line]) ? [...kept, line] : kept), []))
  );
}

function engineOf(table, { home, root }) {
  return createEngine(table, { cwd: root, home, host: { realpath: (path) => path } });
}

const CASES = Object.keys(SUBJECTS).flatMap((subject) => [
  [subject, "native rules", ""],
  [subject, "the hook", "enforce hook"],
]);

describe.each(CASES)("%s, with %s", (subject, _, header) => {
  const calls = SUBJECTS[subject].arguments.map((argument) => callOf(subject, argument));
  const rules = statements(subject, header !== "");
  // Only paths differ from one layout to another.
  const layoutsOf = ({ layouts }) => layouts.slice(0, SUBJECTS[subject] === paths ? undefined : 1);

  test("an invariant is proved only if it holds, and a counterexample breaks it", () => {
    const kinds = [];
    const modes = fc.constantFrom("default", "default", "acceptEdits", "bypassPermissions", "plan");
    const law = (lines, pattern, mode) => {
      const compiled = compileValid([header, ...lines, `never allow ${selector(subject, pattern)} in ${mode}`]);
      const [invariant] = compiled.policy.invariants;
      fc.pre(invariant !== undefined);
      const book = Rulebook.of(compiled);
      const forbidding = compiledOf(`deny ${selector(subject, pattern)}`).table;
      const breaksIn = layoutsOf(book).map((layout) => {
        const [engine, forbidder] = [compiled.table, forbidding].map((table) => engineOf(table, layout));
        return (call) =>
          forbidder.decide(call).decision === "deny" && engine.decide(call, { mode }).decision === "allow";
      });
      const breaks = (call) => breaksIn.some((it) => it(call));
      const verdict = prove(book, invariant);
      kinds.push(verdict.kind);
      const shown = verdict.counterexample?.call;
      expect((shown ? [shown] : calls).find(breaks)).toBe(shown);
    };
    fc.assert(fc.property(rules, SUBJECTS[subject].pattern, modes, law), RUNS);
    const share = (kind) => kinds.filter((it) => it === kind).length / kinds.length;
    expect(Math.min(share("proved"), share("broken"))).toBeGreaterThan(0.1);
    expect(share("proved") + share("broken")).toBeGreaterThanOrEqual(0.85);
  }, 60_000);

  test("two policies are equivalent only if they decide alike, and an example tells them apart", () => {
    const verdicts = new Set();
    const law = (shared, dropped, added) => {
      const sides = [dropped, added].map((own) => compileValid([header, ...shared, ...own.slice(0, 1)]));
      const [before, after] = sides.map((compiled) => Rulebook.of(compiled));
      const differsIn = layoutsOf(before).map((layout) => {
        const engines = sides.map(({ table }) => engineOf(table, layout));
        return (call, mode) => new Set(engines.map((engine) => outcomeOf(engine.decide(call, { mode })))).size > 1;
      });
      const differs = (call, mode) => differsIn.some((it) => it(call, mode));
      // A longer search would only spend more time on the rules that end up in doubt.
      const { changes, doubts } = diffRules(before, after, 30_000);
      verdicts.add(changes.length > 0 ? "different" : doubts.length > 0 ? "unsettled" : "equivalent");
      for (const { call, mode } of changes) expect(differs(call, mode)).toBe(true);
      if (changes.length + doubts.length > 0 || meaningOf(before.table) === meaningOf(after.table)) return;
      for (const mode of ["default", "bypassPermissions"])
        expect(calls.find((it) => differs(it, mode))).toBeUndefined();
    };
    fc.assert(fc.property(rules, rules, rules, law), RUNS);
    expect([...verdicts]).toEqual(expect.arrayContaining(["different", "equivalent"]));
  }, 60_000);
});
