import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { TextDocuments } from "vscode-languageserver/node";
import { nodeHost } from "../../runtime/node.js";
import { verify } from "../analysis/testing/verify.js";
import { checkPolicy } from "../checks/index.js";
import { type Compilation, compilePolicy, isCompiled } from "../compile.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { readText, realPathOf, withFiles } from "../host.js";
import type { PolicyFile } from "../policy/load.js";
import { scopeOfFile } from "../project-root.js";
import { uriOf } from "./positions.js";

/** One file, compiled as an entry file. */
export class Analysis {
  private found: readonly Diagnostic[] | undefined;

  constructor(readonly compilation: Compilation) {}

  /** Tests, proofs and lints wait until this is asked for, so that a hover or a completion does not pay for them. */
  get diagnostics(): readonly Diagnostic[] {
    const { compilation } = this;
    return (this.found ??= [
      ...compilation.diagnostics,
      ...(isCompiled(compilation) ? verify(compilation).diagnostics : []),
      ...checkPolicy(compilation),
    ]);
  }

  fileAt(path: string): PolicyFile | undefined {
    return this.compilation.files.find((file) => file.path === path);
  }
}

/** A file in the compilation that it is best understood in. */
export interface View {
  readonly analysis: Analysis;
  readonly file: PolicyFile;
}

/** Compiles the open documents, with their unsaved text in place of what is on disk. */
export class Workspace {
  private readonly analyses = new Map<string, Analysis>();
  private readonly host = withFiles(nodeHost, {
    exists: (path) => this.openAt(path) !== undefined || nodeHost.exists(path),
    // An editor drops the byte order mark when it opens a file, so positions in a closed one do not count it.
    readFile: (path) => this.openAt(path)?.getText() ?? readText(path, nodeHost).replace(/^\uFEFF/, ""),
    realpath: (path) => realPathOf(path, nodeHost),
  });

  constructor(private readonly documents: TextDocuments<TextDocument>) {}

  forget(): void {
    this.analyses.clear();
  }

  analyze(path: string): Analysis {
    const analysis =
      this.analyses.get(path) ??
      new Analysis(
        compilePolicy(this.host.readFile(path), { path, scope: scopeOfFile(path, nodeHost), host: this.host }),
      );
    this.analyses.set(path, analysis);
    return analysis;
  }

  /** The open files that no other open file uses. A used file may lean on its user's `enforce hook`, or mode. */
  entries(): Map<string, Analysis> {
    const all = new Map(
      this.documents
        .keys()
        .map(pathOf)
        .map((path) => [path, this.analyze(path)]),
    );
    // Two files that use each other both stay, so that the cycle is reported.
    const isUsed = (path: string, own: Analysis) =>
      [...all].some(([user, other]) => other.fileAt(path) && !own.fileAt(user));
    return new Map([...all].filter(([path, analysis]) => !isUsed(path, analysis)));
  }

  view(uri: string): View | undefined {
    const path = pathOf(uri);
    const analysis = [...this.entries().values()].find((entry) => entry.fileAt(path));
    const file = analysis?.fileAt(path);
    return analysis && file && { analysis, file };
  }

  /** As the editor spells it, if the file is open. */
  uriFor(path: string): string {
    return this.openAt(path)?.uri ?? uriOf(path);
  }

  private openAt(path: string): TextDocument | undefined {
    return this.documents.all().find(({ uri }) => pathOf(uri) === path);
  }
}

/** An unsaved buffer is given a place in the current directory. */
export function pathOf(uri: string): string {
  return uri.startsWith("file:") ? fileURLToPath(uri) : resolve(encodeURIComponent(uri));
}
