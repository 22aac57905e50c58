// How the editor looks. Its colours are the style sheet's variables, so it follows the page into the dark.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { colorOf, TOKEN } from "./highlight.js";

const tokens = new MatchDecorator({
  regexp: new RegExp(TOKEN),
  decoration([token]) {
    const color = colorOf(token);
    return color ? Decoration.mark({ class: `token-${color}` }) : null;
  },
});

const highlighting = ViewPlugin.define(
  (view) => ({
    marks: tokens.createDeco(view),
    update(update: ViewUpdate) {
      // A quote changes all the rest of its line, so what is on screen is coloured again.
      if (update.docChanged || update.viewportChanged) this.marks = tokens.createDeco(update.view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** Marks the lines from the one that starts at `from` to the one that starts at `to`, until the cursor moves. */
export const markLines = StateEffect.define<{ from: number; to: number }>();

const markedLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, selection, newDoc }) {
    const range = effects.find((effect) => effect.is(markLines))?.value;
    if (!range) return docChanged || selection ? Decoration.none : marks;
    const starts = [];
    for (let at = range.from; at <= range.to; at = newDoc.lineAt(at).to + 1) starts.push(at);
    return Decoration.set(starts.map((at) => Decoration.line({ class: "revealed" }).range(at)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const underline = (color: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(--${color}) 1px`,
  textUnderlineOffset: "3px",
  textDecorationSkipInk: "none",
});

const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65" },
  ".cm-content": { padding: "12px 0" },
  // A wrapped line hangs, so that it does not look like a new statement.
  ".cm-line": { padding: "0 12px 0 calc(8px + 4ch)", textIndent: "-4ch" },
  ".cm-gutters": { background: "var(--panel)", color: "var(--comment)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 14px", minWidth: "38px" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  "&.cm-editor .cm-scroller .cm-selectionLayer .cm-selectionBackground": { background: "var(--selection)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--selection)" },
  ".revealed": { background: "var(--selection)", boxShadow: "inset 3px 0 var(--accent)" },
  ".cm-lintRange.cm-lintRange-error": underline("deny"),
  ".cm-lintRange.cm-lintRange-warning": underline("ask"),
  ".cm-lintRange.cm-lintRange-info": underline("comment"),
  ".cm-tooltip, .cm-panels": { background: "var(--panel)", color: "var(--text)", border: "1px solid var(--border)" },
  ".cm-tooltip": { borderRadius: "8px", boxShadow: "var(--shadow)", overflow: "hidden", maxWidth: "min(32rem, 90vw)" },
  ".cm-diagnostic": { padding: "8px 12px", font: "0.85rem/1.5 var(--sans)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxHeight: "16em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { display: "flex", gap: "2em", padding: "4px 10px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--selection)", color: "inherit" },
  ".cm-completionDetail": { marginLeft: "auto", color: "var(--muted)", fontStyle: "normal" },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  code: { fontFamily: "var(--mono)" },
  ...Object.fromEntries(
    ["comment", "string", "value", "keyword", "subject"].map((name) => [`.token-${name}`, { color: `var(--${name})` }]),
  ),
  ...Object.fromEntries(
    ["allow", "ask", "deny"].map((name) => [`.token-${name}`, { color: `var(--${name})`, fontWeight: "700" }]),
  ),
});

export const appearance: Extension = [highlighting, markedLines, theme];
