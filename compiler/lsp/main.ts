import { TextDocument } from "vscode-languageserver-textdocument";
import {
  createConnection,
  DidChangeWatchedFilesNotification,
  ErrorCodes,
  Message,
  type Position,
  type ResponseMessage,
  StreamMessageReader,
  StreamMessageWriter,
  TextDocuments,
  TextDocumentSyncKind,
  type TextEdit,
} from "vscode-languageserver/node";
import { formatPolicy, layoutFor, PolicySyntaxError } from "../../grammar/format/format.js";
import { nameAt } from "../editor/names.js";
import { completionItems } from "./completion-items.js";
import { collectDiagnostics, quickFixes } from "./diagnostics.js";
import { hover } from "./hover.js";
import { findDefinition, rename } from "./navigation.js";
import { offsetOf, rangeOf } from "./positions.js";
import { pathOf, type View, Workspace } from "./workspace.js";

/** Keystrokes closer together than a pause share one analysis. It blocks completion, so a slower one waits longer. */
const PAUSE_MILLISECONDS = { least: 40, most: 400 };

const writer = new StreamMessageWriter(process.stdout);
const reader = new StreamMessageReader(process.stdin);
const connection = createConnection(reader, writer, { messageStrategy: { handleMessage } });
let isShutDown = false;
const documents = new TextDocuments(TextDocument);
const workspace = new Workspace(documents);
let folders: string[] = [];
let published = new Set<string>();
let pending: NodeJS.Timeout | undefined;
let pause = PAUSE_MILLISECONDS.least;

connection.onInitialize(({ workspaceFolders, rootUri, capabilities }) => {
  const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
  folders = uris.filter((uri) => uri.startsWith("file:")).map(pathOf);
  if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) connection.onInitialized(watchPolicies);
  return {
    serverInfo: { name: "permc" },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      completionProvider: { triggerCharacters: ["{", "/", '"'] },
      hoverProvider: true,
      definitionProvider: true,
      renameProvider: { prepareProvider: true },
      codeActionProvider: { codeActionKinds: ["quickfix"] },
      documentFormattingProvider: true,
    },
  };
});

connection.onShutdown(() => {
  isShutDown = true;
  clearTimeout(pending);
});
reader.onClose(() => process.exit(isShutDown ? 0 : 1));

/** After `shutdown` the protocol allows only `exit`: a request gets an error, and any other notification is dropped. */
function handleMessage(message: Message, next: (message: Message) => void | Promise<void>): void | Promise<void> {
  if (!isShutDown || (Message.isNotification(message) && message.method === "exit")) return next(message);
  if (!Message.isRequest(message)) return undefined;
  const error = { code: ErrorCodes.InvalidRequest, message: "the server has shut down" };
  const refusal: ResponseMessage = { jsonrpc: "2.0", id: message.id, error };
  return writer.write(refusal);
}

function watchPolicies(): void {
  connection.client
    .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*.perm" }] })
    .catch(log);
}

function refresh(): void {
  workspace.forget();
  clearTimeout(pending);
  pending = setTimeout(() => void publish().catch(log), pause);
}

/** Files that had diagnostics last time get an empty list, which clears them. */
async function publish(): Promise<void> {
  const started = performance.now();
  const found = collectDiagnostics(workspace);
  pause = Math.min(Math.max(performance.now() - started, PAUSE_MILLISECONDS.least), PAUSE_MILLISECONDS.most);
  const uris = new Set([...documents.keys(), ...found.keys(), ...published]);
  published = new Set(found.keys());
  await Promise.all(
    [...uris].map((uri) =>
      connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics: found.get(uri) ?? [] }),
    ),
  );
}

function log(failure: unknown): void {
  connection.console.error(String(failure));
}

interface AtPosition {
  readonly textDocument: { readonly uri: string };
  readonly position: Position;
}

function at<Result>(
  { textDocument, position }: AtPosition,
  answer: (view: View, offset: number) => Result,
): Result | undefined {
  const view = workspace.view(textDocument.uri);
  return view && answer(view, offsetOf(view.file.source, position));
}

async function format(document: TextDocument): Promise<TextEdit[]> {
  const text = document.getText();
  try {
    const newText = await formatPolicy(text, await layoutFor(pathOf(document.uri)));
    return newText === text
      ? []
      : [{ range: { start: document.positionAt(0), end: document.positionAt(text.length) }, newText }];
  } catch (failure) {
    // The syntax error is already on show.
    if (failure instanceof PolicySyntaxError) return [];
    throw failure;
  }
}

documents.onDidChangeContent(refresh);
documents.onDidSave(refresh);
documents.onDidClose(refresh);
connection.onDidChangeWatchedFiles(refresh);

connection.onCompletion((request) => at(request, ({ file }, offset) => completionItems(file, offset)) ?? []);
connection.onHover((request) => at(request, hover));
connection.onDefinition((request) => at(request, (view, offset) => findDefinition(view, offset, workspace)));
connection.onPrepareRename((request) =>
  at(request, ({ file }, offset) => {
    const name = nameAt(file, offset);
    return name && rangeOf(file.source, name);
  }),
);
connection.onRenameRequest((request) => {
  // Closed files may have changed since they were last read.
  workspace.forget();
  return at(request, (view, offset) => rename(view, offset, request.newName, workspace, folders));
});
connection.onCodeAction(({ textDocument: { uri }, range }) => {
  const view = workspace.view(uri);
  return view ? quickFixes(view, uri, range) : [];
});
connection.onDocumentFormatting(({ textDocument }) => {
  const document = documents.get(textDocument.uri);
  return document ? format(document) : [];
});

documents.listen(connection);
connection.listen();
