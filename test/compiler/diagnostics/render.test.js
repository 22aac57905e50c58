import picocolors from "picocolors";
import { expect, test } from "vitest";
import { compilePolicy } from "../../../compiler/compile.js";
import { renderDiagnostic } from "../../../compiler/diagnostics/render.js";
import { nodeHost } from "../../../runtime/node.js";

function render(source, colour = false) {
  const { diagnostics, files } = compilePolicy(source, { path: "policy.perm", host: nodeHost });
  return `\n${diagnostics.map((it) => renderDiagnostic(it, files[0].source, picocolors.createColors(colour))).join("\n\n")}\n`;
}

test("several errors, each with its frame and help", () => {
  expect(render('mode acceptEdit\n\tdeny read "$HOME/.ssh"\ndeny bash "aws *" except "aws s3 ls"'))
    .toMatchInlineSnapshot(`
    "
    error[unknown-mode]: \`acceptEdit\` is not a mode
     --> policy.perm:1:6
    1 | mode acceptEdit
      |      ^^^^^^^^^^
      = help: did you mean \`acceptEdits\`?

    error[invalid-path]: \`$HOME/.ssh\` would never match, since variables are not expanded
     --> policy.perm:2:12
    2 |   deny read "$HOME/.ssh"
      |             ^^^^^^^^^^^^
      = help: write \`~/.ssh\`

    error[needs-hook]: this rule needs \`enforce hook\`, since a native \`bash\` rule cannot have an exception
     --> policy.perm:3:1
    3 | deny bash "aws *" except "aws s3 ls"
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      = help: add \`enforce hook\` to the policy
    "
  `);
});

test("control characters in the source stay text", () => {
  const output = render('deny tool "\\u001b[2J" # \u001b]0;title\u0007');
  expect(output).not.toContain("\u001b");
  expect(output).toContain("# \\u001b]0;title\\u0007");
});

test("a long line is shown around the place", () => {
  const output = render(`allow bash [${'"a", '.repeat(500)}nope, ${'"b", '.repeat(500)}]`);
  expect(output).toMatch(/….*nope.*…/);
  expect(output.length).toBeLessThan(500);
});

test("colour is there when asked for", () => expect(render("mode nope", true)).toContain("\u001b[31m"));
