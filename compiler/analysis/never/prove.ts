/*
 * Proves that no call which a pattern matches is approved.
 *
 * What may approve a call is overstated, and what stops one is understated. If no text is left between the two, the
 * invariant holds. If one is, the runtime is asked: its approval is a counterexample, and its refusal proves nothing.
 */
import { effectiveMode } from "../../../runtime/modes.js";
import { WHOLE_TOOLS } from "../../../runtime/table/format.js";
import { patternsOf } from "../../hook/entries.js";
import type { Pattern } from "../../native/pattern.js";
import { readRule } from "../../native/rule.js";
import { TOOL_NAMES } from "../../native/tools.js";
import type { Invariant } from "../../policy.js";
import { domainOf, globLanguage, isPathDomain, languagesOf } from "../domain.js";
import { domainOfTool, toolsOf } from "../examples.js";
import { ANYTHING, choice, text } from "../languages/build.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import { Budget } from "../languages/search.js";
import type { Rulebook } from "../rulebook.js";
import { Attempt } from "./attempt.js";
import { proveCommands } from "./commands.js";
import { type Verdict, worstOf } from "./verdict.js";

/** For one pattern. Everyday proofs take a few thousand. */
const STEPS = 3_000_000;

export function prove(book: Rulebook, invariant: Invariant, budget = new Budget(STEPS)): Verdict {
  const attempt = new Attempt(book, effectiveMode(invariant.mode, book.table.settings), budget);
  const patterns = invariantPatterns(invariant);
  if (patterns.length === 0) return { kind: "unfit" };
  const isDirectory = invariant.pattern?.endsWith("/**") ?? true;
  return budget.attempt(() => worstOf(patterns, (it) => provePattern(attempt, it, isDirectory)), {
    kind: "out-of-budget",
  });
}

/** An invariant matches what the same words would in a project's deny rule. */
function invariantPatterns(invariant: Invariant): Pattern[] {
  const { subject, pattern: native = "" } = invariant;
  if (subject === "native" && readRule({ native, effect: "deny" }).some(({ kind }) => kind === "input")) return [];
  return patternsOf({ ...invariant, effect: "deny", with: [], except: [], when: [] }, "project");
}

function provePattern(attempt: Attempt, pattern: Pattern, isDirectory: boolean): Verdict {
  if (pattern.kind === "tool") return proveTools(attempt, globLanguage(pattern.glob));
  if (pattern.kind === "command" && pattern.shell === "Bash") return proveCommands(attempt, pattern.glob);
  const domain = domainOf(pattern);
  const tools = isPathDomain(domain) ? toolsOf(domain) : [domain];
  return attempt.prove({ domain, tools, isDirectory, languages: (world) => languagesOf(pattern, "deny", world) });
}

/** Each of the client's own tools has checks of its own. Any other is approved only by a rule or a mode. */
function proveTools(attempt: Attempt, names: Language): Verdict {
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
