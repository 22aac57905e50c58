/* The prover describes what the runtime approves without a rule. These tests fail when the two drift apart. */
import { expect, test } from "vitest";
import { approvalsFor } from "../../../compiler/analysis/approvals/approvals.js";
import { casesOf } from "../../../compiler/analysis/approvals/regions.js";
import { callsAbout } from "../../../compiler/analysis/examples.js";
import { text } from "../../../compiler/analysis/languages/build.js";
import { Rulebook } from "../../../compiler/analysis/rulebook.js";
import { compiledOf, sequences } from "./support.js";

const NAMES = "agent-memory tasks worktrees .claude .git .config git skills launch.json x.md".split(" ");
const paths = ({ home, root }) =>
  [home, root, `${home}/.claude`, `${root}/.claude`, `${home}/.claude/projects/-home-user-my-project/memory`].flatMap(
    (start) => sequences(NAMES, 3).map((names) => [start, ...names].join("/")),
  );

const WORDS = "timeout 5 nice -n xargs CI=1 make ls rm git remote branch -D -v".split(" ");
const HOOK_WORDS = "set -e exit read env sudo bash -c A=1 export eval exec make".split(" ");
/** A line of assignments runs no command. */
const commands = (words) => () =>
  sequences(words, 3)
    .flatMap((it) => [it.join(" "), `${it.join(" ")} make`])
    .filter((line) => !/^(?:\w+=1 ?)+$/.test(line));

test.each([
  ["Read", "default", "", paths],
  ["Edit", "plan", "", paths],
  ["Edit", "acceptEdits", "", paths],
  ["Bash", "acceptEdits", 'allow bash "make *"', commands(WORDS)],
  ["Bash", "default", 'enforce hook allow bash "make *"', commands(HOOK_WORDS)],
])(
  "all that %s approves in %s is accounted for",
  (domain, mode, source, textsIn) => {
    const book = Rulebook.of(compiledOf(source));
    const [layout] = book.layouts;
    const isApproved = (it) =>
      book.engine(layout).decide(callsAbout(domain, it, layout, [domain])[0], { mode }).decision === "allow";
    const approved = textsIn(layout).filter(isApproved);
    const isAccountedFor = (it) => {
      for (const question of casesOf({ book, layout, mode, domain, tools: [domain], language: text(it) }))
        for (const { language, outside = [] } of approvalsFor(question))
          if (language.has(it) && !outside.some((exclusion) => exclusion(it))) return true;
      return false;
    };
    expect(approved.length).toBeGreaterThan(50);
    expect(approved.filter((it) => !isAccountedFor(it))).toEqual([]);
  },
  60_000,
);
