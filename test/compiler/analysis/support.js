import { compilePolicy } from "../../../compiler/compile.js";
import { memoryHost, ROOT } from "../../support/policy.js";

export function compiledOf(source, options) {
  const compiled = compilePolicy(source, { path: `${ROOT}/.claude/policy.perm`, host: memoryHost(), ...options });
  if (!compiled.table) throw new Error(compiled.diagnostics.map(({ message }) => message).join("\n"));
  return compiled;
}

/** Every sequence of one to `longest` of the parts. */
export function sequences(parts, longest) {
  const shorter = longest > 1 ? sequences(parts, longest - 1) : [];
  return parts.flatMap((part) => [[part], ...shorter.map((rest) => [part, ...rest])]);
}
