import type { Comment } from "../../grammar/ast.js";
import { NO_EFFECT } from "../native/import/comments.js";
import { whyDead } from "../native/import/dead.js";
import { at, type Check, type Finding } from "./check.js";
import { removeLine } from "./findings/fixes.js";
import type { Document } from "./scene/documents.js";
import type { Layer } from "./scene/layers.js";

export const staleComment: Check = {
  slug: "stale-comment",
  summary: "A `No effect` comment from `import` is left over from rules that were repaired.",
  run: ({ layers }) =>
    layers.flatMap((layer) =>
      layer.documents.flatMap((document) =>
        (document.tree?.comments ?? [])
          .filter(({ text }) => document.isOwn && text.startsWith(`# ${NO_EFFECT}`))
          .flatMap((comment) => (isStale(comment, document, layer) ? describe(comment, document) : [])),
      ),
    ),
};

/** The comment is about the statements from it to the next blank line. */
function isStale({ end }: Comment, document: Document, { rules, compiled }: Layer): boolean {
  const [paragraph = ""] = document.text.text.slice(end).split(/\n\s*\n/, 1);
  const isBelow = ({ start }: { readonly start: number }) => start > end && start < end + paragraph.length;
  if (!compiled || document.tree?.statements.some((it) => it.kind !== "rule" && isBelow(it))) return false;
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
