// Why a line is not approved. Under the hook, the reason has to name what the hook stumbled on.
import { expect, test } from "vitest";
import { bash, engineInWorld } from "../support/hook.js";

const engine = engineInWorld("enforce hook use std/dev");

test.for([
  ["grep a\\ b /opt/notes", "`/opt/notes` is outside the working directories"],
  ["(cd src; cat /opt/notes)", "`/opt/notes` is outside the working directories"],
  ["go vet ../other/...", "since `../other/...` is outside the project"],
  ["npm i left-pad", "which installs"],
  ["for f in a b; do frob $f; done", "permc does not know the program `frob`"],
  ["git -c core.pager=frob log", "permc does not know the program `frob`"],
  ["gh pr frob", "permc does not know the subcommand `frob` of `gh pr`"],
  ["tar --frob -tf a.tar", "permc does not know what the option `--frob` makes `tar` do"],
  ["pwd x", "permc does not know what `pwd` does with `x`"],
  ["cp a $X", "the value of `$X` is not known"],
  ["LD_PRELOAD=x make", "the variable `LD_PRELOAD` may change what it does"],
  ["/opt/tool/run", "`/opt/tool/run` is a file from outside the project"],
  ['bash -c "f() { ls; }"', "permc cannot follow a function definition"],
])("%s asks, saying %s", ([line, words]) => {
  const { decision, reason } = engine.decide(bash(line));
  expect([decision, reason]).toEqual(["ask", expect.stringContaining(words)]);
  expect(engine.explain(bash(line)).parts.map((part) => part.reason)).toContain(reason);
  expect(engine.decide(bash(line), { mode: "dontAsk" }).reason).toBe(`${reason}, and dontAsk denies what would ask`);
});

test.for(["", "enforce hook observe"])("with %j the reason is Claude Code's, since its rules decide", (start) => {
  const { reason } = engineInWorld(`${start} allow bash "grep *"`).decide(bash("grep a\\ b f"));
  expect(reason).toContain("no pattern can approve this line");
});
