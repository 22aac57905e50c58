/* oxlint-disable vitest/expect-expect -- `expectText` asserts. */
import { expect, test } from "vitest";
import { startPlayground } from "../support/playground.js";
import { createProject } from "../support/project.js";
import { openPlayground, staticUrl } from "./browser.js";

const POLICY = "#editor .cm-line";
const VERDICT = ".verdict-word";

test("a call is decided part by part, in any mode and target, and a click reveals its rule", async () => {
  const { page, expectText, type, press } = await openPlayground();
  await expectText(VERDICT).toBe("deny");
  await expectText("mark.allow").toBe("npm test\ngit commit -am wip");
  await expectText("mark.deny").toBe("git push --force");
  await page.locator(".verdict .link").click();
  await expectText("#editor .revealed").toMatch(/^deny bash "git push \*".*\n {2}because/);

  await type("git push");
  await expectText(VERDICT).toBe("ask");
  await page.getByLabel("Mode", { exact: true }).selectOption("dontAsk");
  await expectText(VERDICT).toBe("deny");

  await page.getByLabel("Target", { exact: true }).selectOption("Codex");
  await press("Add it");
  await expectText("#editor .cm-line").toContain("target [claude, codex]");

  await page.getByRole("radio", { name: "Read" }).check();
  await press(/^std\/secrets/);
  await expectText("#used-editor .revealed").toMatch(/^deny read/);

  await page.getByRole("radio", { name: "Tool" }).check();
  await page.getByLabel("Tool input").fill("{");
  await expectText("#decision").toMatch(/not a JSON object/);
});

test("the editor highlights, reports, fixes, completes and formats", async () => {
  const { page, expectText, write, type, press, openTab } = await openPlayground();
  await write('allow   bsh "make *"');
  await expectText("#editor .cm-lintRange-error").toBe("bsh");
  await expectText("#editor .token-allow").toBe("allow");
  await press(/^Fix/);
  await expectText("#status").toMatch(/^No problems/);
  await page.keyboard.press("Shift+Alt+F");
  await expectText(POLICY).toBe('allow bash "make *"\n');

  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("use std/secr");
  await page.getByRole("option", { name: "std/secrets" }).click();
  await type("cat .env");
  await expectText(VERDICT).toBe("deny");

  await type("npm test");
  await press("Add to the policy");
  await expectText(VERDICT).toBe("allow");
  await press("Add as a test");
  await expectText("#claims-count").toBe("1/1");
  await openTab("Exported files");
  await expectText("#exports pre").toContain('"Bash(make *)"');
  await openTab("Codex");
  await expectText("#exports h3").toContain(".codex/hooks.json");
});

test("a slow proof holds up neither typing nor decisions, and is dropped once the text changes", async () => {
  const { page, expectText, write, type } = await openPlayground();
  await expectText("#claims-count").toBe("4/4");
  // No policy is slow on every machine, so the next proof is made to go on for ever.
  const [, prover] = page.workers();
  await prover.evaluate(() => {
    const post = postMessage;
    self.postMessage = (message) => {
      while (message.result?.proofs);
      post(message);
    };
  });
  await write('deny bash "make *"\nnever allow bash "make *"');
  await type("make");
  await expectText(".verdict .rule code").toBe('deny bash "make *"');
  await expectText("#status").toBe("Checking…1 rule");
  await write('allow bash "make *"\nnever allow bash "make clean"');
  await expectText(VERDICT).toBe("allow");
  await expectText("#claims-count").toBe("0/1");
  await expectText("#claims .error").toMatch(/does not hold/);
});

test("pasted settings show their dead rules and become a policy, and pasted text stays text", async () => {
  const { page, expectText, type, press, openTab } = await openPlayground();
  const markup = "<img src=x id=planted>";
  await openTab("Import settings");
  await page
    .getByLabel("Paste a Claude Code")
    .fill(JSON.stringify({ permissions: { deny: [`Write(${markup})`, "Bash(rm *)"] } }));
  await expectText("#imported h3").toMatch(/^1 rule does nothing/);
  await expectText("#imported .rows").toContain(markup);
  await press("Open in the editor");
  await expectText(POLICY).toContain(markup);
  await type(`rm '${markup}\u202e'`);
  await expectText(".line").toBe(`rm '${markup}\\u202e'`);
  await expectText(VERDICT).toBe("deny");
  expect(await page.locator("#planted").count()).toBe(0);
});

test("the text outlasts a reload and a change of example, and a link carries it to another browser", async () => {
  const { page, expectText, write, type, press } = await openPlayground(staticUrl(), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const policy = 'deny bash "café *"';
  await write(policy);
  await type("café noir");
  await page.getByLabel("Policy to open").selectOption("Empty");
  await expectText(POLICY).toBe("");
  await page.getByLabel("Policy to open").selectOption("Everyday development");
  await page.reload();
  await expectText(POLICY).toBe(policy);
  await press("Copy link");
  await expectText("#notice").toMatch(/^Copied a link/);
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const other = await openPlayground(link);
  await other.expectText("mark.deny").toBe("café noir");
  await other.write("# Mine now");
  await other.page.reload();
  await other.expectText(POLICY).toBe("# Mine now");
  await other.page.goto(link.slice(0, -20));
  await other.expectText("#notice").toMatch(/damaged or cut short/);
  await other.expectText(POLICY).toBe("# Mine now");
  await other.press("Reset");
  await other.expectText(POLICY).toBe(policy);
  await other.write("# Mine again");
  await other.page.goto(link);
  await other.expectText(POLICY).toBe(policy);
});

test("`permc playground` opens the project's policy, follows the file, and keeps earlier edits", async () => {
  const project = createProject({
    ".claude/policy.perm": 'use "team.perm"\r\n',
    ".claude/team.perm": '\r\ndeny bash "git push *"',
  });
  const { page, expectText, write, press, openTab } = await openPlayground(await startPlayground(project));
  await press(".claude/team.perm:2");
  await expectText("#used-editor .revealed").toBe('deny bash "git push *"');
  await openTab("policy.perm");
  await write("# Edited here");
  project.write(".claude/policy.perm", "# Edited on disk");
  await page.reload();
  await expectText(POLICY).toBe("# Edited on disk");
  await page.getByLabel("Policy to open").selectOption("Earlier edits");
  await expectText(POLICY).toBe("# Edited here");
});

test("it works by keyboard, in the dark, and at a phone's width", async () => {
  const { page, expectText, type } = await openPlayground(staticUrl(), {
    viewport: { width: 340, height: 700 },
    colorScheme: "dark",
  });
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 100);
  expect(await isDark()).toBe(true);
  await page.locator("#theme").press("Enter");
  expect(await isDark()).toBe(false);

  await type(`cat ${"long".repeat(50)}`);
  await expectText(VERDICT).toBe("allow");
  await expectText("#status").toMatch(/^No problems/);
  await page.locator("#editor .cm-content").press("Tab");
  for (const name of ["try", "exports", "claims", "import"]) {
    expect(await page.evaluate(() => document.activeElement.id)).toBe(`${name}-tab`);
    await expectText(`#${name}-panel:visible`).toMatch(/\w{5}/);
    const overflow = (element) => element.scrollWidth - element.clientWidth;
    expect([
      await page.locator("html").evaluate(overflow),
      await page.locator(`#${name}-panel`).evaluate(overflow),
    ]).toEqual([0, 0]);
    await page.keyboard.press("ArrowRight");
  }
});
