import { describe, expect, test } from "vitest";
import { makeOffers } from "../../../compiler/project/tidy/offers.js";
import { differenceBetween, revisionOf, tidy } from "../../../compiler/project/tidy/tidy.js";

const open = (source) => revisionOf(source, "/nowhere/app/.claude/policy.perm");

/** It also checks the two promises: no decision changes, and a second run changes nothing. */
function tidied(source) {
  const before = open(`mode default\n${source}`);
  const after = tidy(before);
  expect(differenceBetween(before, after)).toMatchObject({ changes: [], doubts: [] });
  expect(tidy(open(after.source)).source).toBe(after.source);
  return after.source.replace("mode default\n", "");
}

describe("tidy", () => {
  test("drops dead, duplicate and covered rules, and groups the rest by program", () => {
    const source = `allow bash ["make lint", "cargo test *", "tox *", "cargo test --all", "make lint"]
      allow native "Write(src/**)"
      deny bash ["rm *", "rm -rf *"]
      allow bash ["cargo build *", "make test", "rm -r build"]`;
    expect(tidied(source)).toBe(
      'deny bash "rm *"\n\nallow bash "cargo {build,test} *"\nallow bash "make {lint,test}"\nallow bash "tox *"\n',
    );
  });

  test("sets apart what can run anything, out of the braces that hid it", () => {
    expect(tidied('allow bash "{tox,python,mypy,bash} *"')).toMatch(
      /^allow bash \["mypy \*", "tox \*"\]\n\n# These can run any code.*\nallow bash \["bash \*", "python \*"\]\n$/,
    );
  });

  test("keeps comments, each with its rules", () => {
    const source =
      '# Top\n\n# Build\nallow bash "make b"\nallow bash "make a"\n\nallow bash "tox" # mine\n# Gone\nallow bash "make a"\n\n# End\n';
    expect(tidied(source)).toBe(
      '# Top\n\n# Build\nallow bash "make {a,b}"\n\nallow bash "tox" # mine\n# Gone\n\n# End\n',
    );
  });

  test("keeps word for word what is more than a plain rule", () => {
    const source = `enforce hook
use std/secrets
let tools = ["tox", "nox"]
allow bash "\${tools} *"
deny bash "git push *" when branch = "main"
deny bash "git push *" waivable
ask bash "make deploy"
  because "It is live."
waive read ".env.test" from std/secrets
  because "It holds none."
# permc-ignore runs-anything
allow bash "python *"
allow bash "{npm,pnpm} run {a,b}"
`;
    expect(tidied(source).split("\n")).toEqual(expect.arrayContaining(source.split("\n")));
  });

  test("keeps a rule that a guard of another file covers or overrules", () => {
    const rules = 'deny read ".env"\n\nallow read "./.env.local"\n';
    expect(tidied(`use std/secrets\n${rules}`)).toContain(rules);
  });

  test("keeps a covered rule that still counts, as where auto mode sets the wider one aside", () => {
    expect(tidy(open('mode auto\nallow bash ["python *", "python a.py"]')).source).toContain("python a.py");
  });

  test("reads a file as it is really saved", () => {
    const source = '# A\nallow bash "make b"\nallow bash "make a"\n';
    expect(tidy(open(`\uFEFF${source.trim().replaceAll("\n", "\r\n")}`)).source).toBe(tidy(open(source)).source);
  });
});

describe("offers", () => {
  const offered = (source, choose = () => true) => makeOffers(tidy(open(`mode default\n${source}`)), choose);

  test("replace a family by a `that` rule, narrow a risky rule and drop a one-off, each with its difference", async () => {
    const rules = '["gh pr view *", "gh issue list *", "python *", "curl *", "kill 4312"]';
    const { revision, offers } = await offered(`enforce hook\nallow bash ${rules}`);
    expect(offers.map(({ kind }) => kind)).toEqual(["families", "narrow", "one-offs"]);
    expect(offers.at(-1).difference.changes).toMatchObject([{ call: { input: { command: "kill 4312" } } }]);
    expect(revision.source.split("\n").slice(2).filter(Boolean)).toEqual([
      'allow bash "curl *" that [fetches, edits]',
      'allow bash "gh *" that queries',
      'allow bash "python *" that [queries, builds, edits]',
    ]);
  });

  test("replace many rules by a standard file", async () => {
    const { revision } = await offered('allow bash "cargo {build,test,check,clippy,fmt}"');
    expect(revision.source).toBe("mode default\n\nuse std/rust\n");
  });

  test("change nothing unless accepted, and never break a test", async () => {
    const source = 'allow bash ["kill 4312", "kill 5000"]\ntest "t" { expect allow bash "kill 5000" }';
    expect((await offered(source, () => false)).revision.source).toContain("4312");
    expect((await offered(source)).revision.source).toContain('allow bash "kill 5000"\ntest');
  });
});
