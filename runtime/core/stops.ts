// What the deny and ask rules stop.
import type { Action, FileAction, Insertion, RunAction } from "./action.js";
import { describeDoubt, matchCommand, matchException, showCommand, showRule } from "./commands.js";
import { describeConditions, matchConditions } from "./conditions.js";
import type { Request, Verdict } from "./context.js";
import { isExcepted } from "./exceptions.js";
import { matchingRules } from "./named-rules.js";
import { guardedPlaces, pathRules } from "./path-rules.js";
import { baseName } from "./paths.js";
import { reachedFiles } from "./search.js";
import type { TableRule } from "./table.js";
import { type Certainty, hasHole, MAYBE, NO, OTHER, show, YES } from "./text.js";

const STOPPING = ["deny", "ask"] as const;
const DOING = { read: "reading", write: "writing", delete: "removing" } as const;

export function findStops(action: Action, request: Request): Verdict[] {
  // What a project's own script leaves open is the project's business.
  const isInScript = (it: Action | undefined): boolean =>
    !!it && ((it.kind === "run" && it.startedBy === "script") || isInScript(it.via));
  return actionStops(action, request).filter(({ doubt }) => !doubt || !isInScript(action));
}

function actionStops(action: Action, request: Request): Verdict[] {
  if (action.kind === "run") return commandStops(action, request);
  if (action.kind !== "tool" && action.kind !== "network") return fileStops(action, request);
  const subject = action.kind === "tool" ? "the call" : `the host ${show(action.host)}`;
  return STOPPING.flatMap((effect) => matchingRules(effect, action, request)).map(([rule, certainty]) =>
    stop(rule, certainty, `${subject} ${certainty === YES ? "matches" : "could match"}`, action, request),
  );
}

/** A deny that only may hold becomes an ask. */
function stop(rule: TableRule, certainty: Certainty, finding: string, action: Action, request: Request): Verdict {
  const { span } = action;
  const { effect } = rule.rule;
  const reason = `${finding} ${showRule(rule)}${describeConditions(rule, action, request)}`;
  return { effect: certainty === YES ? effect : "ask", reason, rule, span, doubt: certainty !== YES };
}

function commandStops(run: RunAction, request: Request): Verdict[] {
  const { rules } = request;
  const candidates = STOPPING.flatMap((effect) =>
    rules.has(effect, "bash") ? rules.candidates(effect, "bash", run.variants) : [],
  );
  return candidates.flatMap((rule) => {
    const does = (activities: readonly string[]) => rule.that?.some((it) => activities.includes(it)) ?? true;
    let certainty = does(run.does) ? YES : does(run.mayDo) ? MAYBE : NO;
    if (certainty !== NO) certainty = Math.min(certainty, matchCommand(rule, run));
    if (certainty !== NO)
      certainty = Math.min(certainty, YES - isExcepted(rule, request, (it) => matchException(it, run, request)));
    const holds = certainty === NO ? NO : matchConditions(rule, run, request);
    if (holds === NO) return [];
    const verb = holds === YES ? "matches" : "could match";
    const finding = certainty === YES ? `${showCommand(run)} ${verb}` : describeDoubt(rule, run);
    return stop(rule, Math.min(certainty, holds), finding, run, request);
  });
}

function fileStops(file: FileAction, request: Request): Verdict[] {
  const { workspace, rules } = request;
  const { path, kind, span } = file;
  // A setting is not shown, unless the command goes on to print what it was given.
  if (hasHole(path) || (file.use === "setting" && (file.byShell || !file.via?.does.includes("reveals")))) return [];
  if (kind === "delete" && file.certain && !file.filter && workspace.isCritical(path)) {
    const reason = `removing ${show(path)} takes a working directory, home or a top-level directory`;
    return [...stopsAt(path, file, request), ...placeStops(file, request), { effect: "ask", reason, span }];
  }
  if (!STOPPING.some((effect) => rules.has(effect, "read") || (kind !== "read" && rules.has(effect, "edit"))))
    return [];
  const own = stopsAt(path, file, request);
  if (own.length > 0 || !file.recursive || file.use === "list") return own;
  if (kind !== "read") return file.filter ? searchStops(file, request) : placeStops(file, request);
  // To lint or count a project neither shows its files nor takes them anywhere.
  return file.use === "print" || file.copy || !workspace.contains(path) ? searchStops(file, request) : [];
}

/** The rules that stop this use of one path. Either end of a symlink counts, and a `read` deny stops edits too. */
function stopsAt(
  path: string,
  file: FileAction,
  request: Request,
  aliases = request.workspace.symlinkAliases(path),
): Verdict[] {
  const subject = file.kind === "read" ? "read" : "edit";
  const find = (effect: "deny" | "ask", kind: "read" | "edit") =>
    aliases.flatMap((it) => pathRules(effect, kind, it, request));
  const rules = find("deny", subject).concat(subject === "edit" ? find("deny", "read") : [], find("ask", subject));
  // To copy a project's folder shows none of its files, so a guarded one inside it is for a person to judge.
  const isCarried = file.copy && path !== file.path && request.workspace.contains(file.path);
  const isSure = file.certain && file.filter?.exact !== false && !isCarried;
  return rules.flatMap((rule) => {
    const certainty = Math.min(isSure ? YES : MAYBE, matchConditions(rule, file, request));
    const shown = show(request.workspace.relative(request.cwd, path) || path);
    const doing = `${file.copy ? "copying" : DOING[file.kind]} ${shown}`;
    const finding = certainty === YES ? `${doing} matches` : `it could end up ${doing}, which matches`;
    return certainty === NO ? [] : stop(rule, certainty, finding, file, request);
  });
}

/** Removing or moving a folder takes the places in it that `edit` rules name. */
function placeStops(file: FileAction, request: Request): Verdict[] {
  const { workspace } = request;
  const inside = guardedPlaces(request, ["edit"]).filter(
    (it) => workspace.relative(file.path, it) && workspace.disk.realPath(it),
  );
  return inside.flatMap((place) => stopsAt(place, file, request));
}

/** More names than this are not added to a line. */
const MOST_EXCLUDED = 64;

/** Looks for guarded files that a search or a copy would reach, and leaves them out if the line allows that. */
function searchStops(file: FileAction, request: Request): Verdict[] {
  const found: { readonly verdict: Verdict; readonly insertion: Insertion | undefined }[] = [];
  let hasOthers = false;
  const isComplete = reachedFiles(file, request.workspace, (path, isFolder, aliases) => {
    if (!file.exclude && found.at(-1)?.verdict.effect === "deny") return false;
    // A folder counts as one if a rule with no exception covers whatever is in it.
    const stops = (places: readonly string[]) =>
      stopsAt(path, file, request, isFolder ? places.map((it) => `${it}/${OTHER}`) : places).filter(
        ({ rule }) => !isFolder || (!rule?.except && file.exclude),
      );
    const [verdict] = stops(aliases);
    // A copy does no harm where a rule guards it too.
    if (verdict && file.copy && stops([file.copy + path.slice(file.path.length)]).length > 0) return false;
    if (verdict) found.push({ verdict, insertion: file.exclude?.(baseName(path), isFolder) });
    else hasOthers ||= !isFolder;
    return verdict === undefined;
  });
  const verdicts = found.map(({ verdict }) => verdict);
  const reason = `${show(file.path)} holds too many files to check`;
  if (!isComplete) return [...verdicts, { effect: "ask", reason, span: file.span }];
  const known = new Map(found.flatMap(({ insertion }) => (insertion ? [[insertion.text, insertion]] : [])));
  const insertions = [...known.values()];
  const canExclude = hasOthers && found.every(({ insertion }) => insertion) && known.size <= MOST_EXCLUDED;
  if (canExclude && request.canRewrite && insertions.every(({ at }) => at !== undefined))
    return verdicts.map((verdict) => ({ ...verdict, insertions }));
  const advice = canExclude ? `add \`${[...known.keys()].join(" ")}\`` : "name the files or a narrower folder";
  return verdicts.map((verdict) => ({ ...verdict, reason: `${verdict.reason}; to leave it out, ${advice}` }));
}
