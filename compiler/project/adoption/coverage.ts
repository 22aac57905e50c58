import { type Effect, EFFECTS } from "../../../runtime/core/index.js";
import { createEngine } from "../../../runtime/node.js";
import type { Table } from "../../../runtime/table/format.js";
import type { Matcher } from "../../../runtime/targets/claude/matcher.js";
import { TableMatcher } from "../../../runtime/targets/claude/rows/table-matcher.js";
import type { Pattern } from "../../../runtime/targets/claude/rules/pattern.js";
import { readRule } from "../../../runtime/targets/claude/rules/rule.js";
import { callOf } from "../../calls.js";
import { identityOf } from "../../targets/claude/meaning.js";
import { rowFor } from "../../targets/claude/rows/pending-row.js";

/** Tells what a table already does with every call that an allow rule would approve, where that is certain. */
export function coverageBy(table: Table, root: string): (native: string) => Effect | undefined {
  const [matcher, engine] = [new TableMatcher(table), createEngine(table, { cwd: root })];
  const identity = (native: string) => identityOf(native, { effect: "allow", scope: "local" });
  const allowed = new Set(table.rules.flatMap(({ effect, native }) => (effect === "allow" ? identity(native) : [])));
  return (native) => {
    const [pattern] = readRule({ native, effect: "allow" });
    if (!pattern) return undefined;
    const { samples } = rowFor(pattern, 0);
    const covers = (effect: Effect) =>
      samples.length > 0 && samples.every((it) => matches(matcher, effect, pattern, it));
    const isReadOnly = () =>
      pattern.kind === "command" &&
      pattern.shell === "Bash" &&
      pattern.form === "exact" &&
      engine.decide(callOf("bash", samples.join("")), { mode: "default" }).decision === "allow";
    return EFFECTS.find(covers) ?? (allowed.has(identity(native)) || isReadOnly() ? "allow" : undefined);
  };
}

function matches(matcher: Matcher, effect: Effect, pattern: Pattern, sample: string): boolean {
  switch (pattern.kind) {
    case "tool":
      return matcher.tool(effect, sample) !== undefined;
    case "command":
      return (matcher.tool(effect, pattern.shell) ?? matcher.command(effect, pattern.shell, sample)) !== undefined;
    case "host":
      return (matcher.tool(effect, "WebFetch") ?? matcher.host(effect, sample)) !== undefined;
    case "path":
      return matcher.path(effect, pattern.access, pattern.anchor, sample.slice(pattern.anchor.length)) !== undefined;
    default:
      return false;
  }
}
