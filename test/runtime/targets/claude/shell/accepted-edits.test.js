import { expect, test } from "vitest";
import { acceptedEditCommands, isAcceptedEdit } from "../../../../../runtime/targets/claude/shell/commands/index.js";
import { argumentsOf } from "./arguments.js";

const accepted = (command) => isAcceptedEdit(argumentsOf(command));

test.each([
  ["cp a b", "mv a b"],
  ["touch a", "touch -c a"],
  ["rm -rf a", "rm -rf $A"],
  ["mkdir -p a", "/bin/mkdir a"],
  ["sed -i s/a/b/g notes.txt", "sed -i s/a/b/w notes.txt"],
  ["sed -i -E s/a/b/ notes.txt", "sed -i -e s/a/b/ notes.txt"],
  ["sed -i s/a/b/ notes.txt", "sed -i 's|a|b|' notes.txt"],
  ["sed -i s/any/b/ notes.txt", "sed -i s/any/unknown/ notes.txt"],
  ["sed --in-place s/a/b/ web/a.ts", "sed -i s/a/b/ web/a.ts"],
])("acceptEdits approves %s but not %s", (yes, no) => {
  expect([accepted(yes), accepted(no)]).toEqual([true, false]);
});

test("every listed command has a form that is approved", () => {
  expect(acceptedEditCommands.filter((name) => !accepted(`${name} s/a/b/ notes.txt`))).toEqual([]);
});
