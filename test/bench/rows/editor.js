import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { figure, median } from "../figures.js";
import { CLI, createScratch, POLICY } from "../scratch.js";
import { mixedRules, policyOf } from "../workloads.js";

const KEYSTROKES = 21;

/** Each keystroke lengthens a pattern on the first line. The policy stays valid, so every phase and check runs. */
export async function lsp() {
  const scratch = createScratch();
  const server = spawn(process.execPath, [CLI, "lsp"], scratch.place);
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });

  const uri = pathToFileURL(join(scratch.root, POLICY)).href;
  const opening = 'allow bash "typed-';
  const text = `${opening} *"\n${policyOf(mixedRules(1000))}`;
  const cursor = { line: 0, character: opening.length };
  const contentChanges = [{ range: { start: cursor, end: cursor }, text: "a" }];
  const opened = await timeDiagnostics(connection, "didOpen", {
    textDocument: { uri, version: 0, languageId: "perm", text },
  });
  const times = [];
  for (let version = 1; version <= KEYSTROKES; version++) {
    times.push(await timeDiagnostics(connection, "didChange", { textDocument: { uri, version }, contentChanges }));
  }
  connection.dispose();
  server.kill();
  return [
    figure("opening 1,000 rules to diagnostics", opened, " ms"),
    figure("a keystroke to diagnostics", median(times), " ms", { detail: "includes the wait for further keys" }),
  ];
}

async function timeDiagnostics(connection, method, params) {
  const published = new Promise((resolve) => connection.onNotification("textDocument/publishDiagnostics", resolve));
  const start = performance.now();
  await connection.sendNotification(`textDocument/${method}`, params);
  const { version, diagnostics } = await published;
  const time = performance.now() - start;
  assert.equal(version, params.textDocument.version);
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === 1),
    [],
  );
  return time;
}
