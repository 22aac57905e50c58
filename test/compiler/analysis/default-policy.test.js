/* Proofs and diffs with what only the hook knows: `that`, conditions, waivers and other targets. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCommands } from "../../../compiler/analysis/commands/start.js";
import { describeExample } from "../../../compiler/analysis/describe.js";
import { outcomeOf } from "../../../compiler/analysis/diff/change.js";
import { diffRules } from "../../../compiler/analysis/diff/diff.js";
import { diffSettings, settingsOf } from "../../../compiler/analysis/diff/settings.js";
import { optionsFor } from "../../../compiler/analysis/examples.js";
import { Budget } from "../../../compiler/analysis/languages/search.js";
import { describeProofs, verifyInvariants } from "../../../compiler/analysis/never/invariants.js";
import { prove } from "../../../compiler/analysis/never/prove.js";
import { Rulebook } from "../../../compiler/analysis/rulebook.js";
import { callOf } from "../../../compiler/calls.js";
import * as families from "../../../std/commands/index.js";
import { codesOf, ROOT } from "../../support/policy.js";
import { compiledOf } from "./support.js";

const DEFAULT = "enforce hook use std/guard use std/dev mode default\n";
const bookOf = (source) => Rulebook.of(compiledOf(source));
const claimOf = (claim) => compiledOf(`never allow ${claim}`).policy.invariants[0];

test.for(["git push *", "git push --force *", "curl *", "rsync *", "kubectl delete *", "npm publish *", "rm *"])(
  "an allow rule for another program leaves `never allow bash %j` proved under the hook",
  (pattern) => {
    const source = `enforce hook mode default allow bash "make test *" never allow bash "${pattern}"`;
    expect(verifyInvariants(compiledOf(source))).toEqual([]);
  },
);

describe("on the default policy", () => {
  const book = bookOf(DEFAULT);

  test.each([
    'bash "git push *" that sends',
    'bash "git push --force *" that destroys in bypassPermissions',
    'bash "git reset --hard *"',
    'bash "sudo *" in bypassPermissions',
    'bash "npm publish *" that sends in bypassPermissions',
    'bash "kubectl *" that [sends, destroys]',
    'bash "npm run deploy *"',
    'bash "python -c *"',
    'bash "node -e *" in acceptEdits',
    'bash "curl * | sh"',
    'bash "curl * | sh" in bypassPermissions',
    'bash "cat /etc/passwd"',
    "bash all that sends",
    "bash all that [destroys, reveals] in bypassPermissions",
    'read ".env"',
    'read "~/.ssh/**" in bypassPermissions',
    'edit "./.claude/settings.json" in acceptEdits',
    'fetch "*.pastebin.com"',
    "mcp all",
  ])("never allow %s is proved", (claim) => {
    expect(prove(book, claimOf(claim)).kind).toBe("proved");
  });

  test.each([
    ['bash "git push *"', "git push --dry-run"],
    ['bash "git push *" except "git push --dry-run *"', "git push x --dry-run"],
    ['bash "curl *"', "curl -V"],
    ['bash "curl * | bash*"', "| bash x"],
    ['bash "rm -rf /*"', "my-project/dist"],
    ["bash all that sends in bypassPermissions", "git push"],
    ["bash all that installs", " ci"],
    ['read ".env*" except ".env.example"', ".env.sample"],
    ['edit "./.github/workflows/**"', "> .github/workflows/x"],
  ])("never allow %s is refuted by %s", (claim, call) => {
    expect(describeExample(prove(book, claimOf(claim)).counterexample)).toContain(call);
  });

  test("a claim that only a harmless form breaks is told what to add", () => {
    const [{ help }] = verifyInvariants(compiledOf(`${DEFAULT}never allow bash "terraform apply *"`));
    expect(help).toContain("add `that sends`");
  });

  test.each([
    ['allow bash "git status *" that reads', []],
    ['ask bash "rm *" that destroys', []],
    ['allow bash "git push *"', ['newly-allowed bash "git push"']],
    ['deny bash "git push *" when branch = "main"', ['newly-denied bash "git push" when branch = "main"']],
    ['deny bash "make *" when target = codex', ['newly-denied bash "make" when target = codex']],
    ['waive bash "gh auth token" from std/guard because "a"', ['no-longer-denied bash "gh auth token"']],
    ['waive read ".env.test" from std/guard because "a"', ['newly-allowed read ".env.test"']],
  ])("adding %s", (line, expected) => {
    const { changes, doubts, waivers } = diffRules(book, bookOf(DEFAULT + line));
    expect(changes.map((change) => `${change.kind} ${describeExample(change)}`)).toEqual(expected);
    expect([doubts, waivers.map(({ edit }) => edit)]).toEqual([[], line.startsWith("waive") ? ["added"] : []]);
  });
});

test("a waiver that lasts longer is a difference, though no call changes today", () => {
  const until = (day) =>
    bookOf(`use std/secrets enforce hook waive read ".env.test" from std/secrets until "${day}" because "a"`);
  expect(diffRules(until("2098-01-01"), until("2099-01-01")).waivers).toMatchObject([{ edit: "extended" }]);
});

test("a waiver lifts a rule, and not the `never` beside it", () => {
  const codesWith = (never) => {
    const files = { [`${ROOT}/.claude/base.perm`]: `deny read ".env*" waivable ${never}` };
    return codesOf('enforce hook use "base.perm" waive read ".env.test" from "base.perm" because "a"', { files });
  };
  expect(codesWith('never allow read ".env*"')).toEqual(["never-violated"]);
  expect(codesWith('never allow read ".env*" except ".env.test"')).toEqual([]);
});

describe("targets", () => {
  const CURL = 'never allow bash "curl *"';

  test.each([
    [
      `target [claude, codex] ${CURL}`,
      ["never-uncovered"],
      "1 invariant proved for Claude Code; 0 of 1 invariant proved for Codex",
    ],
    [`target [claude, codex] ask bash "curl *" ${CURL}`, [], "1 invariant proved for Claude Code and Codex"],
    ['target [claude, codex] never allow mcp "db"', [], "1 invariant proved for Claude Code and Codex"],
    ['target codex ask edit "./ci/**" never allow edit "./ci/**"', [], "1 invariant proved for Codex"],
    [`target [claude, copilot] ${CURL}`, [], "1 invariant proved for Claude Code and Copilot"],
    [`enforce hook allow bash "curl *" when target = codex ${CURL}`, [], "1 invariant proved"],
  ])("%s", (source, codes, summary) => {
    const compiled = compiledOf(`mode default ${source}`);
    expect([verifyInvariants(compiled).map(({ code }) => code), describeProofs(compiled)]).toEqual([codes, summary]);
  });

  test("a rule for one target breaks the claim there", () => {
    const compiled = compiledOf(`target [claude, codex] allow bash "curl *" when target = codex ${CURL}`);
    expect(verifyInvariants(compiled)).toMatchObject([
      { code: "never-violated", message: expect.stringContaining("in Codex") },
    ]);
  });

  test("a target that is dropped is a difference", () => {
    const sides = ["target [claude, codex]", "enforce hook"].map((it) => settingsOf(compiledOf(it).table, {}));
    expect(diffSettings(...sides)).toMatchObject([{ name: "targets" }]);
  });
});

describe("against the engine", () => {
  const wrappers = fc.constantFrom("", "", "", "env ", "timeout 5 ", "uv run ", "npx ", "CI=1 ", "xargs ");

  test("no claim is proved of a command that runs", () => {
    const examples = Object.values(families)
      .flatMap((specs) => specs.flatMap((spec) => Object.keys(spec.examples)))
      .filter((it) => /^(?:[\w=:./-]+(?: |$))+$/.test(it));
    const setting = fc.constantFrom(
      [DEFAULT, "default", "claude"],
      [DEFAULT, "acceptEdits", "claude"],
      [DEFAULT, "bypassPermissions", "claude"],
      [DEFAULT, "default", "codex"],
      ['enforce hook allow bash "{git,npm,make,docker,cargo} *" ask bash all that destroys', "default", "claude"],
      ["enforce hook allow bash all that [sends, installs, builds] deny bash all that edits", "default", "copilot"],
    );
    const books = new Map();
    let checked = 0;
    const law = ([source, mode, target], wrapper, example, tail, length, hasThat, disk) => {
      const book = books.get(source) ?? books.set(source, bookOf(source)).get(source);
      const [[layout], command] = [book.layouts, wrapper + example + tail];
      if (book.engine(layout, disk).decide(callOf("bash", command), { mode, target }).decision !== "allow") return;
      const words = command.split(" ");
      const pattern = length > words.length ? command : [...words.slice(0, length), "*"].join(" ");
      const that = hasThat ? readCommands(command, layout, disk)[0]?.does.slice(0, 1) : undefined;
      const claim = { subject: "bash", pattern, mode, that: that?.length ? that : undefined };
      // A proof takes far less. It is the search for a counterexample that is cut short.
      expect(prove(book, claim, { target, budget: new Budget(4000) }).kind).not.toBe("proved");
      checked++;
    };
    const tail = fc.constantFrom("", "", " --help", " --dry-run", " x");
    const inputs = [
      setting,
      wrappers,
      fc.constantFrom(...examples),
      tail,
      fc.nat(5),
      fc.boolean(),
      fc.constantFrom("bare", "full"),
    ];
    fc.assert(fc.property(...inputs, law), { seed: 13, numRuns: 250 });
    expect(checked).toBeGreaterThan(60);
  });

  test("policies that are called equivalent decide alike, and each change is real", () => {
    const patterns = fc.constantFrom("all", '"git *"', '"git *"', '"git push *"', '"git status"');
    const that = fc.constantFrom("", "", "that sends", "that [sends, destroys]", "that [reads, edits]");
    const clause = fc.constantFrom(
      "",
      "",
      "",
      'when branch = "main"',
      'when branch = ["main", "dev"]',
      'except "git push -n *"',
    );
    const rule = fc.tuple(fc.constantFrom("allow bash", "ask bash", "deny bash"), patterns, that, clause);
    const commands = [
      "git status",
      "git push",
      "git push -n",
      "git push -f",
      "git commit -m x",
      "git status > a",
      "env git push",
      "git -C src status",
      "git x",
      "make",
      "gh pr create",
    ];
    const examples = commands.flatMap((it) =>
      ["main", "dev", "x"].map((branch) => ({ call: callOf("bash", it), given: { branch } })),
    );
    const verdicts = [];
    const law = (shared, other, at) => {
      // The added rule differs from one that is there in one part, so that it is often redundant.
      const lists = [shared, [...shared, shared[0].with(at, other[at])]];
      const books = lists.map((list) => bookOf(`enforce hook ${list.flat().join(" ")}`));
      const differs = (example, mode) =>
        new Set(books.map((it) => outcomeOf(it.engine(it.layouts[0]).decide(example.call, optionsFor(example, mode)))))
          .size > 1;
      const { changes, doubts } = diffRules(...books, 16_000);
      verdicts.push(changes.length > 0 ? "different" : doubts.length > 0 ? "unsettled" : "equivalent");
      expect(changes.filter((it) => !differs(it, it.mode))).toEqual([]);
      if (verdicts.at(-1) !== "equivalent") return;
      expect(examples.filter((it) => differs(it, "default"))).toEqual([]);
    };
    fc.assert(fc.property(fc.array(rule, { minLength: 1, maxLength: 3 }), rule, fc.nat(3), law), {
      seed: 13,
      numRuns: 30,
    });
    for (const kind of ["different", "equivalent"])
      expect(verdicts.filter((it) => it === kind).length).toBeGreaterThan(4);
  });
});
