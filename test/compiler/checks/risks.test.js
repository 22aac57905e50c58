import { expect, test } from "vitest";
import { isFitToSuggest, isRisky } from "../../../compiler/checks/tables/risks.js";

test.each(["git *", "awk *", "git config *", "gh api *", "ssh prod *", "sudo apt *", "psql *", "helm delete a"])(
  "%s is neither adopted nor suggested",
  (command) => {
    expect([isRisky(`Bash(${command})`), isFitToSuggest(`Bash(${command})`)]).toEqual([true, false]);
  },
);

test.each(["npm install *", "git rebase *", "go run *", "make *", "make clean *", "rg *", "tar xf *"])(
  "%s is adopted, since a person agreed to it, but not suggested",
  (command) => {
    expect([isRisky(`Bash(${command})`), isFitToSuggest(`Bash(${command})`)]).toEqual([false, false]);
  },
);

test.each(["Bash(cargo test *)", "Bash(pytest *)", "Edit(/deploy/**)", "mcp__db__get_row"])("%s is fit", (native) => {
  expect(isFitToSuggest(native)).toBe(true);
});
