import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isReadOnly, readOnlyExamples } from "../../../../../runtime/targets/claude/shell/commands/index.js";
import { argumentsOf } from "./arguments.js";

const readOnly = (command, guardsReads = false) => isReadOnly(argumentsOf(command), guardsReads);

describe("isReadOnly", () => {
  test.each([
    ["a flag must be listed", "sort -rn a", "sort -o b a"],
    ["only switches cluster", "grep -rn -A 3 a", "grep -rnA 3 a"],
    ["only a search takes an attached number", "grep -A3 a", "sort -k2"],
    ["a switch takes no value", "git status --porcelain", "git status --porcelain=v1"],
    ["a value must be there", "git rev-parse --short HEAD", "git rev-parse HEAD --short"],
    ["a value does not start with a dash", "git tag --sort=-creatordate", "git log --author=-a"],
    ["a number is digits", "tree -L 2", "tree -L two"],
    ["flags end at `--` for most commands", "sort -- -o", "tree -- -o"],
    ["a quoted dollar counts where flags are listed", "echo 'a$'", "grep 'a$' b"],
    ["a glob decides alone", "grep --anything 'a$' *.md", "sort *.txt"],
    ["an unknown word could be anything", "ls a", "ls $A"],
    ["the name has no directory", "ls", "/bin/ls"],
    ["git's own options hide the subcommand", "git log", "git --no-pager log"],
    ["an operand creates a branch", "git branch --list a", "git branch a --list"],
    ["a remote is not contacted", "git remote show -n origin", "git remote show origin"],
    ["a signature is not checked", "git log --format=%h", "git log --format=%GS"],
    ["a reflog is not changed", "git reflog show main", "git reflog expire"],
    ["the daemon is the local one", "docker ps -a", "docker ps -aH other"],
    ["the clock is not set", "date +%F", "date 0101"],
    ["environments stay hidden", "ps aux", "ps auxe"],
    ["jq does not read the environment", "jq .name a", "jq env.HOME"],
    ["printf evaluates nothing", "printf %d 1", "printf %d a"],
    ["uniq has no output file", "uniq -c", "uniq a b"],
    ["sed prints by number", "sed -n 1,5p a", "sed -n /a/p a"],
    ["sed substitutes only in a pipe", "sed s/a/b/", "sed s/a/b/ a"],
    ["find has no action", "find . -name -delete", "find . -print -delete"],
    ["xargs runs a harmless command", "xargs -0 wc -l", "xargs -0 rm"],
  ])("%s", (_, yes, no) => {
    expect([readOnly(yes), readOnly(no)]).toEqual([true, false]);
  });

  test("a rule on reads stops xargs from feeding a reader, and is assumed unless denied", () => {
    expect(readOnly("xargs grep a", true)).toBe(false);
    expect(readOnly("xargs echo", true)).toBe(true);
    expect(isReadOnly(argumentsOf("xargs grep a"))).toBe(false);
  });

  test.each(["", "__proto__", "git constructor", "'git status'", "grep --toString a"])("turns down %j", (command) => {
    expect(readOnly(command)).toBe(false);
  });
});

describe("readOnlyExamples", () => {
  const examples = readOnlyExamples();

  test("each is read-only, alone or with the few words that it needs", () => {
    const needs = { jq: ".", sed: "-n 1p", "git remote show": "-n origin" };
    expect(examples.filter((example) => !readOnly(`${example} ${needs[example] ?? ""}`))).toEqual([]);
  });

  test("every read-only command starts with one", () => {
    const word = fc.constantFrom(...examples.flatMap((example) => example.split(" ")), "-n", "push", "a");
    const command = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(" "));
    const approved = fc.sample(command, { seed: 1, numRuns: 1000 }).filter((text) => readOnly(text));
    expect(approved.length).toBeGreaterThan(100);
    expect(approved.filter((text) => !examples.some((example) => `${text} `.startsWith(`${example} `)))).toEqual([]);
  });
});
