// The `when` of an `expect`, which states the values that a call is made with.
import type * as ast from "../../grammar/ast.js";
import { isRecord } from "../../runtime/call.js";
import type { Input } from "../../runtime/core/index.js";
import { isTargetName, TARGET_NAMES } from "../../runtime/targets/names.js";
import { error } from "../diagnostics/reporter.js";
import { resolveField } from "./conditions.js";
import type { ResolveContext } from "./context.js";
import type { Expectation } from "./policy.js";

const ELSEWHERE = new Map([
  ["mode", "give the mode with `in`, as in `in plan`"],
  ["target", `the targets are ${TARGET_NAMES.join(", ")}`],
  ["agent", 'give the subagent with `as`, as in `as "reviewer"`'],
  ["input", `give the input as JSON, as in \`input '{"amount": 100}'\``],
]);

export function resolveGiven(conditions: readonly ast.Condition[], context: ResolveContext): Expectation["given"] {
  let given: Expectation["given"] = { branch: "", env: {} };
  for (const condition of conditions) {
    const { field, name = [] } = resolveField(condition, context) ?? {};
    const { operator, value } = condition;
    const refuse = (message: string, help: string) =>
      context.reporter.report(error("invalid-condition", message, help), context.file.source.locate(condition));
    if (!field) continue;
    if (field === "target" && operator === "=" && "text" in value && isTargetName(value.text)) {
      given = { ...given, target: value.text };
      continue;
    }
    if (operator !== "=" || value.kind === "list" || value.kind === "name") {
      refuse("an `expect` states one value", 'write `=` and the value itself, as in `when branch = "main"`');
      continue;
    }
    const stated = value.kind === "string" ? value.text : value.value;
    if (field === "branch" || field === "cwd") given = { ...given, [field]: String(stated) };
    else if (field === "env") given = { ...given, env: withValueAt(given.env, name, String(stated)) };
    else if (field === "context") given = { ...given, context: withValueAt(given.context, name, stated) };
    else
      refuse(`an \`expect\` cannot state this \`${field}\``, ELSEWHERE.get(field) ?? "it is read from the call itself");
  }
  return given;
}

/** A copy of `object` with a value at the end of these keys. */
export function withValueAt(object: Input | undefined, [key = "", ...rest]: readonly string[], value: unknown): Input {
  const inner = object?.[key];
  return { ...object, [key]: rest.length > 0 ? withValueAt(isRecord(inner) ? inner : {}, rest, value) : value };
}
