import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const FOLDER = "dist/playground";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

let browser, host;

/** The built folder on a plain static host, below the root and with no headers of ours. */
export const staticUrl = () => `http://127.0.0.1:${host.address().port}/some/folder/`;

beforeAll(async () => {
  const files = new Map(readdirSync(FOLDER).map((name) => [`/some/folder/${name}`, readFileSync(`${FOLDER}/${name}`)]));
  host = createServer(({ url }, response) => {
    const path = url.replace(/\/$/, "/index.html");
    response.writeHead(files.has(path) ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain" });
    response.end(files.get(path));
  }).listen(0, "127.0.0.1");
  await once(host, "listening");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

afterAll(async () => {
  await browser?.close();
  host.close();
});

/**
 * Opens the playground in a fresh profile. The test fails on any error in the page, which includes a breach of the
 * content security policy, and on any request for something outside the folder.
 */
export async function openPlayground(url = staticUrl(), options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(url.replace(/#.*/, "")) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  await page.locator("#editor .cm-content[aria-label]").waitFor();
  return {
    page,
    /** Waits for what it is compared with. */
    expectText: (selector) => expect.poll(async () => (await page.locator(selector).allTextContents()).join("\n")),
    write: async (policy) => {
      await page.locator("#editor .cm-content").focus();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(policy);
    },
    type: (command) => page.getByRole("textbox", { name: "Command" }).fill(command),
    press: (name) => page.getByRole("button", { name }).first().click(),
    openTab: (name) => page.getByRole("tab", { name }).click(),
  };
}
