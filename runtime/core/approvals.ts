// What the allow rules and the mode approve, once no deny or ask rule has stopped the call.
import type { Action, FileAction, RunAction } from "./action.js";
import { matchCommand, showCommand, showRule } from "./commands.js";
import { isPartOf, matchConditions } from "./conditions.js";
import type { Request, Verdict } from "./context.js";
import { matchingRules } from "./named-rules.js";
import { pathRules } from "./path-rules.js";
import { matchesGlob } from "./pattern.js";
import { reachedFiles } from "./search.js";
import type { TableRule } from "./table.js";
import { hasHole, NO, show, YES } from "./text.js";
import { MAX_PATH_LENGTH } from "./workspace.js";

function approved(rule: TableRule | string, { span }: Action): Verdict {
  if (typeof rule === "string") return { effect: "allow", reason: rule, span };
  return { effect: "allow", reason: `matches ${showRule(rule)}`, rule, span };
}

function unapproved(reason: string, { span }: Action): Verdict {
  return { effect: undefined, reason, span };
}

/** The verdicts on an action and on all that it starts or touches. It is approved if each of them is. */
export function judge(action: Action, request: Request): Verdict[] {
  if (action.kind === "run") return judgeCommand(action, request);
  if (action.kind !== "tool" && action.kind !== "network") return [judgeFile(action, undefined, request)];
  const [rule] = matchingRules("allow", action, request).find(([, certainty]) => certainty === YES) ?? [];
  const subject = action.kind === "tool" ? show(action.name) : `fetching from ${show(action.host)}`;
  return [rule ? approved(rule, action) : unapproved(`no rule allows ${subject}`, action)];
}

/** `outer` is a rule that names the command which starts this one, and has a `that` which covers all that it starts. */
function judgeCommand(run: RunAction, request: Request, outer?: TableRule): Verdict[] {
  const own = request.actions.filter(({ via }) => via === run);
  const rule = allowRule(run, request) ?? outer;
  const verdict = run.cannotApprove
    ? unapproved(run.cannotApprove, run)
    : rule
      ? approved(rule, run)
      : withoutRule(run, request);
  // Whoever allows `sudo *` or `uv run *` by pattern allows what it is told to run. A script is part of its project.
  const isCovered = ({ startedBy }: RunAction) =>
    startedBy === "script" || (startedBy === "operand" && rule !== undefined && !rule.that && run.needs !== "nothing");
  const inherited = rule?.pattern && rule.that ? rule : undefined;
  const inner = own.flatMap((it) => (it.kind === "run" && !isCovered(it) ? judgeCommand(it, request, inherited) : []));
  const files = own.flatMap((it) => ("path" in it ? judgeFile(it, rule, request) : [])).filter(({ effect }) => !effect);
  const seenThrough =
    run.needs === "wrapper" && !run.cannotApprove && !rule && inner.some((it) => it.rule ?? !it.effect);
  return [...(seenThrough ? [] : [verdict]), ...inner, ...files];
}

function allowRule(run: RunAction, request: Request): TableRule | undefined {
  if (!request.rules.has("allow", "bash")) return undefined;
  // A redirect answers to the `edit` rules, and does not change what the command itself does.
  const does = [...run.does, ...run.mayDo].filter((it) => it !== "reads" && !(it === "edits" && run.editsByRedirect));
  const { plainForms } = run;
  return request.rules.candidates("allow", "bash", plainForms).find((rule) => {
    const { pattern, that, except = [] } = rule;
    if (that && !(run.described && does.every((it) => that.includes(it)))) return false;
    if (pattern?.kind === "text" && !plainForms.some((text) => matchesGlob(pattern.glob, text))) return false;
    if (rule.with && !rule.with.every((list) => list.some((word) => run.surelyHas(word)))) return false;
    const isLeftOut = except.some((it) =>
      request.actions.some((other) => other.kind === "run" && isPartOf(other, run) && matchCommand(it, other) !== NO),
    );
    return !isLeftOut && matchConditions(rule, run, request) === YES;
  });
}

function withoutRule(run: RunAction, request: Request): Verdict {
  if (run.needs === "setup" && request.actions.some((it) => it.kind === "run" && allowRule(it, request)))
    return approved("it only prepares for a command that a rule allows", run);
  if (run.needs === "nothing") return approved("it changes nothing by itself, so it needs no rule", run);
  if (run.needs === "edit" && request.mode === "acceptEdits") return approved("acceptEdits approves this edit", run);
  return unapproved(`no rule allows ${showCommand(run)}, ${run.summary}`, run);
}

/** `commandRule` is the rule that approves the command which uses the file. */
function judgeFile(file: FileAction, commandRule: TableRule | undefined, request: Request): Verdict {
  const { workspace, mode } = request;
  const { path, kind } = file;
  const byPattern = commandRule !== undefined && !commandRule.that;
  if (byPattern && !file.byShell && (file.assumed || file.use === "setting")) return approved(commandRule, file);
  if (hasHole(path) || !file.certain || path.length > MAX_PATH_LENGTH)
    return unapproved("a file's name is not known before the line runs", file);
  const held = kind === "read" ? undefined : heldWrite(file, request);
  if (held) return held;
  if (file.filter && kind !== "read" && byPattern) return unapproved("it changes files that it finds by itself", file);
  const aliases = workspace.symlinkAliases(path);
  const isInside = aliases.every((it) => workspace.contains(it));
  if (isInside && kind === "read") return approved("reading inside the working directories needs no rule", file);
  if (isInside && mode === "acceptEdits")
    return approved("acceptEdits approves edits inside the working directories", file);
  if (isInside && commandRule && (!file.byShell || commandRule.that?.includes("edits")))
    return approved(commandRule, file);
  const find = (subject: "read" | "edit") => {
    const rules = aliases.map((it) =>
      pathRules("allow", subject, it, request).find((rule) => matchConditions(rule, file, request) === YES),
    );
    return rules.every(Boolean) && (isInside || !request.blocksOutside) ? rules[0] : undefined;
  };
  // An `edit` allow also allows reading.
  const rule = (kind === "read" ? find("read") : undefined) ?? find("edit");
  if (rule) return approved(rule, file);
  return unapproved(
    isInside ? `no rule allows editing ${show(path)}` : `${show(path)} is outside the working directories`,
    file,
  );
}

/** Why no allow rule approves this write, whatever it says. */
export function heldWrite(file: FileAction, request: Request): Verdict | undefined {
  const { workspace } = request;
  if (request.mode === "plan" && !file.via) return unapproved("plan mode changes no files", file);
  let guarded = workspace.symlinkAliases(file.path).find((it) => request.isProtected(it));
  const isComplete =
    !file.filter ||
    reachedFiles(file, workspace, (_, isFolder, aliases) => {
      if (!isFolder) guarded ??= aliases.find((it) => request.isProtected(it) || !workspace.contains(it));
      return guarded === undefined;
    });
  if (guarded) return unapproved(`${show(guarded)} is a protected path`, file);
  return isComplete ? undefined : unapproved(`${show(file.path)} holds too many files to check`, file);
}
