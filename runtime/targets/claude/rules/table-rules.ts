// Claude Code's own rules, as rules that the evaluator can match.
import type { Rule, Selector, TableRule } from "../../../core/index.js";
import { widenCommand } from "../../../shell/command/variants.js";
import type { Pattern as NativePattern } from "./pattern.js";
import { readRule } from "./rule.js";

/** `rules` are in the order of their lists. A `!path` rule becomes an exception to the relative rules before it. */
export function readNativeRules(rules: readonly Rule[]): TableRule[] {
  const read = rules.flatMap((rule) => readRule(rule).map((pattern) => ({ rule, pattern })));
  const negations = read.flatMap((it, at) => (it.pattern.kind === "path" && it.pattern.negated ? { ...it, at } : []));
  return read.flatMap(({ rule, pattern }, at): TableRule[] => {
    if (pattern.kind !== "path") return withWidened({ rule, ...selectorOf(pattern) });
    const cancels = (it: (typeof negations)[number]) =>
      it.at > at &&
      it.rule.effect === rule.effect &&
      it.rule.list === rule.list &&
      selectorOf(it.pattern).subject === selectorOf(pattern).subject;
    const except =
      pattern.anchor === "./"
        ? negations.filter(cancels).map((it) => ({ pattern: selectorOf(it.pattern).pattern }))
        : [];
    return pattern.negated ? [] : [{ rule, ...selectorOf(pattern), ...(except.length > 0 && { except }) }];
  });
}

/** The rule, and for a deny or ask on commands, further rules for what its author also means. */
export function withWidened(rule: TableRule): TableRule[] {
  if (rule.rule.effect === "allow" || rule.subject !== "bash" || rule.pattern?.kind !== "text") return [rule];
  const merge = (other: Selector) => ({
    ...rule,
    ...other,
    ...(other.with && { with: [...other.with, ...(rule.with ?? [])] }),
  });
  return [rule, ...widenCommand(rule.pattern.glob).map(merge)];
}

export function selectorOf(native: NativePattern): Omit<TableRule, "rule"> {
  switch (native.kind) {
    case "tool":
      return { subject: "tool", pattern: { kind: "text", glob: native.glob } };
    case "input": {
      const condition = {
        field: "input",
        name: [native.field],
        operator: "=",
        patterns: [{ kind: "text", glob: native.glob }],
      } as const;
      return { subject: "tool", pattern: { kind: "text", glob: { literals: [native.tool] } }, when: [condition] };
    }
    case "name":
      return { subject: native.tool === "Agent" ? "agent" : "skill", pattern: { kind: "text", glob: native.glob } };
    case "command":
      return { subject: native.shell === "Bash" ? "bash" : "powershell", pattern: { kind: "text", glob: native.glob } };
    case "host":
      return { subject: "fetch", pattern: native };
    case "path": {
      const { anchor, segments, directoryOnly } = native;
      return {
        subject: native.access === "Read" ? "read" : "edit",
        pattern: { kind: "path", anchor, segments, directoryOnly },
      };
    }
  }
}
