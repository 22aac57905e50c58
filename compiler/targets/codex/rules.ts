// Codex's prefix rules. No allow is written: it would lift the sandbox, and a command needs none to run inside it.
import type { TableRule } from "../../../runtime/core/index.js";
import { ASK_MARKER } from "../../../runtime/targets/codex/ask.js";
import { prefixWords, usesOnly } from "../export.js";
import { GENERATED } from "../target.js";

/** `native` leaves out the rules of which only a part could be written. */
export function rulesFile(rules: readonly TableRule[]): { text: string; native: TableRule[] } {
  const written = rules.flatMap((rule) => {
    const pattern = rule.rule.effect === "allow" ? undefined : patternOf(rule);
    return pattern ? { rule, pattern } : [];
  });
  const lines = written.map(({ rule: { rule }, pattern }) =>
    prefixRule(
      pattern,
      rule.effect === "deny" ? "forbidden" : "prompt",
      rule.reason?.trim() || `The policy in ${rule.file} says so.`,
    ),
  );
  const asking = prefixRule(ASK_MARKER, "prompt", "The permc policy asks before this command.");
  return {
    text: [
      `# ${GENERATED}`,
      "",
      "# The hook adds this prefix to a command to have Codex ask.",
      asking,
      "",
      ...new Set(lines),
      "",
    ]
      .join("\n")
      .replace(/\n+$/, "\n"),
    native: written.filter(({ rule }) => !rule.with).map(({ rule }) => rule),
  };
}

type Words = readonly (string | readonly string[])[];

/** The words of a `with` may be anywhere. A prefix can only catch them straight after the command. */
function patternOf(rule: TableRule): Words | undefined {
  const words = usesOnly(rule, "with") ? prefixWords(rule) : undefined;
  const choices = (rule.with ?? []).map((list) => list.filter((word) => /^[\w=-]+$/.test(word)));
  return words && choices.every((list) => list.length > 0) ? [...words, ...choices] : undefined;
}

/** One rule that Codex cannot parse makes it drop all rules, so a reason keeps to characters that need no odd escape. */
function prefixRule(pattern: Words, decision: string, reason: string): string {
  const justification = JSON.stringify(reason.replaceAll(/[\p{C}\p{Z}]+/gu, " ").trim() || "permc");
  return `prefix_rule(pattern=${JSON.stringify(pattern)}, decision="${decision}", justification=${justification})`;
}
