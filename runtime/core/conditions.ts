// The `when` clause.
import type { Action, FileAction, Input } from "./action.js";
import type { Request } from "./context.js";
import { coversPath } from "./path-rules.js";
import { matchGlob, matchHost, type Pattern } from "./pattern.js";
import { reachedFiles } from "./search.js";
import type { Condition, TableRule } from "./table.js";
import { type Certainty, hasHole, MAYBE, NO, show, TEXT, type Text, YES } from "./text.js";

export function matchConditions({ when = [], rule }: TableRule, action: Action, request: Request): Certainty {
  return when.reduce((least, condition) => {
    const result = testCondition(condition, rule.effect === "allow", action, request);
    request.trace?.({ rule, condition, ...result });
    return Math.min(least, result.holds);
  }, YES);
}

export function describeConditions({ when = [], rule }: TableRule, action: Action, request: Request): string {
  const each = when.map((it) => describeValue(it, testCondition(it, rule.effect === "allow", action, request).value));
  return each.length > 0 ? `, as ${each.join(" and ")}` : "";
}

/** Names a condition's field with its value, unless the name suggests a secret. */
export function describeValue({ field, name = [] }: Condition, value: Text | undefined): string {
  const subject = [field, ...name].join(field === "option" ? " " : ".");
  if (value === undefined || hasHole(value)) return `${subject} is ${value === undefined ? "absent" : "not known"}`;
  return `${subject} is ${/key|token|secret|passw|credential|auth\b|_url|dsn/i.test(subject) ? "given" : show(value)}`;
}

/** Where a field has several values, an allow needs the test to hold for all, and a deny or ask for any. */
function testCondition(condition: Condition, isAllow: boolean, action: Action, request: Request) {
  const values = valuesOf(condition, action, request);
  // A command that is not understood may touch more than it is known to.
  const isPartial = isAllow && action.kind === "run" && !action.described && /^(?:path|host)$/.test(condition.field);
  const all = isPartial ? [...values, TEXT] : values.length > 0 ? values : [undefined];
  const results = all.map((value) => ({ value, holds: matchValue(condition, value, request) }));
  return results.reduce((a, b) => ((isAllow ? b.holds < a.holds : b.holds > a.holds) ? b : a));
}

export function isPartOf(inner: Action | undefined, outer: Action): boolean {
  return inner !== undefined && (inner === outer || isPartOf(inner.via, outer));
}

function matchValue({ operator, patterns, literal }: Condition, value: Text | undefined, request: Request): Certainty {
  // A value that is absent equals nothing.
  if (value === undefined) return operator === "!=" ? YES : NO;
  if (typeof literal === "number" && /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(value)) {
    const [isLess, isMore] = [Number(value) < literal, Number(value) > literal];
    const holds = operator === "!=" ? isLess || isMore : operator.includes(isLess ? "<" : isMore ? ">" : "=");
    return holds ? YES : NO;
  }
  // What is no number cannot be compared with one.
  if (operator !== "=" && operator !== "!=") return MAYBE;
  const equals = Math.max(NO, ...patterns.map((pattern) => matchPattern(pattern, value, request)));
  return operator === "=" ? equals : YES - equals;
}

function matchPattern(pattern: Pattern, value: Text, request: Request): Certainty {
  if (pattern.kind === "path") return hasHole(value) ? MAYBE : coversPath(pattern, value, request) ? YES : NO;
  return pattern.kind === "host" ? matchHost(pattern, value) : matchGlob(pattern.glob, value);
}

function valuesOf(condition: Condition, action: Action, request: Request): readonly (Text | undefined)[] {
  const { field, name = [], literal } = condition;
  const run = action.kind === "run" ? action : action.via;
  const own = () => request.actions.filter((it) => action.kind === "tool" || isPartOf(it, action));
  switch (field) {
    case "agent":
    case "mode":
    case "target":
      return [request[field]];
    case "env":
    case "input":
    case "context":
      return valuesAt(request[field], name);
    case "branch":
      return request.branchesOf(run ?? action, request);
    case "cwd":
      return hasHole(run?.cwd ?? "") ? [TEXT] : request.workspace.symlinkAliases(run?.cwd ?? request.cwd);
    case "path":
      return own().flatMap((it) =>
        it.kind === "write" || it.kind === "delete" ? pathsOf(it, condition, request) : [],
      );
    case "host":
      return own().flatMap((it) => (it.kind === "network" ? it.host : []));
    case "option":
      return run?.optionValues(name[0] ?? "", typeof literal === "boolean") ?? [];
  }
}

/** Both ends of a symlink. To remove a folder is to remove what it holds, so the first match inside it counts too. */
function pathsOf(file: FileAction, { patterns }: Condition, request: Request): readonly Text[] {
  const paths = [...request.workspace.symlinkAliases(file.path)];
  const matches = (path: string) => patterns.some((pattern) => matchPattern(pattern, path, request) !== NO);
  if (!file.recursive || paths.some(matches)) return paths;
  let inside: string | undefined;
  const isComplete = reachedFiles(file, request.workspace, (path) => !(inside ??= matches(path) ? path : undefined));
  return inside === undefined && isComplete ? paths : [...paths, inside ?? TEXT];
}

/** A list gives a value for each item, unless a key picks one. A tool may or may not trim a text, so both forms count. */
function valuesAt(value: unknown, keys: readonly string[]): (Text | undefined)[] {
  const [key, ...rest] = keys;
  if (value === undefined || value === null) return [undefined];
  const isObject = typeof value === "object" || typeof value === "function";
  const inherited = Array.isArray(value) ? Array.prototype : Object.prototype;
  if (key && isObject && (Object.hasOwn(value, key) || (key in value && !(key in inherited))))
    return valuesAt((value as Input)[key], rest);
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, keys));
  const text = isObject ? TEXT : String(value as string);
  if (key === undefined) return [...new Set([text, text.trim()])];
  // A promise, a map or JSON text may hold the field out of sight.
  const hidesFields = isObject ? Object.prototype.toString.call(value) !== "[object Object]" : /^\s*[{[]/.test(text);
  return [hidesFields ? TEXT : undefined];
}
