/* What the standard files that `init` adds change for someone who had only the imported rules. */
import type { Call, Effect } from "../../runtime/call.js";
import { createEngine } from "../../runtime/engine.js";
import { callOf } from "../calls.js";
import { exampleCommand } from "../checks/scene/examples.js";
import { groupBy } from "../collections.js";
import type { Compiled } from "../compile.js";
import { isObstacle, nativeSelector } from "../lower/native-form.js";
import { fold } from "../native/import/fold.js";
import { readRule } from "../native/rule.js";
import type { PolicyRule } from "../policy.js";
import { placesOf } from "../testing/verify.js";

/** One of the user's allow rules that a standard file now holds back. */
export interface Overruled {
  readonly rule: string;
  readonly decision: Effect;
  readonly by: string;
}

/** For each standard file that allows anything, its patterns, folded into braces. */
export function allowancesOf({ files, policy }: Compiled): Map<string, string[]> {
  const allowed = groupBy(
    policy.rules.filter(({ effect }) => effect === "allow"),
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
    const call = plainestCall(rule, native);
    const { effect = "allow", file = "" } = (call && engine.decide(call, { mode: "default" }).rule) ?? {};
    return effect !== "allow" && file.startsWith("std/") ? [{ rule: native, decision: effect, by: stdName(file) }] : [];
  });
}

function plainestCall({ subject, pattern = "*" }: PolicyRule, native: string): Call | undefined {
  if (subject === "read" || subject === "edit") return callOf(subject, pattern.replaceAll(/\*+/g, "x"));
  const [command] = readRule({ native, effect: "allow" });
  return subject === "bash" && command?.kind === "command" ? callOf(subject, exampleCommand(command)) : undefined;
}

function stdName(file: string): string {
  return file.replace(/\.perm$/, "");
}
