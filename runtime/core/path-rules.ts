// How `read` and `edit` rules match a path.
import { isExcepted } from "./exceptions.js";
import type { Context, Request } from "./context.js";
import { type Anchor, foldCase, matchesPath, type PathPattern } from "./pattern.js";
import type { Effect, RuleIndex, Selector, TableRule } from "./table.js";
import { NO, YES } from "./text.js";
import type { Workspace } from "./workspace.js";

function directoriesAt(anchor: Anchor, { workspace, cwd }: Pick<Context, "workspace" | "cwd">, isAllow = false) {
  if (anchor === "./")
    return isAllow ? [cwd, ...(cwd === workspace.cwd ? [workspace.realCwd] : [])] : [cwd, ...workspace.directories];
  if (anchor !== "/") return [anchor === "~/" ? workspace.home : "/"];
  return [workspace.root, workspace.realRoot, ...(isAllow ? [] : workspace.disk.worktreesOf(workspace.root))];
}

/** A deny or ask holds in every working directory or worktree, and a relative allow only where the call starts. */
export function coversPath(pattern: PathPattern, path: string, context: Context, isAllow = false): boolean {
  return [...new Set(directoriesAt(pattern.anchor, context, isAllow))].some((directory) => {
    const rest = context.workspace.relative(directory, path);
    return rest !== undefined && matchesPath(pattern, rest === "" ? [] : foldCase(rest).split("/"));
  });
}

/** The rules whose pattern covers this very path, and whose exceptions do not. Their `when` is not tested. */
export function pathRules(effect: Effect, subject: "read" | "edit", path: string, request: Request): TableRule[] {
  if (!request.rules.has(effect, subject)) return [];
  const covers = ({ pattern }: Selector, it: string, isAllow: boolean) =>
    pattern?.kind !== "path" || coversPath(pattern, it, request, isAllow);
  const find = (it: string) =>
    request.rules
      .candidates(effect, subject, foldCase(it).split("/"))
      .filter((rule) => covers(rule, it, effect === "allow"))
      .filter((rule) => isExcepted(rule, request, (other) => (covers(other, it, false) ? YES : NO)) === NO);
  if (effect === "allow") return find(path);
  const linked = linkedPlaces(request).flatMap(({ written, real }) => {
    const rest = request.workspace.relative(real, path);
    return rest === undefined ? [] : request.workspace.resolve(`./${rest}`, written);
  });
  return [path, ...linked].flatMap(find);
}

/** The places that anchored deny and ask rules name before their first wildcard. */
export function guardedPlaces(request: Request, subjects: readonly string[]): string[] {
  return request.rules.rules.flatMap(({ rule, subject, pattern }) => {
    if (rule.effect === "allow" || !subjects.includes(subject)) return [];
    if (pattern?.kind !== "path" || pattern.anchor === "./") return [];
    let place = directoriesAt(pattern.anchor, request)[0] ?? "/";
    for (const segment of pattern.segments) {
      const [token, ...more] = segment === "**" ? [] : segment;
      if (token?.kind !== "text" || more.length > 0) break;
      place = request.workspace.resolve(`./${request.workspace.disk.inOwnCase(place, token.text)}`, place);
    }
    return [place];
  });
}

interface LinkedPlace {
  readonly written: string;
  readonly real: string;
}

const links = new WeakMap<Workspace, { readonly rules: RuleIndex; readonly places: readonly LinkedPlace[] }>();

/** A rule that is written through a symlink also holds where the link leads. Each is followed once for a session. */
function linkedPlaces(request: Request): readonly LinkedPlace[] {
  const { workspace, rules } = request;
  const known = links.get(workspace);
  if (known?.rules === rules) return known.places;
  const written = [...new Set(guardedPlaces(request, ["read", "edit"]))];
  const places = written
    .map((it) => ({ written: it, real: workspace.disk.follow(it) }))
    .filter((it) => it.real !== it.written);
  links.set(workspace, { rules, places });
  return places;
}
