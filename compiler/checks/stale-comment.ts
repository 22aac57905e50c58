import type { Comment, Span } from "../../grammar/ast.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { at, type Check, type Finding } from "./check.js";
import type { Document } from "./context/documents.js";
import type { Layer } from "./context/layers.js";
import { DEAD_RULE_CHECKS } from "./dead-guards.js";
import { removeLine } from "./findings/fixes.js";
import { markedSpan } from "./findings/silence.js";
import { NO_EFFECT, whyDead } from "./no-effect.js";
import { runChecks } from "./run.js";

export const staleComment: Check = {
  slug: "stale-comment",
  summary: "A `No effect` comment from `import` is left over from rules that were repaired.",
  run(context) {
    const marks = context.layers.flatMap((layer) =>
      layer.documents.flatMap((document) =>
        (document.tree?.comments ?? [])
          .filter(({ text }) => document.isOwn && text.startsWith(`# ${NO_EFFECT}`))
          .map((comment) => ({ comment, document, layer })),
      ),
    );
    const dead = marks.length > 0 ? runChecks(context, DEAD_RULE_CHECKS).filter((it) => it.severity === "error") : [];
    return marks.flatMap(({ comment, document, layer }) =>
      isStale(comment, document, layer, dead) ? describe(comment, document) : [],
    );
  },
};

function isStale(
  comment: Comment,
  document: Document,
  { rules, compiled }: Layer,
  dead: readonly Diagnostic[],
): boolean {
  const span = markedSpan(comment, document.text.text);
  if (!span || !compiled) return false;
  const isBelow = ({ start }: Span) => start > span.start && start < span.end;
  if (document.tree?.statements.some((it) => it.kind !== "rule" && isBelow(it))) return false;
  if (dead.some((it) => it.file === document.text.file && isBelow(it))) return false;
  return rules
    .filter((rule) => rule.document === document && isBelow(rule.location))
    .every(({ native, effect }) => whyDead(native, { effect, scope: compiled.policy.scope }) === undefined);
}

function describe(comment: Comment, { text }: Document): Finding {
  const location = text.locate(comment);
  return at(location, {
    severity: "info",
    message: "no rule under this comment is without effect",
    help: "remove the comment",
    fix: { title: "remove the `No effect` comment", edits: [removeLine(text.text, location)] },
  });
}
