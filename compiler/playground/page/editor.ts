// The CodeMirror editor. It shows the policy, or a file that the policy uses, which cannot be changed.
import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionSource,
  insertBracket,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Completions } from "../../editor/completion.js";
import type { Finding, Place } from "../worker/machine.js";
import { element, sentence } from "./dom.js";
import { appearance, markLines } from "./editor-appearance.js";

export interface EditorEvents {
  onChange(): void;
  format(): void;
  complete(offset: number): Promise<Completions | null | undefined>;
}

const COMMON: Extension = [
  lineNumbers(),
  highlightSpecialChars(),
  drawSelection(),
  bracketMatching(),
  EditorView.lineWrapping,
  appearance,
];

/** Left to replace coloured text itself, Chromium adds inline styles, which the content security policy refuses. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
    const typed = { userEvent: "input.type", scrollIntoView: true };
    view.dispatch(insertBracket(state, data) ?? state.update(state.replaceSelection(data), typed));
    return true;
  },
});

export class Editor {
  private readonly policy: EditorView;
  private readonly used: EditorView;

  constructor(
    policyParent: HTMLElement,
    usedParent: HTMLElement,
    private readonly events: EditorEvents,
  ) {
    // In a shadow root CodeMirror needs no inline style sheet, which the content security policy would refuse.
    const viewIn = (parent: HTMLElement) => new EditorView({ parent: parent.attachShadow({ mode: "open" }) });
    this.policy = viewIn(policyParent);
    this.used = viewIn(usedParent);
  }

  get text(): string {
    return this.policy.state.doc.toString();
  }

  /** Starts afresh, with nothing to undo. */
  open(text: string): void {
    const format = () => {
      this.events.format();
      return true;
    };
    const extensions = [
      COMMON,
      history(),
      closeBrackets(),
      typeOverSelection,
      autocompletion({ override: [this.complete], icons: false }),
      // Tab is left to move the focus.
      keymap.of([
        { key: "Shift-Alt-f", run: format },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
      ]),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      EditorView.contentAttributes.of({ "aria-label": "Policy" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.events.onChange()),
    ];
    this.policy.setState(EditorState.create({ doc: text, extensions }));
  }

  openUsed(name: string, text: string): void {
    const extensions = [COMMON, EditorState.readOnly.of(true), EditorView.contentAttributes.of({ "aria-label": name })];
    this.used.setState(EditorState.create({ doc: text, extensions }));
  }

  /** Only the stretch that differs is replaced, so that the cursor stays where it can. */
  replace(text: string): void {
    const old = this.text;
    const most = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    if (old !== text) this.change({ from, to: old.length - tail, insert: text.slice(from, text.length - tail) });
  }

  /** Adds a paragraph at the end, and says where it is. */
  append(paragraph: string): Place {
    const kept = this.text.trimEnd();
    this.replace(`${kept}${kept && "\n\n"}${paragraph}\n`);
    const lastLine = this.policy.state.doc.lines - 1;
    return { used: undefined, line: lastLine - paragraph.split("\n").length + 1, lastLine };
  }

  /** `findings` are about the text as it is now. */
  showFindings(findings: readonly Finding[]): void {
    const { state } = this.policy;
    const convert = (finding: Finding): Diagnostic => ({
      from: Math.min(finding.start, state.doc.length),
      to: Math.min(finding.end, state.doc.length),
      severity: finding.severity,
      message: finding.message,
      renderMessage: () => element("span", "", sentence(finding.message), " ", finding.help && sentence(finding.help)),
    });
    this.policy.dispatch(setDiagnostics(state, findings.map(convert)));
  }

  applyFix({ fix }: Finding): void {
    this.change(fix?.edits.map(({ start, end, text }) => ({ from: start, to: end, insert: text })) ?? []);
    this.policy.focus();
  }

  /** Marks the lines and scrolls to them. For a used file, `openUsed` comes first. */
  reveal({ used, line, lastLine }: Place): void {
    const view = used === undefined ? this.policy : this.used;
    const { doc } = view.state;
    const [from, to] = [line, lastLine].map((number) => doc.line(Math.min(number, doc.lines)).from) as [number, number];
    const effects = [markLines.of({ from, to }), EditorView.scrollIntoView(from, { y: "center" })];
    view.dispatch({ selection: { anchor: from }, effects });
    // On a phone the focus would bring up the keyboard, over the very lines.
    if (matchMedia("(pointer: fine)").matches) view.focus();
  }

  /** One step to undo. */
  private change(changes: ChangeSpec): void {
    this.policy.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  private readonly complete: CompletionSource = async (context) => {
    // Unasked, it waits for a word to begin, so that Enter after a space still starts a line.
    if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_./{-]$/u)) return null;
    const found = await this.events.complete(context.pos);
    const typed = found && context.state.sliceDoc(found.start, found.end);
    if (!found || (!context.explicit && found.offers.some(({ label }) => label === typed))) return null;
    return { from: found.start, options: found.offers.map(({ label, kind }) => ({ label, detail: kind })) };
  };
}
