/* The six laws in docs/architecture.md. What a rule means is stated here again, by hand, and not taken from the compiler. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { callOf } from "../../compiler/calls.js";
import { toSettings } from "../../compiler/index.js";
import { PlainMatcher } from "../../compiler/targets/claude/plain/matcher.js";
import { MODES } from "../../runtime/core/index.js";
import { createEngineWith } from "../../runtime/engine.js";
import { createEngine } from "../../runtime/index.js";
import { ADAPTERS } from "../../runtime/targets/adapters.js";
import { nativeEngine, write } from "../support/native.js";
import { compileText, engineOf, PLACES, ROOT, tableOf } from "../support/policy.js";

const STRICTNESS = ["allow", "ask", "deny"];
const rank = (decision) => STRICTNESS.indexOf(decision);
const TARGETS = ["claude", ...ADAPTERS.map(({ name }) => name)];
const RUNS = { seed: 3, numRuns: 40 };

/** Calls that do one thing, as `subject text`. */
const PLAIN = [
  ...["make", "make a", "make b", "make a -k", "maker", "just b"].map((it) => `bash ${it}`),
  ...[".env", "src/.env.local", "a.example.txt", "b.extra.txt", "src/a.md"].map((it) => `read ${it}`),
  ...[".env", "src/a.md", "lib/src/a.ts", "README.md", "docs/b.md"].map((it) => `edit ${it}`),
  ...["a.test", "b.a.test", "ba.test"].map((it) => `fetch https://${it}/`),
  ...["db__get_row", "db__drop", "web__get_row"].map((it) => `mcp mcp__${it}`),
];
const callFor = (text) => callOf(...text.split(/ (.*)/, 2));
const CALLS = [
  ...PLAIN.map(callFor),
  ...["make a && just b", "ls", "cat .env", "cd src && ls", "ls | xargs wc"].map((it) => callOf("bash", it)),
  write("/srv/a"),
];

/** Each selector, with the plain calls that it means. */
const NATIVE = {
  'bash "make *"': /^bash make( |$)/,
  'bash "make a"': /^bash make a$/,
  'bash "* b"': /^bash .* b$/,
  "bash all": /^bash /,
  'read ".env*"': /^read (.*\/)?\.env/,
  'read "*.ex*.txt" except "a.example.txt"': /^read b\.extra/,
  'read "a.*"': /^read (.*\/)?a\./,
  'edit "./src/**"': /^edit src\//,
  'edit "*.md" except "README.md"': /^edit (?!README).*\.md$/,
  'fetch "*.a.test"': /^fetch .*\.a\.test/,
  'mcp "db" "get_*"': /^mcp mcp__db__get_/,
};
const MEANINGS = {
  ...NATIVE,
  'bash "make *" except "make b"': /^bash make( a|$)/,
  'bash "make *" with "-k"': /^bash make .*-k/,
  'fetch all except "a.test"': /^fetch https:..(?!a\.test)/,
  'mcp "db" except "get_*"': /^mcp mcp__db__drop/,
};

/** The strictest rule that means the call. A file that may not be read may not be edited. */
function meaningOf(rules, text) {
  const means = ([effect, selector]) =>
    MEANINGS[selector].test(text) || (effect === "deny" && MEANINGS[selector].test(text.replace(/^edit/, "read")));
  return STRICTNESS.findLast((effect) => rules.some((rule) => rule[0] === effect && means(rule)));
}

const rulesFrom = (meanings) =>
  fc.array(fc.tuple(fc.constantFrom(...STRICTNESS), fc.constantFrom(...Object.keys(meanings))), { maxLength: 8 });
const [rules, hookedRules] = [NATIVE, MEANINGS].map(rulesFrom);
const textOf = (list) => list.map((rule) => rule.join(" ")).join("\n");
const mode = fc.constantFrom(...MODES);
const decisionsOf = (engine, options) => CALLS.map((call) => engine.decide(call, options).decision);

describe("equivalence", () => {
  test("Claude Code, loaded with the settings, decides as the table does", () => {
    const law = (list, mode) => {
      const table = tableOf(textOf(list));
      const others = [
        nativeEngine(toSettings(table).permissions),
        createEngineWith(new PlainMatcher(table.rules), table, PLACES),
      ];
      const expected = decisionsOf(createEngine(table, PLACES), { mode });
      for (const engine of others) expect(decisionsOf(engine, { mode })).toEqual(expected);
    };
    fc.assert(fc.property(rules, mode, law), RUNS);
  });

  test("and as the rules say", () => {
    const law = (list) => {
      const engine = nativeEngine(toSettings(tableOf(textOf(list))).permissions);
      const meant = (text) => meaningOf(list, text) ?? (text.startsWith("read") ? "allow" : "ask");
      expect(PLAIN.filter((text) => engine.decide(callFor(text)).decision !== meant(text))).toEqual([]);
    };
    fc.assert(fc.property(rules, law), RUNS);
  });
});

describe("never looser", () => {
  test("with the hook, no target lets through what the rules stop", () => {
    const law = (list, mode) => {
      const stopped = PLAIN.filter((text) => rank(meaningOf(list, text)) > 0);
      const engine = engineOf(`enforce hook\n${textOf(list)}`);
      for (const target of TARGETS) {
        const isLooser = (text) =>
          rank(engine.decide(callFor(text), { mode, target }).decision) < rank(meaningOf(list, text));
        expect({ target, looser: stopped.filter(isLooser) }).toEqual({ target, looser: [] });
      }
    };
    fc.assert(fc.property(hookedRules, mode, law), RUNS);
  });

  test("where the hook does not run, the settings approve no more than the rules", () => {
    const law = (list) => {
      const engine = nativeEngine(toSettings(tableOf(`enforce hook\n${textOf(list)}`)).permissions);
      const isWider = (text) =>
        engine.decide(callFor(text)).rule?.effect === "allow" && meaningOf(list, text) !== "allow";
      expect(PLAIN.filter(isWider)).toEqual([]);
    };
    fc.assert(fc.property(hookedRules, law), RUNS);
  });
});

describe("exact or refused", () => {
  test("a deny or ask stops just what it means, or the build says that it needs the hook", () => {
    const allows = rules.map((list) => list.filter(([effect]) => effect === "allow"));
    const guard = fc.tuple(fc.constantFrom("deny", "ask"), fc.constantFrom(...Object.keys(MEANINGS)));
    const law = (list, rule, header) => {
      const { table, diagnostics } = compileText(`${header}\n${textOf([...list, rule])}`);
      const mayBeRefused = !header && !Object.hasOwn(NATIVE, rule[1]);
      if (mayBeRefused && diagnostics.some(({ code }) => code === "needs-hook")) return;
      const engine = createEngine(table, PLACES);
      const stopped = PLAIN.filter(
        (text) => engine.decide(callFor(text), { mode: "bypassPermissions" }).decision === rule[0],
      );
      expect(stopped).toEqual(PLAIN.filter((text) => meaningOf([rule], text)));
    };
    fc.assert(fc.property(allows, guard, fc.constantFrom("", "enforce hook"), law), RUNS);
  });

  test("one that is broken or can never match gives no table, whatever surrounds it", () => {
    const broken = fc.constantFrom(
      "bash",
      'bash "a',
      "bash nope",
      'read "../a"',
      "native 'Bash('",
      'bsh "a"',
      'bash "git push:*"',
      'bash "Bash(git reset *)"',
      'tool "bash"',
      'read "*.{key, pem}"',
    );
    const law = (before, selector, after) => {
      expect(compileText(textOf([...before, ["deny", selector], ...after])).table).toBeUndefined();
    };
    fc.assert(fc.property(rules, broken, rules, law), RUNS);
  });
});

describe("strictest wins", () => {
  const WAYS = [
    { header: "", rules },
    { header: "enforce hook ", rules: hookedRules },
  ];
  const GENEROUS = Object.keys(NATIVE).map((selector) => ["allow", selector]);
  const FEWER = { ...RUNS, numRuns: 20 };

  test.each(WAYS)("the order of rules does not matter with $header", ({ header, rules }) => {
    const shuffled = rules.chain((it) => fc.tuple(fc.constant(it), fc.shuffledSubarray(it, { minLength: it.length })));
    const law = (orders, mode) => {
      const [first, second] = orders.map((order) => decisionsOf(engineOf(header + textOf(order)), { mode }));
      expect(second).toEqual(first);
    };
    fc.assert(fc.property(shuffled, mode, law), FEWER);
  });

  test.each(WAYS)("what a used file's rule stops stays stopped with $header", ({ header, rules }) => {
    const law = (baseline, own, mode) => {
      const alone = engineOf(header + textOf(baseline));
      const files = { [`${ROOT}/.claude/base.perm`]: textOf(baseline) };
      const together = engineOf(`${header}use "base.perm"\n${textOf([...own, ...GENEROUS])}`, { files });
      const isLifted = (call) => {
        const { rule, decision } = alone.decide(call, { mode });
        return rule && rule.effect !== "allow" && rank(together.decide(call, { mode }).decision) < rank(decision);
      };
      expect(CALLS.filter(isLifted)).toEqual([]);
    };
    fc.assert(fc.property(rules, rules, mode, law), FEWER);
  });
});

test("fail closed: no pattern approves a line that does not parse", () => {
  const source = 'allow bash ["make *", "* b"]';
  const [native, hooked] = [source, `enforce hook ${source} allow bash all that builds`].map((it) => engineOf(it));
  const damage = fc.constantFrom('"', "'", "$(", "`", "(", ")", "&& &&", "${", "| |");
  const law = (words, piece) => {
    const call = callOf("bash", `make ${words} ${piece} b`);
    for (const engine of [native, hooked]) expect(engine.decide(call).decision).toBe("ask");
    for (const target of TARGETS) expect(hooked.decide(call, { target }).step).not.toBe("allow");
  };
  fc.assert(fc.property(fc.stringMatching(/^[a-z ]{0,6}$/), damage, law), { ...RUNS, numRuns: 100 });
});

describe("no false alarm", () => {
  const engine = engineOf(
    'enforce hook use std/guard deny bash ["*pytest *", "git * push *", "git push *" ] with "--force" deny bash "* deploy *"',
  );
  const unknown = fc.constantFrom("$A", '"$A"', "$(some-tool)", '"$(some-tool)"', "${A}x");
  const decide = (command) => engine.decide(callOf("bash", command));

  test("a word that is not known does not turn a command into another", () => {
    const start = fc.constantFrom("wc -l", "ls", "git show", "git log -n1", "git ls-files | xargs wc", "basename");
    const law = (command, words) => {
      expect(decide([command, ...words].join(" ")).rule).toBeUndefined();
    };
    fc.assert(fc.property(start, fc.array(unknown, { minLength: 1, maxLength: 3 }), law), RUNS);
  });

  test("a possibility asks, and is worded as one", () => {
    const law = (start, word) => {
      expect(decide(`${start} ${word}`)).toMatchObject({
        decision: "ask",
        reason: expect.stringContaining("could"),
      });
    };
    const splitting = unknown.filter((it) => !it.startsWith('"'));
    fc.assert(fc.property(fc.constantFrom("git push", "git push origin", "git -C src push"), splitting, law), RUNS);
  });
});
