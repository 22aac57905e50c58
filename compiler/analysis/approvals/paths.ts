import { foldCase } from "../../../runtime/core/index.js";
import { isProtected } from "../../../runtime/targets/protected.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { isClaude } from "../clauses.js";
import { anyText, ANYTHING, choice, glob, text } from "../languages/build.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import { excluding, type Exclusion } from "../languages/search.js";
import { type DirectoryLayout, engineIn } from "../layout.js";
import { AND_BELOW, insideLanguage } from "../path-language.js";
import type { Claim } from "../rulebook.js";
import { type Approval, byRules, type Question } from "./approval.js";

const OWN_FILES = "Claude Code, which keeps such files for itself,";
const WORKTREES = "/.claude/worktrees";

export function* readApprovals(question: Question): Generator<Approval> {
  const { book, layout } = question;
  yield { language: insideLanguage(layout), by: "Claude Code, which reads the working directories without a rule," };
  yield* byRules(question, "Read");
  const isNativeStop = ({ rule, clauses }: Claim) => rule.effect !== "allow" && !clauses;
  // The hook lets an `edit` allow rule read whatever it matches. Claude Code first asks whether the edit would pass.
  const held = isClaude(question) ? [book.exclusion("Edit", layout, isNativeStop), protectedPaths] : [];
  for (const approval of byRules(question, "Edit")) yield { ...approval, outside: held };
  const folders = [sessionFolder(layout), "tasks", "teams", "agent-memory"];
  yield {
    language: text(`${layout.home}/.claude/`, choice(...folders.map((it) => text(it, AND_BELOW)))),
    by: OWN_FILES,
  };
}

export function* editApprovals(question: Question, wholeTool: readonly Approval[]): Generator<Approval> {
  const { layout, mode } = question;
  if (mode !== "plan") {
    const byMode = mode === "acceptEdits" ? [{ language: insideLanguage(layout), by: mode }] : [];
    for (const approval of [...wholeTool, ...byRules(question, "Edit"), ...byMode])
      yield { ...approval, outside: [protectedPaths] };
    yield { language: text(`${layout.root}/.claude/launch.json`), by: OWN_FILES };
  }
  yield* memoryFolders(layout).map((folder) => notesIn(folder, layout));
}

/** What Claude Code approves outside the working directories is moot where a setting blocks it. */
export function blockedPaths({ book, layout, domain }: Question): Exclusion[] {
  const { permissions } = book.table.settings;
  const blocksReads =
    permissions.blockReadsOutsideWorkingDirectories || permissions.blockFileToolReadsOutsideWorkingDirectories;
  if (!(domain === "Read" ? blocksReads : domain === "Edit" && permissions.blockWritesOutsideWorkingDirectories))
    return [];
  const exempt = [`${layout.home}/.claude`, ...(permissions.blockReadsExemptPaths ?? [])];
  const open = [insideLanguage(layout), ...exempt.map((path) => text(foldCase(path), ANYTHING))];
  return [excluding(difference([ANYTHING], open))];
}

/** Asks the runtime which name makes this path a protected one, and rules out every path with that name. */
export function protectedPaths(path: string): Language | undefined {
  if (!isProtected(path)) return undefined;
  const folder = foldersOf(path).find((it) => isProtected(`${it}/x`) && !it.startsWith(WORKTREES));
  const file = path.slice(path.lastIndexOf("/"));
  // A worktree is a project of its own, so the `.claude` that holds it protects nothing.
  const below = folder?.endsWith("/.claude") ? difference([AND_BELOW], [text("/worktrees", ANYTHING)]) : AND_BELOW;
  const language = folder ? anyText(text(folder, below)) : isProtected(file) ? anyText(text(file)) : undefined;
  return language?.has(path) ? language : undefined;
}

/** Each name in the path, and then each two in a row, with a slash in front. */
function foldersOf(path: string): string[] {
  const names = path.match(/\/[^/]+/g) ?? [];
  const pairs = names.slice(1).map((name, at) => `${names[at]}${name}`);
  return [...names.filter((name) => name !== "/.claude"), ...names, ...pairs];
}

function sessionFolder({ root }: DirectoryLayout): string {
  return `projects/${root.replaceAll(/[^a-z\d]/g, "-")}`;
}

function memoryFolders(layout: DirectoryLayout): string[] {
  return [
    ...["agent-memory", "agent-memory-local"].map((name) => `${layout.root}/.claude/${name}`),
    ...["agent-memory", `${sessionFolder(layout)}/memory`].map((name) => `${layout.home}/.claude/${name}`),
  ];
}

/** Claude Code writes notes without asking, but not below every name. The runtime is asked which names those are. */
function notesIn(folder: string, layout: DirectoryLayout): Approval {
  const barred: Exclusion = (path) => {
    const engine = engineIn(layout, buildTable([], { permissions: {} }));
    const isBarred = (name: string) =>
      engine.decide({ tool: "Write", input: { file_path: `${folder}${name}/x.md` } }).decision !== "allow";
    const parents = foldersOf(path.slice(folder.length, path.lastIndexOf("/")));
    const name = parents.find((it) => !it.includes("/.claude") && isBarred(it));
    return name === undefined ? undefined : glob([folder, `${name}/`, ""]);
  };
  return { language: glob([`${folder}/`, ".md"]), outside: [barred], by: OWN_FILES };
}
