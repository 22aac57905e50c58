import { describe, expect, test } from "vitest";
import { fileUse } from "../../../../../runtime/targets/claude/shell/commands/index.js";
import { argumentsOf } from "./arguments.js";

const useOf = (command) => fileUse(argumentsOf(command));
const joined = (args) => args.map((arg) => arg.text).join(" ");

describe("fileUse", () => {
  test.each([
    ["head -n 5 a", "5 a", ""],
    ["cut -sd / -f 1 a", "a", ""],
    ["cat a -n", "a -n", ""],
    ["cat /dev/stdin /dev/null", "/dev/null", ""],
    ["ls -la", ".", ""],
    ["diff --from=a -uXb c", "a b c", ""],
    ["diff --exclude=a b c", "b c", ""],
    ["grep -A 3 --include a pattern b", "b", ""],
    ["grep -rne pattern a", "a", ""],
    ["grep -f a b", "a b", ""],
    ["grep -r pattern", ".", ""],
    ["awk -F / -v a=1 program b", "b", ""],
    ["jq --arg a b filter c", "filter c", ""],
    ["find a -name b -path c -exec cat d ;", "a c", ""],
    ["git -C a diff --stat b /c /dev/null", "a/b /c", ""],
    ["git grep pattern", ".", ""],
    ["sed -n 1p a", "a", ""],
    ["sed 1d a", "a", "a"],
    ["sed -i '' s/a/b/ c", "c", "c"],
    ["sed -ne /a/p b", "/a/p b", "/a/p b"],
    ["tee -a a /dev/null", "", "a"],
    ["cp src/a b/", "src/a", "src/a b/ b/a"],
    ["mv --target-directory=b a", "a", "b a b/a"],
    ["/bin/rm -- -a", "", "-a"],
  ])("%s reads %j and writes %j", (command, reads, writes) => {
    const use = useOf(command);
    expect([joined(use.reads), joined(use.writes)]).toEqual([reads, writes]);
  });

  test.each(["", "du a", "git log a", "/bin/cat a", "test -f a", "__proto__ a"])("has nothing on %j", (command) => {
    expect(useOf(command)).toBeUndefined();
  });

  test("only rm and rmdir remove", () => {
    const names = ["rm", "rmdir", "/bin/rm", "mv", "touch"];
    expect(names.filter((name) => useOf(`${name} a`).removes)).toEqual(["rm", "rmdir", "/bin/rm"]);
  });

  test("a path cut from a word is as uncertain as the word", () => {
    expect(useOf("grep --file=*.txt").reads).toEqual([{ text: "*.txt", glob: true, unknown: false }]);
  });

  test.each([
    ["cp a b", "cp -r a b", "options"],
    ["find . -name '*.ts'", "find . -name *.ts", "glob"],
    ["find . -print", "/usr/bin/find . -delete", "-delete"],
    ["awk '/a|b/'", `awk '{print | "sh"}'`, "pipe"],
    ["awk '/system/'", "gawk '{system($1)}'", "system"],
    ["awk -Ff 1", "awk -f a", "option"],
    ["jq .includes", "jq .include", "module"],
    ["test 1 -eq 1", "test a -eq 1", "number"],
  ])("a pattern may approve %s but not %s", (plain, hazardous, reason) => {
    expect(useOf(plain)?.unchecked).toBeUndefined();
    expect(useOf(hazardous).unchecked).toContain(reason);
  });
});
