import { redactJson } from "../../../runtime/redact.js";
import { allowancesOf, findOverruled } from "../../adoption/effects.js";
import type { Start } from "../../adoption/init.js";
import { checkPolicy } from "../../checks/index.js";
import { plural, printable } from "../../text.js";
import { colors, paintEffect } from "../output.js";
import { displayPath } from "../policy-file.js";
import { describeWriting, filesOf, showRule } from "./print.js";

export function describeStart(start: Start): string {
  const paragraphs = [imported(start), guards(start), conveniences(start), overruled(start), skipped(start)];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : [])).join("\n");
}

export function startAsJson(start: Start): object {
  const { used, skipped: unused, compiled, build, diagnostics } = start;
  return {
    files: filesOf(start),
    imported: countImported(start),
    used: used.map(({ name, kind, evidence }) => ({ name, kind, evidence })),
    skipped: unused.map(({ name }) => name),
    overruled: redactJson(findOverruled(compiled)),
    added: redactJson(build.added),
    removed: redactJson(build.removed),
    diagnostics,
  };
}

export function describeDone(start: Start): string {
  return `${describeWriting(start, true)}\n${nextStep(start)}`;
}

function nextStep({ compiled }: Start): string {
  const faults = checkPolicy(compiled).filter(({ severity }) => severity !== "info").length;
  return faults > 0
    ? `Next: \`permc check\` finds ${plural(faults, "problem")} in the policy.`
    : "Next: read the policy, try `permc explain 'git push --force'`, and commit these files.";
}

function countImported({ compiled: { policy, files } }: Start): number {
  return policy.rules.filter(({ statement }) => statement.file === files.at(-1)?.file).length;
}

function imported(start: Start): string[] {
  const [count, file] = [countImported(start), printable(displayPath(start.original.file))];
  return count > 0 ? [`Imported ${plural(count, "rule")} from ${file}, with the same meaning.`] : [];
}

function guards({ used }: Start): string[] {
  const files = used.filter(({ kind }) => kind === "guard");
  const width = Math.max(...files.map(({ name }) => name.length));
  const lines = files.map(({ name, summary }) => `  ${name.padEnd(width)}  ${summary}`);
  return headed(
    `Newly ${paintEffect("deny", "denied")} or ${paintEffect("ask", "asked")} about, in every mode:`,
    lines,
  );
}

function conveniences({ used, compiled }: Start): string[] {
  const allowances = allowancesOf(compiled);
  const lines = used.flatMap(({ name, evidence = "" }) => {
    const patterns = allowances.get(name)?.map((pattern) => `    ${pattern}`);
    return patterns ? [`  ${name} ${colors.dim(`(found ${printable(evidence)})`)}`, ...patterns] : [];
  });
  const caveat = "  Tests, builds and git hooks run the project's code, which Claude may have edited.";
  return headed(
    `Newly ${paintEffect("allow", "allowed")} without a prompt:`,
    lines.length > 0 ? [...lines, caveat] : [],
  );
}

function overruled({ compiled }: Start): string[] {
  const lines = findOverruled(compiled).map(
    ({ rule, decision, by }) =>
      `  ${paintEffect(decision, decision.padEnd(4))}  ${showRule(rule)} ${colors.dim(`(${by})`)}`,
  );
  return headed("You allowed these, and a standard file now overrules you. To undo that, remove its `use`:", lines);
}

function skipped(start: Start): string[] {
  const lines = start.skipped.map(({ name }) => `  ${name}`);
  return headed("Not added, since your own rules conflict with it. To see how, add its `use` and build:", lines);
}

function headed(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [colors.bold(heading), ...lines] : [];
}
