import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI, createProject } from "../../support/project.js";

/** Starts `permc lsp` in a new project and talks to it over its real standard streams. */
export async function startEditor(files = {}) {
  const project = createProject(files);
  const server = spawn(process.execPath, [CLI, "lsp", "--stdio"], { cwd: project.root, env: project.env });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });
  const published = new Map();
  const documents = new Map();
  const uri = (file) => pathToFileURL(project.path(file)).href;
  connection.onNotification(
    "textDocument/publishDiagnostics",
    (params) => void published.set(params.uri, params.diagnostics),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri: uri("."), capabilities: {} });

  return {
    uri,
    server,
    connection,
    /** Opens or changes a file. A `‸` in the text marks the cursor, which the returned function sends with a request. */
    async type(file, marked) {
      const text = marked.replace("‸", "");
      const version = (documents.get(uri(file))?.version ?? 0) + 1;
      const document = TextDocument.create(uri(file), "perm", version, text);
      const textDocument = { uri: uri(file), version };
      documents.set(uri(file), document);
      published.clear();
      await (version === 1
        ? connection.sendNotification("textDocument/didOpen", {
            textDocument: { ...textDocument, languageId: "perm", text },
          })
        : connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] }));
      const position = document.positionAt(Math.max(0, marked.indexOf("‸")));
      return (method, more) => connection.sendRequest(`textDocument/${method}`, { textDocument, position, ...more });
    },
    diagnostics: (file) => vi.waitUntil(() => published.get(uri(file)), { timeout: 60_000 }),
    applied: (file, edits) =>
      TextDocument.applyEdits(
        documents.get(uri(file)) ?? TextDocument.create("", "perm", 0, project.read(file)),
        edits,
      ),
  };
}
