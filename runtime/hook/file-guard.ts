import type { Rule } from "../call.js";
import type { Access } from "../matcher.js";
import { matchPath } from "../paths/rules.js";
import type { Case } from "./case.js";
import type { NamedFile } from "./command/files.js";
import { contents } from "./contents.js";
import { pathKeys } from "./keys.js";
import { entriesOf, expandGlob, isGlob, realPath } from "./line/glob.js";
import { fillHoles, hasHole, isUnknown } from "./line/holes.js";
import { withHookRestrictions } from "./matcher.js";

interface FileStop {
  readonly rule: Rule;
  readonly file: string;
  /** False if it depends on what is not known. */
  readonly certain: boolean;
}

const LONGEST_PATH = 4096;

/** The deny rule, or else the ask rule, that stops this use of an absolute path. Either end of a symlink counts. */
export function pathRule(access: Access, path: string, it: Case): Rule | undefined {
  const spellings = it.context.workspace.spellings(path);
  const byHook = (effect: "deny" | "ask", kind: Access) => (spelling: string) =>
    matchPath(withHookRestrictions(it, pathKeys(kind, spelling, it.context)), effect, kind, [spelling]);
  const find = (effect: "deny" | "ask", kind: Access) =>
    matchPath(it.context, effect, kind, spellings) ??
    (it.rules.has(effect, kind) ? spellings.map(byHook(effect, kind)).find(Boolean) : undefined);
  return find("deny", access) ?? (access === "Edit" ? find("deny", "Read") : undefined) ?? find("ask", access);
}

export function hasPathRules({ context, rules }: Case): boolean {
  const has = (access: Access) =>
    (["deny", "ask"] as const).some((it) => context.rules.has(it, access) || rules.has(it, access));
  return has("Read") || has("Edit");
}

/** The rules that stop a command's use of a file that it names. */
export function fileStops(named: NamedFile, cwd: string, it: Case, spend: (steps: number) => void): FileStop[] {
  const { workspace } = it.context;
  const { text, guesses = [] } = named.file;
  const from = hasHole(cwd) ? it.context.cwd : cwd;
  const matches = (pattern: string) => (isGlob(pattern) ? expandGlob(pattern, from, { workspace, spend }, true) : []);
  const check = (certain: boolean) => (file: string) => {
    spend(1);
    if (file.length > LONGEST_PATH || !isMeant(file, from, named, it)) return [];
    const paths = locations(file, from, it).flatMap((path) => [
      path,
      ...(named.whole ? contents(path, named.writes, it) : []),
    ]);
    spend(paths.length);
    const rules = paths.flatMap((path) => pathRule(named.writes ? "Edit" : "Read", path, it) ?? []);
    return rules.map((rule) => ({ rule, file, certain }));
  };
  if (!isUnknown(text)) return check(true)(fillHoles(text, "0"));
  const likely = guesses.filter((guess) => !hasHole(guess)).flatMap((guess) => [guess, ...matches(guess)]);
  return [...likely.flatMap(check(true)), ...possibleFiles(text, matches).flatMap(check(false))];
}

/** `"$DIR/.env"` may be the `.env` here or at home, and `.e$X` any file that starts so. A bare `$X` says nothing. */
function possibleFiles(text: string, matches: (pattern: string) => string[]): string[] {
  const name = text.slice(text.lastIndexOf("/") + 1);
  const [, below] = /^[\ufdd0\ufdd1]+\/(.*)/s.exec(text) ?? [];
  const paths = below === undefined ? [text] : [below, `~/${below}`];
  const telling = fillHoles(name, "") !== "" && !isUnknown(name.charAt(0));
  return paths.flatMap((path) => [
    ...(fillHoles(path, "") === "" ? [] : [fillHoles(path, "\uffff")]),
    ...(telling ? matches(fillHoles(path, "*")) : []),
  ]);
}

function isMeant(file: string, cwd: string, named: NamedFile, it: Case): boolean {
  const {
    assumed,
    descends,
    needs,
    file: { globbed },
  } = named;
  const { workspace } = it.context;
  if (file === "" || file === "-" || /^\/dev\/(?:null|std\w+|fd\/\d+)$/.test(file)) return false;
  const path = workspace.resolve(file, cwd);
  const isDirectory = () => entriesOf(path, workspace.host) !== undefined;
  if (needs === "..") return entriesOf(workspace.resolve("..", path), workspace.host) !== undefined;
  if (needs === ".") return realPath(path, workspace.host) !== undefined;
  if (globbed && !descends) return !isDirectory();
  if (!assumed || /^\S*[./]\S*$/.test(file)) return true;
  return realPath(path, workspace.host) !== undefined && !isDirectory();
}

/** After a symlink, `..` leads somewhere else than the text suggests. */
function locations(file: string, cwd: string, { context: { workspace } }: Case): string[] {
  const path = workspace.resolve(file, cwd);
  const real = file.includes("..")
    ? realPath(file.startsWith("/") ? file : `${cwd}/${file}`, workspace.host)
    : undefined;
  return real && real !== path ? [path, real] : [path];
}
