import { resolve } from "node:path";
import { parse } from "jsonc-parser";
import { isRecord } from "../../../runtime/call.js";
import type { SystemHost } from "../../../runtime/host.js";
import { MOST_FILE_BYTES } from "../../limits.js";
import { readWord } from "./front-matter.js";
import { markdownUnder } from "./markdown-files.js";

export type ProjectHost = Pick<SystemHost, "exists" | "readdir" | "readExactly" | "realpath">;

interface TaskFile {
  readonly programs: RegExp;
  readonly files: readonly string[];
  readonly read: (text: string) => string[];
}

const TASK_FILES: readonly TaskFile[] = [
  { programs: /^(?:npm|pnpm|yarn|bun|turbo|lerna|node)$/, files: ["package.json"], read: keysUnder("scripts") },
  { programs: /^composer$/, files: ["composer.json"], read: keysUnder("scripts") },
  { programs: /^deno$/, files: ["deno.json", "deno.jsonc"], read: keysUnder("tasks") },
  { programs: /^g?make$/, files: ["GNUmakefile", "makefile", "Makefile"], read: matches(/^((?:[\w./-]|\\:)+) *:/gm) },
  { programs: /^task$/, files: ["Taskfile.yml", "Taskfile.yaml"], read: taskfileNames },
];

/** What the project's files say about a name in a rule. A file that cannot be read says nothing. */
export class ProjectFiles {
  private readonly tasks = new Map<string, readonly string[]>();
  private agentNames: readonly string[] | undefined;

  constructor(
    private readonly root: string,
    private readonly host: ProjectHost,
  ) {}

  /** The scripts, targets or tasks that the project defines for a program. */
  tasksOf(program: string): readonly string[] {
    const source = TASK_FILES.find(({ programs }) => programs.test(program));
    const names = this.tasks.get(program) ?? source?.files.flatMap((file) => source.read(this.read(file))) ?? [];
    this.tasks.set(program, names);
    return names;
  }

  /** The names of the subagents that the project defines. */
  agents(): readonly string[] {
    try {
      return (this.agentNames ??= markdownUnder(resolve(this.root, ".claude/agents"), this.host).flatMap(
        (file) => readWord(this.read(file), "name") ?? [],
      ));
    } catch {
      return [];
    }
  }

  /** Whether something is there that is no folder. It is never opened, since it may hold a secret. */
  isFile(name: string): boolean {
    const path = resolve(this.root, name);
    try {
      if (this.host.exists(path)) this.host.readdir(path);
      return false;
    } catch (cause) {
      return (cause as NodeJS.ErrnoException).code === "ENOTDIR";
    }
  }

  private read(name: string): string {
    try {
      return this.host.readExactly(resolve(this.root, name), MOST_FILE_BYTES) || "";
    } catch {
      return "";
    }
  }
}

function keysUnder(key: string): TaskFile["read"] {
  return (text) => {
    const json: unknown = parse(text);
    const tasks = isRecord(json) && json[key];
    return isRecord(tasks) ? Object.keys(tasks) : [];
  };
}

function matches(pattern: RegExp): TaskFile["read"] {
  return (text) => [...text.matchAll(pattern)].map(([, name = ""]) => name.replaceAll("\\:", ":"));
}

/** The tasks of an included file go by its name and a colon. */
function taskfileNames(text: string): string[] {
  return text.split(/^(?=\w)/m).flatMap((section) => {
    const names = matches(/^ {2}["']?([\w:-]+)["']?:(?!\S)/gm)(section);
    return section.startsWith("includes:") ? names.map((it) => `${it}:`) : section.startsWith("tasks:") ? names : [];
  });
}
