import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve } from "node:path";
import type { Scope } from "../../runtime/core/index.js";
import { nodeHost } from "../../runtime/node.js";
import { type Compilation, compilePolicy } from "../compile.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { readText } from "../host.js";
import { ancestors, DEFAULT_POLICY, scopeOfFile } from "../project-root.js";
import { printDiagnostics, UsageError } from "./output.js";

/** The nearest `.claude/policy.perm`. The one at home is the user's own, and is not taken for a project's. */
export function findPolicy(from = "."): string | undefined {
  const folders = ancestors(resolve(from)).filter((folder, at) => at === 0 || folder !== homedir());
  const path = folders.map((folder) => join(folder, DEFAULT_POLICY)).find((it) => existsSync(it));
  return path && displayPath(path);
}

export function requirePolicy(given: string | undefined): string {
  const path = given ?? findPolicy();
  if (path !== undefined) return path;
  throw new UsageError(
    `there is no ${DEFAULT_POLICY} here or above`,
    "run `permc init` to start one, or name a policy file",
  );
}

export function compileFile(path: string, scope: Scope = scopeOfFile(path, nodeHost), host = nodeHost): Compilation {
  return compilePolicy(readText(path, host), { path, host, scope });
}

export function printPolicyDiagnostics({ files }: Compilation, diagnostics: readonly Diagnostic[]): void {
  printDiagnostics(
    diagnostics,
    files.map(({ source }) => source),
  );
}

/** Relative to the current directory where that is shorter. */
export function displayPath(path: string): string {
  const near = relative("", path);
  return near !== "" && !isAbsolute(near) && near.length <= path.length ? near : path;
}
