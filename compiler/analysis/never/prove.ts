/*
 * Proves that no call which a pattern matches is approved.
 *
 * What may approve a call is overstated, and what stops one is understated. If no text is left between the two, the
 * invariant holds. If one is, the runtime is asked: its approval is a counterexample, and its refusal proves nothing.
 */
import type { Activity } from "../../../runtime/core/index.js";
import { effectiveMode } from "../../../runtime/targets/claude/modes.js";
import { WHOLE_TOOLS } from "../../../runtime/targets/claude/rows/format.js";
import type { Pattern } from "../../../runtime/targets/claude/rules/pattern.js";
import { readRule } from "../../../runtime/targets/claude/rules/rule.js";
import { TOOL_NAMES } from "../../../runtime/targets/claude/rules/tools.js";
import { modeFor } from "../../../runtime/targets/judge.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import { parsePattern } from "../../policy/patterns.js";
import type { Invariant } from "../../policy/policy.js";
import { patternsOf } from "../../targets/claude/lower/rule-patterns.js";
import type { ApprovingHook } from "../approvals/approval.js";
import { domainOf, globLanguage, isPathDomain, languagesOf } from "../domain.js";
import { domainOfTool, toolsOf } from "../examples.js";
import { exceptionBounds, patternOf } from "../hook-claims.js";
import { ANYTHING, choice, text } from "../languages/build.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import { Budget } from "../languages/search.js";
import type { Rulebook } from "../rulebook.js";
import { Attempt, type Calls, type Terms } from "./attempt.js";
import { proveCommands } from "./commands.js";
import type { Reached } from "./route-lines.js";
import { proveShellRoutes } from "./shell-routes.js";
import { PROVED, type Verdict, worstOf } from "./verdict.js";

/** For one pattern. Everyday proofs take a few thousand. */
const STEPS = 3_000_000;

export interface ProofOptions {
  /** Claude Code by default. */
  readonly target?: TargetName;
  readonly hook?: ApprovingHook;
  readonly subagent?: Terms["subagent"];
  readonly budget?: Budget;
}

export function prove(book: Rulebook, invariant: Invariant, options: ProofOptions = {}): Verdict {
  const { target = "claude", hook, subagent, budget = new Budget(STEPS) } = options;
  const { settings } = book.table;
  const named = invariant.mode && effectiveMode(invariant.mode, settings);
  const mode =
    target === "claude" ? effectiveMode(invariant.mode, settings) : modeFor(named, settings.permissions.defaultMode);
  const patterns = invariantPatterns(invariant);
  if (patterns.length === 0) return { kind: "unfit" };
  const isDirectory = invariant.pattern?.endsWith("/**") ?? true;
  const excepted = exceptionsOf(invariant);
  const proveFor = (activity: Activity | undefined) => {
    const attempt = new Attempt(book, budget, { mode, target, hook, subagent, activity, excepted });
    const byTools = () => worstOf(patterns, (it) => provePattern(attempt, it, isDirectory));
    return worstOf([byTools, () => proveAllRoutes(attempt, invariant)], (prove) => prove());
  };
  return budget.attempt(() => worstOf(invariant.that ?? [undefined], proveFor), { kind: "out-of-budget" });
}

/** An invariant matches what the same words would in a project's deny rule. */
function invariantPatterns(invariant: Invariant): Pattern[] {
  const { subject, pattern, except } = invariant;
  if (subject === "native" && readRule({ native: pattern ?? "", effect: "deny" }).some(({ kind }) => kind === "input"))
    return [];
  // With an exception, `all` is compared text by text, and not as a whole tool.
  if (except && pattern === undefined && subject !== "native" && subject !== "mcp")
    return [patternOf(subject, {}) ?? []].flat();
  return patternsOf({ ...invariant, effect: "deny", with: [], except: [], when: [] }, "project");
}

/** All that a deny rule with these exceptions could leave alone, so that such a rule proves the invariant. */
function exceptionsOf({ subject, except = [] }: Invariant): Terms["excepted"] {
  if (subject === "native") return () => [];
  const selectors = except
    .flatMap(({ value }) => [parsePattern(subject, value, "deny") ?? []].flat())
    .map((pattern) => ({ pattern }));
  return (layout) => exceptionBounds(subject === "mcp" ? "tool" : subject, selectors, false, layout).most;
}

function provePattern(attempt: Attempt, pattern: Pattern, isDirectory: boolean): Verdict {
  if (pattern.kind === "tool") return proveTools(attempt, globLanguage(pattern.glob));
  if (pattern.kind === "command" && pattern.shell === "Bash") return proveCommands(attempt, pattern.glob);
  const domain = domainOf(pattern);
  const tools = isPathDomain(domain) ? toolsOf(domain) : [domain];
  const calls: Calls = { domain, tools, isDirectory, languages: (layout) => languagesOf(pattern, "deny", layout) };
  const reached = pattern.kind === "path" ? pattern.access : pattern.kind === "host" ? "WebFetch" : undefined;
  const byShell = () => (reached ? proveShellRoutes(attempt, reached, calls) : PROVED);
  return worstOf([() => attempt.prove(calls), byShell], (prove) => prove());
}

const REACHED: Partial<Record<Invariant["subject"], Reached>> = { read: "Read", edit: "Edit", fetch: "WebFetch" };

/** Claude Code takes `read all`, `edit all` and `fetch all` for whole tools. Under the hook they cover commands too. */
function proveAllRoutes(attempt: Attempt, { subject, pattern, except }: Invariant): Verdict {
  const domain = REACHED[subject];
  if (!domain || pattern !== undefined || except || !attempt.book.isHooked) return PROVED;
  return proveShellRoutes(attempt, domain, { languages: () => [ANYTHING], isDirectory: true });
}

/** Each of Claude Code's own tools has checks of its own. Any other is approved only by a rule or a mode. */
function proveTools(outer: Attempt, all: Language): Verdict {
  const { book, budget, terms } = outer;
  const names = difference([all], terms.excepted(book.layouts[0]));
  // The exceptions are names of tools, and say nothing of a tool's own texts.
  const attempt = new Attempt(book, budget, { ...terms, excepted: () => [] });
  const own = TOOL_NAMES.filter((tool) => names.has(tool));
  const proveOwn = (tool: string) => {
    const domain = domainOfTool(tool);
    if (domain === undefined) return attempt.tryEach([{ tool, input: {} }]);
    return attempt.prove({ domain, tools: [tool], isDirectory: true, languages: () => [ANYTHING] });
  };
  const others = difference([names], own.length === 0 ? [] : [choice(...own.map((tool) => text(tool)))]);
  const proveOthers = () => attempt.prove({ domain: WHOLE_TOOLS, tools: [], languages: () => [others] });
  return worstOf([...own, undefined], (tool) => (tool === undefined ? proveOthers() : proveOwn(tool)));
}
