import { join } from "node:path";
import type { Subject, Target, Value } from "../../grammar/ast.js";
import { quote } from "../../grammar/index.js";
import { overLimit, replaceWith } from "../diagnostics/reporter.js";
import { LIMITS } from "../limits.js";
import type { ResolveContext } from "./context.js";
import type { Expanded } from "./expand.js";
import { findFlaw } from "./flaws.js";
import { kindOfSubject } from "./params.js";
import type { Located, Selector, WrittenPattern } from "./policy.js";
import { problems } from "./problems.js";
import { withoutStraySpaces } from "./spaces.js";

export function resolveTarget(target: Target, context: ResolveContext): Selector[] {
  const { value, tools } = target;
  const subject = target.subject.text;
  const location = context.file.source.locate(value);
  if (value.kind === "all" && subject === "native") {
    context.reporter.report(
      problems.invalidPattern("`native all` has no meaning", "for every tool, write `tool all`"),
      location,
    );
    return [];
  }
  if (value.kind === "all" && (tools === undefined || tools.kind === "all"))
    return [{ subject, pattern: undefined, location }];
  const patterns = value.kind === "all" ? [{ value: "*", location }] : resolvePatterns(subject, value, context);
  const named = subject === "mcp" ? mcpNames(patterns, target, context) : patterns;
  return named.map(({ value: pattern, ...rest }) => ({ subject, pattern, ...rest }));
}

/** The valid patterns that a value stands for. */
export function resolvePatterns(subject: Subject, value: Value, context: ResolveContext): WrittenPattern[] {
  return context.expander
    .expand(value, context.file, kindOfSubject(subject))
    .map((it) => ({ ...it, meant: withoutStraySpaces(subject, it.value, it.spaces) }))
    .map((it) => (subject === "native" ? it : { ...it, value: it.value.trim() }))
    .filter((it) => isSound(subject, it, context))
    .map(({ value: text, location, meant, hasParam }) => ({
      value: text,
      location,
      ...(meant && { withoutStraySpaces: meant }),
      ...(hasParam && { hasParam }),
    }));
}

function isSound(subject: Subject, pattern: Expanded, context: ResolveContext): boolean {
  const flaw = findFlaw(subject, pattern.value);
  const report = (problem: ReturnType<typeof problems.invalidPath>, meant?: string) =>
    context.reporter.report(
      problem,
      pattern.location,
      meant && pattern.isWhole ? replaceWith(quote(meant), pattern.location) : undefined,
    );
  if (flaw) report(flaw.problem, flaw.meant);
  else if ((subject === "read" || subject === "edit") && isLikelyInProject(pattern.value, context)) {
    report(problems.likelyProjectPath(pattern.value));
  }
  return !flaw;
}

/** In settings files a single slash starts at the project, so people carry the habit over. */
function isLikelyInProject(path: string, { host, root, file }: ResolveContext): boolean {
  const top = /^\/([^/*?[]+)(?:\/|$)/.exec(path)?.[1];
  return top !== undefined && !file.isStd && host.exists(join(root, top)) && !host.exists(`/${top}`);
}

function mcpNames(servers: readonly Located<string>[], target: Target, context: ResolveContext): Located<string>[] {
  const { tools } = target;
  if (tools === undefined || tools.kind === "all") {
    return servers.map(({ value, location }) => ({
      value: `mcp__${value}${/.\*|\*./.test(value) ? "__*" : ""}`,
      location,
    }));
  }
  const names = resolvePatterns("mcp", tools, context);
  if (servers.length * names.length > LIMITS.rules) {
    throw overLimit("this expands to too many rules", LIMITS.rules, "use a `*`", context.file.source.locate(target));
  }
  return servers.flatMap((server) =>
    names.map(({ value, location }) => ({ value: `mcp__${server.value}__${value}`, location })),
  );
}
