import { redactSecrets } from "../../../runtime/redact.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { maskSettingsIn } from "../../setting-value.js";
import type { SourceText } from "../../source-text.js";

const WORD = /[\p{L}\p{N}]+/gu;
const WORD_OR_CUT = /[\p{L}\p{N}]{3,}(…)?/gu;

/** Keeps the secrets in some files out of what is printed about them. */
export class Secrecy {
  private readonly sources: ReadonlyMap<string, SourceText>;
  private readonly withSecretRules: ReadonlySet<string>;
  private readonly wordsByLine = new Map<string, ReadonlySet<string> | undefined>();

  /** `lints` tell of the secrets that show only once a rule is decoded or expanded. */
  constructor(sources: readonly SourceText[], lints: readonly Diagnostic[] = []) {
    this.sources = new Map(sources.map((source) => [source.file, source]));
    this.withSecretRules = new Set(lints.filter(({ code }) => code === "secret-in-rule").map(lineOf));
  }

  /** The text to draw a code frame from, unless the diagnostic's line holds a secret. */
  frameFor(diagnostic: Diagnostic): SourceText | undefined {
    const isExposed = this.withSecretRules.has(lineOf(diagnostic)) || this.secretWords(diagnostic);
    return isExposed ? undefined : this.sources.get(diagnostic.file);
  }

  /** For diagnostics of parsers and of the compiler, which may quote too little of a secret to recognise it by. */
  censor(diagnostic: Diagnostic): Diagnostic {
    const { fix, help, ...rest } = diagnostic;
    const words = this.secretWords(diagnostic);
    const mask = (word: string, isCut?: string) => (words && (isCut || words.has(word)) ? "…" : word);
    const clean = (text: string) => redactSecrets(text).replaceAll(WORD_OR_CUT, mask);
    return { ...rest, message: clean(rest.message), ...(help && { help: clean(help) }), ...(!words && fix && { fix }) };
  }

  /** The words that redaction takes out of a diagnostic's line. Undefined if the line holds no secret. */
  private secretWords(diagnostic: Diagnostic): ReadonlySet<string> | undefined {
    const key = lineOf(diagnostic);
    if (!this.wordsByLine.has(key))
      this.wordsByLine.set(
        key,
        redactedWords(this.sources.get(diagnostic.file)?.lines.lineText(diagnostic.line) ?? ""),
      );
    return this.wordsByLine.get(key);
  }
}

function lineOf({ file, line }: Diagnostic): string {
  return `${line} ${file}`;
}

function redactedWords(line: string): Set<string> | undefined {
  // Without JSON's escapes and the native `:*`, which would hide a value or pass for one.
  const text = line.replaceAll(/\\(?=["/])|:\*/g, "");
  const redacted = redactSecrets(maskSettingsIn(text));
  if (redacted === text) return undefined;
  const kept = new Set(redacted.match(WORD));
  return new Set(text.match(WORD)?.filter((word) => !kept.has(word)));
}
