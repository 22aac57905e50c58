import { join } from "node:path";
import type { Subject, Target, Value } from "../../grammar/ast.js";
import { quote } from "../../grammar/index.js";
import { overLimit, replaceWith } from "../diagnostics/reporter.js";
import { LIMITS } from "../limits.js";
import type { Located, Selector } from "../policy.js";
import type { Expanded } from "./expand.js";
import { findFlaw } from "./flaws.js";
import { problems } from "./problems.js";
import type { Surroundings } from "./surroundings.js";

export function resolveTarget(target: Target, around: Surroundings): Selector[] {
  const { value, tools } = target;
  const subject = target.subject.text;
  const location = around.file.source.locate(value);
  if (value.kind === "all" && subject === "native") {
    around.reporter.report(
      problems.invalidPattern("`native all` has no meaning", "for every tool, write `tool all`"),
      location,
    );
    return [];
  }
  if (value.kind === "all" && (tools === undefined || tools.kind === "all"))
    return [{ subject, pattern: undefined, location }];
  const patterns = value.kind === "all" ? [{ value: "*", location }] : resolvePatterns(subject, value, around);
  const named = subject === "mcp" ? mcpNames(patterns, target, around) : patterns;
  return named.map((it) => ({ subject, pattern: it.value, location: it.location }));
}

/** The valid patterns that a value stands for. */
export function resolvePatterns(subject: Subject, value: Value, around: Surroundings): Located<string>[] {
  return around.expander
    .expand(value, around.file)
    .map((it) => (subject === "native" ? it : { ...it, value: it.value.trim() }))
    .filter((it) => isSound(subject, it, around))
    .map(({ value: text, location }) => ({ value: text, location }));
}

function isSound(subject: Subject, pattern: Expanded, around: Surroundings): boolean {
  const flaw = findFlaw(subject, pattern.value);
  const report = (problem: ReturnType<typeof problems.invalidPath>, meant?: string) =>
    around.reporter.report(
      problem,
      pattern.location,
      meant && pattern.isWhole ? replaceWith(quote(meant), pattern.location) : undefined,
    );
  if (flaw) report(flaw.problem, flaw.meant);
  else if ((subject === "read" || subject === "edit") && isLikelyInProject(pattern.value, around)) {
    report(problems.likelyProjectPath(pattern.value));
  }
  return !flaw;
}

/** In settings files a single slash starts at the project, so people carry the habit over. */
function isLikelyInProject(path: string, { host, root, file }: Surroundings): boolean {
  const top = /^\/([^/*?[]+)(?:\/|$)/.exec(path)?.[1];
  return top !== undefined && !file.isStd && host.exists(join(root, top)) && !host.exists(`/${top}`);
}

function mcpNames(servers: readonly Located<string>[], target: Target, around: Surroundings): Located<string>[] {
  const { tools } = target;
  if (tools === undefined || tools.kind === "all") {
    return servers.map(({ value, location }) => ({
      value: `mcp__${value}${/.\*|\*./.test(value) ? "__*" : ""}`,
      location,
    }));
  }
  const names = resolvePatterns("mcp", tools, around);
  if (servers.length * names.length > LIMITS.rules) {
    throw overLimit("this expands to too many rules", LIMITS.rules, "use a `*`", around.file.source.locate(target));
  }
  return servers.flatMap((server) =>
    names.map(({ value, location }) => ({ value: `mcp__${server.value}__${value}`, location })),
  );
}
