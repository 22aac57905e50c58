import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { nodeHost } from "../../../runtime/node.js";
import { type Snapshot, snapshotOf } from "../../editor/snapshot.js";
import { describeCause } from "../../file-error.js";
import { scopeOfFile } from "../../project-root.js";
import { printable } from "../../text.js";
import { action, examples } from "../command.js";
import { EXIT, print, printError, UsageError } from "../output.js";
import { createPlaygroundServer, LOOPBACK } from "../playground-server.js";
import { compileFile, findPolicy } from "../policy-file.js";

const HIGHEST_PORT = 65_535;

export function register(program: Command): void {
  program
    .command("playground")
    .summary("try a policy in a browser")
    .description(
      "Serve a page where you can edit this project's policy and try calls against it, and print its URL. Only this machine can reach it. Nothing is written.",
    )
    .argument("[policy]", "default: the nearest .claude/policy.perm, or else the examples")
    .option("--port <number>", "the port to listen on (default: any free one)", parsePort)
    .addHelpText("after", examples("permc playground", "permc playground --port 8080"))
    .action(action(run));
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`It must be a number from 0 to ${HIGHEST_PORT}.`);
}

async function run(given: string | undefined, { port = 0 }: { readonly port?: number }): Promise<number> {
  const folder = join(nodeHost.packageDirectory(), "dist", "playground");
  if (!existsSync(folder)) throw new UsageError("the playground is not built", "run `npm run build` in permc's folder");
  const path = given ?? findPolicy();
  const readProject = () => (path === undefined ? null : readSnapshot(path));
  // A policy that cannot be read is reported here, and not only in the browser.
  readProject();
  const server = createPlaygroundServer(folder, readProject).listen(port, LOOPBACK);
  await once(server, "listening").catch((cause: NodeJS.ErrnoException) => {
    const reason = cause.code === "EADDRINUSE" ? "it is in use" : describeCause(cause);
    throw new UsageError(`cannot listen on port ${port}: ${reason}`, "choose another, or leave out --port");
  });
  print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  printError(
    `Open that address to try ${path === undefined ? "the examples" : printable(path)}. Press Ctrl-C to stop.`,
  );
  return EXIT.success;
}

function readSnapshot(path: string): Snapshot {
  const scope = scopeOfFile(path, nodeHost);
  const entry = compileFile(path, scope).files.find(({ file }) => file === path);
  if (entry) return snapshotOf(entry, `.claude/${basename(path)}`, scope);
  throw new UsageError(`\`${path}\` is over one of the compiler's limits`, "run `permc check` to see which");
}
