import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { activate, deactivate } from "../../../grammar/editor/extension.js";
import manifest from "../../../grammar/editor/manifest.json" with { type: "json" };
import { serverCommand } from "../../../grammar/editor/server-command.js";

const editor = vi.hoisted(() => ({ isTrusted: false, running: new Set() }));

vi.mock("vscode", () => ({
  commands: { registerCommand: (_, run) => (editor.restart = run) },
  workspace: Object.assign(editor, {
    createFileSystemWatcher: () => ({}),
    getConfiguration: () => new Map(),
    onDidChangeConfiguration: () => ({}),
    onDidGrantWorkspaceTrust: (listener) => (editor.onTrust = listener),
  }),
}));

vi.mock("vscode-languageclient/node", () => ({
  LanguageClient: class {
    start = async () => editor.running.add(this);
    stop = async () => editor.running.delete(this);
    isRunning = () => editor.running.has(this);
  },
}));

const folder = mkdtempSync(join(tmpdir(), "permc-editor-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("runs one server, and only once the workspace is trusted", async () => {
  await activate({ subscriptions: [] });
  expect(editor.running.size).toBe(0);
  editor.isTrusted = true;
  await Promise.all([editor.onTrust(), editor.restart()]);
  expect(editor.running.size).toBe(1);
  await deactivate();
  expect(editor.running.size).toBe(0);
});

test("prefers the setting, then the workspace's copy, then PATH", () => {
  expect(serverCommand("", [folder])).toMatchObject({ command: "permc", args: ["lsp"] });
  const local = join(folder, "node_modules/permc/dist/permc.cjs");
  mkdirSync(dirname(local), { recursive: true });
  writeFileSync(local, "");
  expect(serverCommand("", [folder])).toEqual({ command: "node", args: [local, "lsp"] });
  expect(serverCommand("/opt/permc", [folder])).toEqual({ command: "/opt/permc", args: ["lsp"] });
});

test("packages to a .vsix with every file that the manifest names", () => {
  const vsix = join(folder, "permc.vsix");
  execFileSync(process.execPath, ["grammar/editor/package.config.js", vsix]);
  const { languages, grammars } = manifest.contributes;
  // A zip file holds its entries' names uncompressed.
  const archive = readFileSync(vsix, "latin1");
  for (const file of ["./package.json", manifest.main, languages[0].configuration, grammars[0].path]) {
    expect(archive.includes(file.replace("./", "extension/")), file).toBe(true);
  }
});
