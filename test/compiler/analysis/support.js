import { Rulebook } from "../../../compiler/analysis/rulebook.js";
import { compilePolicy } from "../../../compiler/compile.js";
import { memoryHost, ROOT } from "../../support/policy.js";

export function compiledOf(source, options) {
  const compiled = compilePolicy(source, { path: `${ROOT}/.claude/policy.perm`, host: memoryHost(), ...options });
  if (!compiled.table) throw new Error(compiled.diagnostics.map(({ message }) => message).join("\n"));
  return compiled;
}

/** A policy under the hook whose guards come from a file, so that they can be waived. */
export function bookWithGuards(guards, rest) {
  const host = memoryHost({ [`${ROOT}/.claude/base.perm`]: guards });
  return Rulebook.of(compiledOf(`enforce hook mode default use "base.perm" ${rest}`, { host }));
}

export const waive = (selector) => `waive ${selector} from "base.perm" because "a"`;

/** Every sequence of one to `longest` of the parts. */
export function sequences(parts, longest) {
  const shorter = longest > 1 ? sequences(parts, longest - 1) : [];
  return parts.flatMap((part) => [[part], ...shorter.map((rest) => [part, ...rest])]);
}
