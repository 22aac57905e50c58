// What the deny and ask rules stop.
import type { Action, FileAction, RunAction } from "./action.js";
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
  // To copy or pack a project shows none of its files, and to stop that for the sake of one `.env` would cost too much.
  if (kind === "read") return file.use === "print" || !workspace.contains(path) ? searchStops(file, request) : [];
  return file.filter ? searchStops(file, request) : placeStops(file, request);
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
  const isSure = file.certain && file.filter?.exact !== false;
  return rules.flatMap((rule) => {
    const certainty = Math.min(isSure ? YES : MAYBE, matchConditions(rule, file, request));
    const shown = show(request.workspace.relative(request.cwd, path) || path);
    const doing = `${file.kind === "read" ? "reading" : file.kind === "write" ? "writing" : "removing"} ${shown}`;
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

/** Looks for guarded files that a search would reach, and leaves them out of it if the line allows that. */
function searchStops(file: FileAction, request: Request): Verdict[] {
  const found: { readonly verdict: Verdict; readonly name: string; readonly isFolder: boolean }[] = [];
  let hasOthers = false;
  const isComplete = reachedFiles(file, request.workspace, (path, isFolder, aliases) => {
    if (!file.exclude && found.at(-1)?.verdict.effect === "deny") return false;
    // A folder counts as one if a rule with no exception covers whatever is in it.
    const probe = isFolder ? aliases.map((alias) => `${alias}/${OTHER}`) : aliases;
    const [verdict] = stopsAt(path, file, request, probe).filter(
      ({ rule }) => !isFolder || (!rule?.except && file.exclude),
    );
    if (verdict) found.push({ verdict, name: baseName(path), isFolder });
    else hasOthers ||= !isFolder;
    return verdict === undefined;
  });
  const tooMany = {
    effect: "ask",
    reason: `${show(file.path)} holds too many files to check`,
    span: file.span,
  } as const;
  if (!isComplete) return [...found.map((it) => it.verdict), tooMany];
  const insertions = [
    ...new Map(found.map(({ name, isFolder }) => file.exclude?.(name, isFolder)).map((it) => [it?.text, it])).values(),
  ];
  const known = insertions.filter((it) => it !== undefined);
  const canExclude = hasOthers && known.length === insertions.length && known.length <= MOST_EXCLUDED;
  const advice = canExclude
    ? `add \`${known.map(({ text }) => text).join(" ")}\``
    : "name the files or a narrower folder";
  const isRewritten = canExclude && request.canRewrite && known.every(({ at }) => at !== undefined);
  return found.map(({ verdict }) =>
    isRewritten
      ? { ...verdict, insertions: known }
      : { ...verdict, reason: `${verdict.reason}; to leave it out, ${advice}` },
  );
}
