/* What the standard files that `init` adds change for someone who had only the imported rules. */
import type { Call } from "../../../runtime/call.js";
import type { Effect, Scope } from "../../../runtime/core/index.js";
import { createEngine } from "../../../runtime/node.js";
import { containsSecret } from "../../../runtime/redact.js";
import { readRule } from "../../../runtime/targets/claude/rules/rule.js";
import { placesOf } from "../../analysis/testing/verify.js";
import { callOf } from "../../calls.js";
import { exampleCommand } from "../../checks/context/examples.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import type { PolicyRule } from "../../policy/policy.js";
import { isObstacle, nativeSelector } from "../../targets/claude/lower/native-form.js";
import { fold } from "../import/fold.js";

/** One of the user's allow rules that a standard file now holds back. */
export interface Overruled {
  readonly rule: string;
  readonly decision: Effect;
  readonly by: string;
}

/** For each standard file that allows by pattern, its patterns, folded into braces. */
export function allowancesOf({ files, policy }: Compiled): Map<string, string[]> {
  const allowed = groupBy(
    policy.rules.filter(({ effect, that }) => effect === "allow" && !that),
    ({ statement }) => statement.file,
  );
  const folded = (rules: readonly PolicyRule[]) =>
    [...groupBy(rules, ({ subject }) => subject)].flatMap(([subject, same]) =>
      fold(
        subject,
        same.map(({ pattern = "*" }) => pattern),
      ),
    );
  const std = files.filter(({ isStd, file }) => isStd && allowed.has(file));
  return new Map(std.map(({ name, file }) => [stdName(name), folded(allowed.get(file) ?? [])]));
}

/** It tries the plainest call of each rule, so it misses a rule that loses only some of its calls. */
export function findOverruled(compiled: Compiled): Overruled[] {
  const engine = createEngine(compiled.table, placesOf(compiled));
  const entry = compiled.files.at(-1)?.file;
  return compiled.policy.rules.flatMap((rule) => {
    const native = nativeSelector(rule, rule.effect, compiled.policy.scope);
    if (rule.effect !== "allow" || rule.statement.file !== entry || isObstacle(native)) return [];
    const call = plainestCall(rule, compiled.policy.scope);
    const { effect = "allow", file = "" } = (call && engine.decide(call, { mode: "default" }).rule) ?? {};
    return effect !== "allow" && file.startsWith("std/") ? [{ rule: native, decision: effect, by: stdName(file) }] : [];
  });
}

export function plainestCall(rule: PolicyRule, scope: Scope): Call | undefined {
  const { subject, pattern = "*" } = rule;
  const native = nativeSelector(rule, rule.effect, scope);
  if (isObstacle(native) || containsSecret(pattern)) return undefined;
  if (subject === "read" || subject === "edit") return callOf(subject, pattern.replaceAll(/\*+/g, "x"));
  const [command] = readRule({ native, effect: "allow" });
  return subject === "bash" && command?.kind === "command" ? callOf(subject, exampleCommand(command)) : undefined;
}

function stdName(file: string): string {
  return file.replace(/\.perm$/, "");
}
