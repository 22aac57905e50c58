import type { SyntaxTree, UseStatement } from "../../grammar/ast.js";
import { parse, suggest } from "../../grammar/index.js";
import type { SystemHost } from "../../runtime/host.js";
import { type Location, startOfFile } from "../diagnostics/diagnostic.js";
import { overLimit, replaceWith, type Reporter } from "../diagnostics/reporter.js";
import { describeCause } from "../file-error.js";
import { readText, realPathOf } from "../host.js";
import { LIMITS } from "../limits.js";
import { SourceText } from "../source-text.js";
import { type FileNames, locateFile, locateStd } from "./locate.js";
import { problems } from "./problems.js";
import { stdNames } from "./std.js";

export interface PolicyFile extends FileNames {
  readonly source: SourceText;
  readonly tree: SyntaxTree;
  readonly isStd: boolean;
  /** The file that each `use` statement leads to. */
  readonly uses: ReadonlyMap<UseStatement, PolicyFile>;
}

/** A file and all that it uses, at any depth. */
export function filesFrom(file: PolicyFile): Set<PolicyFile> {
  const files = new Set([file]);
  for (const reached of files) for (const used of reached.uses.values()) files.add(used);
  return files;
}

/** Parses a policy and everything that it uses. */
export class Loader {
  /** Each once, and after the files that it uses: the entry file comes last. */
  readonly files: PolicyFile[] = [];
  private readonly loaded = new Map<string, PolicyFile>();
  private readonly loading = new Map<string, FileNames>();
  private length = 0;

  constructor(
    private readonly base: string,
    private readonly host: SystemHost,
    private readonly reporter: Reporter,
  ) {}

  load(names: FileNames, text: string, isStd = false): PolicyFile {
    this.length += text.length;
    if (this.length > LIMITS.sourceLength) {
      throw overLimit(
        "the policy has too many characters",
        LIMITS.sourceLength,
        "fold rules into lists",
        startOfFile(names.file),
      );
    }
    const source = new SourceText(names.file, text);
    const { tree, problems: syntaxProblems } = parse(text);
    for (const { start, end, ...problem } of syntaxProblems) {
      this.reporter.report({ severity: "error", ...problem }, source.locate({ start, end }));
    }
    const identity = this.identify(names.path);
    this.loading.set(identity, names);
    const file = { ...names, source, tree, isStd, uses: this.followUses(tree, names, source) };
    this.loading.delete(identity);
    this.loaded.set(identity, file);
    this.files.push(file);
    return file;
  }

  private followUses(tree: SyntaxTree, from: FileNames, source: SourceText): Map<UseStatement, PolicyFile> {
    const uses = new Map<UseStatement, PolicyFile>();
    for (const statement of tree.statements) {
      if (statement.kind !== "use") continue;
      const location = source.locate(statement.source);
      const names = this.locate(statement, from, location);
      const used = names && this.follow(statement, names, location);
      if (used) uses.set(statement, used);
    }
    return uses;
  }

  private locate({ source: { kind, text } }: UseStatement, from: FileNames, location: Location): FileNames | undefined {
    const names = kind === "name" ? locateStd(text, this.host) : locateFile(text, from, this.base, this.host);
    if (names) return names;
    const guess = kind === "name" ? suggest(text, stdNames(this.host)) : undefined;
    const problem = kind === "name" ? problems.unknownStd(text, guess) : problems.fileNotFound(text);
    this.reporter.report(problem, location, guess ? replaceWith(guess, location) : undefined);
    return undefined;
  }

  private follow(
    { source: { kind, text } }: UseStatement,
    names: FileNames,
    location: Location,
  ): PolicyFile | undefined {
    const identity = this.identify(names.path);
    const known = this.loaded.get(identity);
    if (known) return known;
    if (this.loading.has(identity)) {
      const cycle = [...this.loading.values()].slice([...this.loading.keys()].indexOf(identity));
      this.reporter.report(problems.useCycle([...cycle, names].map(({ name }) => name)), location);
      return undefined;
    }
    if (this.loading.size > LIMITS.useDepth) {
      throw overLimit("`use` is nested too deeply", LIMITS.useDepth, "use the files from one place", location);
    }
    if (this.loading.size + this.loaded.size > LIMITS.usedFiles) {
      throw overLimit("the policy uses too many files", LIMITS.usedFiles, "join some of them", location);
    }
    const content = this.read(names.path, text, location);
    return content === undefined ? undefined : this.load(names, content, kind === "name");
  }

  private read(path: string, written: string, location: Location): string | undefined {
    try {
      return readText(path, this.host);
    } catch (cause) {
      this.reporter.report(problems.unreadableFile(written, describeCause(cause)), location);
      return undefined;
    }
  }

  private identify(path: string): string {
    return realPathOf(path, this.host);
  }
}
