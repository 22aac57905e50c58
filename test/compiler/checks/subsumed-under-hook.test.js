import { expect, test } from "vitest";
import { found } from "../../support/checks.js";

const subsumed = (source, options) => found("subsumed-rule", source, options).length;

test.each([
  'deny bash ["git *--force*", "git push --force *"]',
  'ask bash ["* -rf*", "rm -rf *"]',
  'deny edit ["*.pem", "./keys/a.pem"]',
])("a rule that only the text of another covers is needed under the hook: %s", (source) => {
  expect([subsumed(source), subsumed(`enforce hook ${source}`)]).toEqual([1, 0]);
});

test.each([
  'deny bash ["git push *", "git push --force *"]',
  'deny bash ["git p*", "git push --force *"]',
  'deny bash ["rm -rf *", "rm -rf build *"]',
  'deny edit ["./keys/**", "./keys/a.pem"]',
  'allow bash ["git *--dry-run*", "git push --dry-run *"]',
])("a rule that is covered in every spelling is still reported: %s", (source) => {
  expect(subsumed(`enforce hook ${source}`)).toBe(1);
});

test("a settings file's rule does not stand in for one that the hook reads", () => {
  const [source, local] = ['deny bash "git push *"', { deny: ["Bash(git *)"] }];
  expect([subsumed(source, { local }), subsumed(`enforce hook ${source}`, { local })]).toEqual([1, 0]);
});
