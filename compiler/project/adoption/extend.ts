import { isCompiled } from "../../compile.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import type { SourceText } from "../../source-text.js";
import { type BuildOptions, planBuild } from "../build/plan.js";
import { draft } from "../draft.js";
import { type Proposal, Refusal } from "./outcome.js";

/** A policy's text with one more paragraph, in its own line endings. */
export function extended(policy: string, paragraph: string): string {
  const gap = policy.trim() === "" ? "" : policy.endsWith("\n") ? "\n" : "\n\n";
  return policy + `${gap}${paragraph}`.replaceAll("\n", policy.includes("\r\n") ? "\r\n" : "\n");
}

/** What it takes to add a paragraph to a policy and build it. It reads files and writes none. */
export function planExtension(policy: SourceText, paragraph: string, options?: BuildOptions): Proposal | Refusal {
  const final = draft(extended(policy.text, paragraph), policy.file);
  const { compilation: compiled, source } = final;
  if (!isCompiled(compiled) || hasErrors(final.diagnostics)) return Refusal.ofDraft(final);
  const build = planBuild(compiled, options);
  if (hasErrors(build.diagnostics)) return new Refusal(build.diagnostics, [build.source]);
  return {
    compiled,
    build,
    basis: [{ path: policy.file, text: policy.text }, ...build.basis],
    changes: [{ path: policy.file, text: source }, ...build.changes],
  };
}
