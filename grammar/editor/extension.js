import { commands, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { serverCommand } from "./server-command.js";

let client;
let restarts = Promise.resolve();

export function activate({ subscriptions }) {
  const policies = workspace.createFileSystemWatcher("**/*.perm");
  // Queued, so that two quick changes cannot leave two servers running. The client shows its own failures.
  const restart = () => (restarts = restarts.then(() => start(policies)).catch(() => {}));
  subscriptions.push(
    policies,
    commands.registerCommand("permc.restart", restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("permc.path") && restart()),
  );
  return restart();
}

export async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

async function start(fileEvents) {
  await deactivate();
  // The server may be the workspace's own code.
  if (!workspace.isTrusted) return;
  const folders = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const server = serverCommand(workspace.getConfiguration("permc").get("path"), folders);
  const documentSelector = [{ language: "perm", scheme: "file" }];
  client = new LanguageClient("permc", "permc", server, { documentSelector, synchronize: { fileEvents } });
  await client.start();
}
