import { type Effect, EFFECTS, type Rule, type Source } from "../../../runtime/core/index.js";
import type { Table } from "../../../runtime/table/format.js";
import { rejection } from "../../../runtime/targets/claude/rules/rule-text.js";
import { type Diagnostic, startOfFile } from "../../diagnostics/diagnostic.js";
import { buildTable } from "./rows/build.js";
import { malformedRule } from "./settings/problems.js";

export type RuleLists = Readonly<Partial<Record<Effect, readonly string[]>>>;

/** A table of native rules, for `createEngine` or `engine.addRules`. Throws if a deny or ask rule is malformed. */
export function compileRules(lists: RuleLists, { source = "session" }: { readonly source?: Source } = {}): Table {
  const rules = EFFECTS.flatMap((effect) => (lists[effect] ?? []).map((native) => ({ effect, native, source })));
  const error = checkRules(rules, source).find(({ severity }) => severity === "error");
  if (error) throw new TypeError(`${error.message}: ${error.help}`);
  return buildTable(rules, { permissions: {} });
}

/** For rules that are in no file; `origin` stands in for one. */
export function checkRules(rules: readonly Rule[], origin: string): Diagnostic[] {
  return rules.flatMap(({ effect, native, source }) => {
    const help = rejection(native, source);
    return help ? [{ ...malformedRule(effect, native, help), ...startOfFile(origin) }] : [];
  });
}
