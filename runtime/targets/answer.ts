// What a ruling becomes for the model or the person, on every target.
import type { Call } from "../call.js";
import { type Effect, type Input, type Insertion, type Rule, stricter, type Verdict } from "../core/index.js";
import { lineOf } from "./actions.js";
import type { Part } from "./claude/finding.js";

export interface Answer {
  readonly decision: Effect;
  readonly reason: string;
  readonly rule?: Rule;
  /** All that the model or the person should be told: what matched, the rule's `because`, and where it is written. */
  readonly message: string;
  /** For a shell line, what was found for each command. */
  readonly parts: readonly Part[];
  /** The input to run in place of the call's own, where a search has to leave guarded files out. */
  readonly updatedInput?: Input;
}

/** A rule's `because` speaks of what the rule stops, so it is not given for what only could match. */
export function answerWith(decision: Effect, { reason, rule: found, doubt }: Verdict, parts: readonly Part[]): Answer {
  const rule = found?.rule;
  const because = decision === "allow" || doubt ? undefined : rule?.reason;
  const origin = rule?.file === undefined ? "" : ` (${rule.file}${rule.line === undefined ? "" : `:${rule.line}`})`;
  const message = `${because === undefined ? "" : `${because} `}permc: ${reason}${origin}`;
  return { decision, reason: because ?? reason, ...(rule && { rule }), message, parts };
}

/** The answer with the line or the grep changed, where a search has to leave guarded files out. */
export function withInsertions(answer: Answer, call: Call, insertions: readonly Insertion[]): Answer {
  const line = lineOf(call);
  if (answer.decision === "deny" || insertions.length === 0) return answer;
  const texts = [...new Set(insertions.map(({ text }) => text))];
  // For a grep tool, each text is a name.
  const glob = `!{${texts.join(",")}}`;
  const change = `; the search leaves out guarded files with \`${line === undefined ? glob : texts.join(" ")}\``;
  const updatedInput = { ...call.input, ...(line === undefined ? { glob } : { command: inserted(line, insertions) }) };
  return { ...answer, reason: answer.reason + change, message: answer.message + change, updatedInput };
}

function inserted(line: string, insertions: readonly Insertion[]): string {
  const unique = new Map(insertions.map((it) => [`${it.at} ${it.text}`, it]));
  const fromEnd = [...unique.values()].reverse().sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  return fromEnd.reduce((text, { at, text: option }) => `${text.slice(0, at)} ${option}${text.slice(at)}`, line);
}

/** The strictest verdict on each command, however often a loop repeats it. */
export function partsOf(verdicts: readonly Verdict[], line = ""): Part[] {
  const bySpan = new Map<string, Verdict>();
  for (const verdict of verdicts) {
    const key = `${verdict.span?.start} ${verdict.span?.end}`;
    bySpan.set(key, stricter(bySpan.get(key) ?? verdict, verdict));
  }
  const parts = [...bySpan.values()].flatMap(({ effect, reason, rule, span }): Part[] => {
    const kind =
      effect === "deny"
        ? "denied"
        : effect === "ask"
          ? "confirm"
          : !effect
            ? "unapproved"
            : rule
              ? "allowed"
              : "built-in";
    return span
      ? [{ kind, reason, ...(rule && { rule: rule.rule }), ...span, text: line.slice(span.start, span.end) }]
      : [];
  });
  return parts.sort((a, b) => a.start - b.start);
}
