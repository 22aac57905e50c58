// What can be typed at a place in a policy, for the language server and the playground.
import type { Span } from "../../grammar/ast.js";
import { CLAUSE_KEYWORDS, EFFECTS, STATEMENT_KEYWORDS, SUBJECTS, WAIVER_KEYWORDS } from "../../grammar/index.js";
import { ACTIVITIES, MODES } from "../../runtime/core/index.js";
import type { SystemHost } from "../../runtime/host.js";
import { TOOL_NAMES } from "../../runtime/targets/claude/rules/tools.js";
import { TARGET_NAMES } from "../../runtime/targets/names.js";
import { FIELD_VALUES } from "../policy/conditions.js";
import type { PolicyFile } from "../policy/load.js";
import { stdNames } from "../policy/std.js";
import { SANDBOX_KEYS } from "../targets/claude/settings/keys.js";
import { PERMISSION_SWITCHES } from "../targets/claude/settings/schema.js";
import { definitionsIn } from "./names.js";

export interface Offer {
  readonly label: string;
  readonly kind: "keyword" | "name" | "tool" | "file" | "value" | "setting";
}

/** Each offer would replace the span, which is what has been typed of the word. */
export interface Completions extends Span {
  readonly offers: readonly Offer[];
}

/** The statement at the cursor is half typed and not in the tree, so the words before the cursor say what fits. */
const PIECES = /#[^\r\n]*|"(?:[^"\\\r\n]|\\.)*"?|'[^'\r\n]*'?|[\p{L}\p{N}_./-]+|!=|\S/gu;
const WORD_END = /[\p{L}\p{N}_./-]{0,100}$/u;

export function complete(file: PolicyFile, offset: number, host: SystemHost): Completions {
  const { text } = file.source;
  const from = file.tree.statements.findLast(({ start }) => start < offset)?.start ?? 0;
  const pieces = [...text.slice(from, offset).matchAll(PIECES)];
  const last = pieces.at(-1);
  const current = last && from + last.index + last[0].length === offset && isUnfinished(last[0]) ? last[0] : "";
  if (current.startsWith("#")) return { start: offset, end: offset, offers: [] };
  const before = pieces.slice(0, current ? -1 : undefined).flatMap(([piece]) => (piece.startsWith("#") ? [] : piece));
  const typed = WORD_END.exec(current.slice(-100))?.[0] ?? "";
  const offers = /^["']/.test(current)
    ? inString(current.slice(0, current.length - typed.length), before, file)
    : between(before, file, host);
  return { start: offset - typed.length, end: offset, offers };
}

function isUnfinished(piece: string): boolean {
  return /^["']/.test(piece) ? piece.length === 1 || piece.at(-1) !== piece[0] : /^[#\p{L}\p{N}_./-]/u.test(piece);
}

function inString(start: string, before: readonly string[], file: PolicyFile): Offer[] {
  if (start.startsWith('"') && /[^\\$]\{$/.test(start)) return names(file);
  const subject = before.findLast((piece) => !/^["'[,]/.test(piece));
  return start.length === 1 && (subject === "tool" || subject === "native") ? offer(TOOL_NAMES, "tool") : [];
}

/** What an `expect` can state, and what a rule can test. */
const STATED = ["branch", "cwd", "target", "env.", "context."];
const TESTED = [...STATED, "path", "host", "option", "mode", "agent", "input."];

const WORDS_AFTER = new Map<string, readonly string[]>([
  ...EFFECTS.map((effect) => [effect, SUBJECTS] as const),
  ["expect", EFFECTS],
  ["never", ["allow"]],
  ["enforce", ["hook"]],
  ["target", TARGET_NAMES],
  ["waive", SUBJECTS.filter((subject) => subject !== "native")],
  ["{", ["expect"]],
  ...["let", "because", "test", "as", "input", "until", "by", "option"].map((word) => [word, []] as const),
]);

function between(before: readonly string[], file: PolicyFile, host: SystemHost): Offer[] {
  const previous = before.at(-1) ?? "";
  const inTest = before.lastIndexOf("{") > before.lastIndexOf("}");
  const condition = inCondition(before, inTest);
  if (condition) return condition;
  if (previous === "from")
    return offer(
      [...file.uses.keys()].map(({ source }) => (source.kind === "name" ? source.text : source.raw)),
      "file",
    );
  const words = WORDS_AFTER.get(previous);
  if (words) return keywords(inTest ? words.filter((word) => word !== "native") : words);
  if (previous === "use") return offer(stdNames(host), "file");
  if (previous === "mode" || previous === "in") return offer(MODES, "value");
  if (previous === "disable") return offer(["bypassPermissions", "auto"], "value");
  if (previous === "set")
    return offer(["allowManagedPermissionRulesOnly", ...PERMISSION_SWITCHES, ...SANDBOX_KEYS], "setting");
  const isSubject = SUBJECTS.some((subject) => subject === previous);
  if (inTest)
    return isSubject
      ? []
      : keywords([
          "expect",
          "in",
          "as",
          "input",
          before.lastIndexOf("when") > before.lastIndexOf("expect") ? "and" : "when",
        ]);
  if (isSubject) {
    const tools =
      previous === "tool"
        ? offer(
            TOOL_NAMES.map((name) => `"${name}"`),
            "tool",
          )
        : [];
    return [...names(file), ...keywords(["all"]), ...tools];
  }
  if (["=", "!=", "[", ",", "with", "except", "directory", "runner"].includes(previous)) return names(file);
  return keywords([...continuations(before), ...STATEMENT_KEYWORDS]);
}

/** The fields of a `when`, and the fixed words of a field or of a `that`. */
function inCondition(before: readonly string[], inTest: boolean): Offer[] | undefined {
  const isOpening = (piece: string | undefined) => piece === "when" || piece === "and";
  if (isOpening(before.at(-1))) return keywords(inTest ? STATED : TESTED);
  if (isOpening(before.at(-2))) return before.at(-1) === "option" ? [] : keywords(["=", "!=", "<", "<=", ">", ">="]);
  const opened = before.lastIndexOf("[");
  const lead = opened > before.lastIndexOf("]") ? before.slice(0, opened) : before;
  if (lead.at(-1) === "that") return offer(ACTIVITIES, "value");
  const field = isOpening(lead.at(-3)) && /^!?=$/.test(lead.at(-1) ?? "") ? lead.at(-2) : undefined;
  const values = field === "mode" || field === "target" ? FIELD_VALUES[field] : undefined;
  return values && offer(values, "value");
}

/** What can go on with the statement before the cursor. */
function continuations(before: readonly string[]): readonly string[] {
  const start = before.findLastIndex(
    (piece, at) => STATEMENT_KEYWORDS.includes(piece) && !/^(?:when|and)$/.test(before[at - 1] ?? ""),
  );
  if (before[start - 1] === "never") return ["that", "except", "in", "because"];
  if (before[start] === "waive") return [...WAIVER_KEYWORDS, "because"].filter((it) => !before.includes(it, start));
  if (before[start] === "enforce") return ["observe", "log"];
  if (!EFFECTS.some((effect) => effect === before[start]) || before.includes("}", start)) return [];
  return before.includes("when", start) ? ["and", ...CLAUSE_KEYWORDS] : CLAUSE_KEYWORDS;
}

function names(file: PolicyFile): Offer[] {
  return offer(
    definitionsIn(file).map(({ statement }) => statement.name.text),
    "name",
  );
}

function keywords(words: readonly string[]): Offer[] {
  return offer(words, "keyword");
}

function offer(labels: readonly string[], kind: Offer["kind"]): Offer[] {
  return labels.map((label) => ({ label, kind }));
}
