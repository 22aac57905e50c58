import { describe, expect, test } from "vitest";
import { RuleIndex } from "../../../compiler/analysis/cover.js";

const deny = (native) => ({ native, effect: "deny" });
const indexOf = (natives) => new RuleIndex(natives.map(deny));

describe("cover", () => {
  test.each([
    ["Bash(git push *)", ["Bash(git *)"]],
    ["Bash(git push:*)", ["Bash(git push)", "Bash(git push **)"]],
    ["Bash(git push)", ["Bash"]],
    ["Agent(model:opus)", ["Agent"]],
    ["mcp__db__drop_*", ["mcp__db"]],
    ["WebFetch(domain:api-*.x.com)", ["WebFetch(domain:*.x.com)"]],
    ["Read(/src/a.pem)", ["Read(*.pem)"]],
    ["Read(~/.ssh/id_*)", ["Read(//**/.ssh/**)"]],
    ["Read(key[12])", ["Read(key1)", "Read(key2)"]],
    ["Read(a*)", ["Read(a)", "Read(a?*)"]],
  ])("%s is covered by %j", (native, natives) => {
    const covering = indexOf(["Bash(unrelated)", ...natives]).cover(deny(native));
    expect(covering?.map((rule) => rule.native)).toEqual(natives);
  });

  test.each([
    ["Bash(git*)", ["Bash(git *)"]],
    ["Bash", ["Bash(**)"]],
    ["Read(a)", ["Read", "Edit(a)"]],
    ["Read(/src/**)", ["Read(~/**)"]],
    ["Read(.env)", ["Read(/**/.env)"]],
    ["Read(.env.*)", ["Read(.env*)", "Read(!.env.example)"]],
    ["WebFetch(domain:x.com)", ["WebFetch(domain:*.x.com)"]],
    ["Write(does-nothing)", ["Write"]],
  ])("%s is not covered by %j", (native, natives) => {
    expect(indexOf(natives).cover(deny(native))).toBeUndefined();
  });

  test("a rule in the index is compared with the others that are admitted", () => {
    const rules = ["Bash(a *)", "Bash(a b *)", "Bash(a*)"].map(deny);
    const index = new RuleIndex(rules);
    expect(index.cover(rules[2])).toBeUndefined();
    expect(index.cover(rules[1])).toEqual([rules[0]]);
    expect(index.cover(rules[1], (other) => other !== rules[0])).toEqual([rules[2]]);
  });
});
