import { type CompletionItem, CompletionItemKind } from "vscode-languageserver/node";
import { CLAUSE_KEYWORDS, EFFECTS, STATEMENT_KEYWORDS, SUBJECTS } from "../../grammar/index.js";
import { MODES } from "../../runtime/call.js";
import { TOOL_NAMES } from "../native/tools.js";
import type { PolicyFile } from "../resolve/load.js";
import { BOOLEAN_KEYS } from "../resolve/settings.js";
import { stdNames } from "../std.js";
import { definitionsIn } from "./names.js";
import { rangeOf } from "./positions.js";

type Offer = Pick<CompletionItem, "label" | "kind">;

/** The statement at the cursor is half typed and not in the tree, so the words before the cursor say what fits. */
const PIECES = /#[^\r\n]*|"(?:[^"\\\r\n]|\\.)*"?|'[^'\r\n]*'?|[\p{L}\p{N}_./-]+|!=|\S/gu;
const WORD_END = /[\p{L}\p{N}_./-]{0,100}$/u;

export function complete(file: PolicyFile, offset: number): CompletionItem[] {
  const { text } = file.source;
  const from = file.tree.statements.findLast(({ start }) => start < offset)?.start ?? 0;
  const pieces = [...text.slice(from, offset).matchAll(PIECES)];
  const last = pieces.at(-1);
  const current = last && from + last.index + last[0].length === offset && isUnfinished(last[0]) ? last[0] : "";
  if (current.startsWith("#")) return [];
  const before = pieces.slice(0, current ? -1 : undefined).flatMap(([piece]) => (piece.startsWith("#") ? [] : piece));
  const typed = WORD_END.exec(current.slice(-100))?.[0] ?? "";
  const offers = /^["']/.test(current)
    ? inString(current.slice(0, current.length - typed.length), before, file)
    : between(before, file);
  const range = rangeOf(file.source, { start: offset - typed.length, end: offset });
  return offers.map((offer) => ({ ...offer, textEdit: { range, newText: offer.label } }));
}

function isUnfinished(piece: string): boolean {
  return /^["']/.test(piece) ? piece.length === 1 || piece.at(-1) !== piece[0] : /^[#\p{L}\p{N}_./-]/u.test(piece);
}

function inString(start: string, before: readonly string[], file: PolicyFile): Offer[] {
  if (start.startsWith('"') && /[^\\$]\{$/.test(start)) return names(file);
  const subject = before.findLast((piece) => !/^["'[,]/.test(piece));
  return start.length === 1 && (subject === "tool" || subject === "native")
    ? offer(TOOL_NAMES, CompletionItemKind.Function)
    : [];
}

const WORDS_AFTER = new Map<string, readonly string[]>([
  ...EFFECTS.map((effect) => [effect, SUBJECTS] as const),
  ["expect", EFFECTS],
  ["never", ["allow"]],
  ["enforce", ["hook"]],
  ["when", ["agent", "input."]],
  ["and", ["agent", "input."]],
  ["{", ["expect"]],
  ...["let", "because", "test", "as", "input"].map((word) => [word, []] as const),
]);

function between(before: readonly string[], file: PolicyFile): Offer[] {
  const previous = before.at(-1) ?? "";
  const inTest = before.lastIndexOf("{") > before.lastIndexOf("}");
  const words = WORDS_AFTER.get(previous);
  if (words) return keywords(inTest ? words.filter((word) => word !== "native") : words);
  if (previous === "use") return offer(stdNames(), CompletionItemKind.Module);
  if (previous === "mode" || previous === "in") return offer(MODES, CompletionItemKind.EnumMember);
  if (previous === "disable") return offer(["bypassPermissions", "auto"], CompletionItemKind.EnumMember);
  if (previous === "set") return offer([...BOOLEAN_KEYS], CompletionItemKind.Property);
  const isSubject = SUBJECTS.some((subject) => subject === previous);
  if (inTest) return isSubject ? [] : keywords(["expect", "in", "as", "input"]);
  if (isSubject) {
    const tools =
      previous === "tool"
        ? offer(
            TOOL_NAMES.map((name) => `"${name}"`),
            CompletionItemKind.Function,
          )
        : [];
    return [...names(file), ...keywords(["all"]), ...tools];
  }
  if (["=", "!=", "[", ",", "with", "except", "directory", "runner"].includes(previous)) return names(file);
  return keywords([...continuations(before), ...STATEMENT_KEYWORDS]);
}

/** What can go on with the statement before the cursor. */
function continuations(before: readonly string[]): readonly string[] {
  const start = before.findLastIndex((piece) => STATEMENT_KEYWORDS.includes(piece));
  if (before[start - 1] === "never") return ["in", "because"];
  if (before[start] === "enforce") return ["observe", "log"];
  if (!EFFECTS.some((effect) => effect === before[start]) || before.includes("}", start)) return [];
  return before.includes("when", start) ? ["and", ...CLAUSE_KEYWORDS] : CLAUSE_KEYWORDS;
}

function names(file: PolicyFile): Offer[] {
  return offer(
    definitionsIn(file).map(({ statement }) => statement.name.text),
    CompletionItemKind.Variable,
  );
}

function keywords(words: readonly string[]): Offer[] {
  return offer(words, CompletionItemKind.Keyword);
}

function offer(labels: readonly string[], kind: CompletionItemKind): Offer[] {
  return labels.map((label) => ({ label, kind }));
}
