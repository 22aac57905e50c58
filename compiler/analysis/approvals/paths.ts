import { foldCase } from "../../../runtime/paths/case.js";
import { isProtected } from "../../../runtime/paths/protected.js";
import { buildTable } from "../../table/build.js";
import { ANYTHING, anyText, choice, glob, text } from "../languages/build.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import { type Exclusion, excluding } from "../languages/search.js";
import { AND_BELOW, insideLanguage } from "../path-language.js";
import type { Claim } from "../rulebook.js";
import { engineIn, type World } from "../world.js";
import { type Approval, byRules, type Question } from "./approval.js";

const OWN_FILES = "the client, which keeps such files for itself,";
const WORKTREES = "/.claude/worktrees";

export function* readApprovals(question: Question): Generator<Approval> {
  const { book, world } = question;
  yield { language: insideLanguage(world), by: "the client, which reads the working directories without a rule," };
  yield* byRules(question, "Read");
  const isNativeStop = ({ rule, clauses }: Claim) => rule.effect !== "allow" && !clauses;
  const held = [book.exclusion("Edit", world, isNativeStop), protectedPaths];
  for (const approval of byRules(question, "Edit")) yield { ...approval, outside: held };
  const folders = [sessionFolder(world), "tasks", "teams", "agent-memory"];
  yield {
    language: text(`${world.home}/.claude/`, choice(...folders.map((it) => text(it, AND_BELOW)))),
    by: OWN_FILES,
  };
}

export function* editApprovals(question: Question, wholeTool: readonly Approval[]): Generator<Approval> {
  const { world, mode } = question;
  if (mode !== "plan") {
    const byMode = mode === "acceptEdits" ? [{ language: insideLanguage(world), by: mode }] : [];
    for (const approval of [...wholeTool, ...byRules(question, "Edit"), ...byMode])
      yield { ...approval, outside: [protectedPaths] };
    yield { language: text(`${world.root}/.claude/launch.json`), by: OWN_FILES };
  }
  yield* memoryFolders(world).map((folder) => notesIn(folder, world));
}

/** What the client approves outside the working directories is moot where a setting blocks it. */
export function blockedPaths({ book, world, domain }: Question): Exclusion[] {
  const { permissions } = book.table.settings;
  const blocksReads =
    permissions.blockReadsOutsideWorkingDirectories || permissions.blockFileToolReadsOutsideWorkingDirectories;
  if (!(domain === "Read" ? blocksReads : domain === "Edit" && permissions.blockWritesOutsideWorkingDirectories))
    return [];
  const exempt = [`${world.home}/.claude`, ...(permissions.blockReadsExemptPaths ?? [])];
  const open = [insideLanguage(world), ...exempt.map((path) => text(foldCase(path), ANYTHING))];
  return [excluding(difference([ANYTHING], open))];
}

/** Asks the runtime which name makes this path a protected one, and rules out every path with that name. */
export function protectedPaths(path: string): Language | undefined {
  if (!isProtected(path)) return undefined;
  const folder = foldersOf(path).find((it) => isProtected(`${it}/x`) && !it.startsWith(WORKTREES));
  const file = path.slice(path.lastIndexOf("/"));
  const named = folder ? anyText(text(folder, AND_BELOW)) : isProtected(file) ? anyText(text(file)) : undefined;
  // A worktree is a project of its own, so its `.claude` protects nothing.
  const language = named && folder?.includes("/.claude") ? difference([named], [glob(["", WORKTREES, ""])]) : named;
  return language?.has(path) ? language : undefined;
}

/** Each name in the path, and then each two in a row, with a slash in front. */
function foldersOf(path: string): string[] {
  const names = path.match(/\/[^/]+/g) ?? [];
  const pairs = names.slice(1).map((name, at) => `${names[at]}${name}`);
  return [...names.filter((name) => name !== "/.claude"), ...names, ...pairs];
}

function sessionFolder({ root }: World): string {
  return `projects/${root.replaceAll(/[^a-z\d]/g, "-")}`;
}

function memoryFolders(world: World): string[] {
  return [
    ...["agent-memory", "agent-memory-local"].map((name) => `${world.root}/.claude/${name}`),
    ...["agent-memory", `${sessionFolder(world)}/memory`].map((name) => `${world.home}/.claude/${name}`),
  ];
}

/** The client writes notes without asking, but not below every name. The runtime is asked which names those are. */
function notesIn(folder: string, world: World): Approval {
  const barred: Exclusion = (path) => {
    const engine = engineIn(world, buildTable([], { permissions: {} }));
    const isBarred = (name: string) =>
      engine.decide({ tool: "Write", input: { file_path: `${folder}${name}/x.md` } }).decision !== "allow";
    const parents = foldersOf(path.slice(folder.length, path.lastIndexOf("/")));
    const name = parents.find((it) => !it.includes("/.claude") && isBarred(it));
    return name === undefined ? undefined : glob([folder, `${name}/`, ""]);
  };
  return { language: glob([`${folder}/`, ".md"]), outside: [barred], by: OWN_FILES };
}
