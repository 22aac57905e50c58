import { containsSecret, redactSecrets } from "../../../runtime/redact.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { SourceText } from "../../source-text.js";

/** Keeps the secrets in some files out of what is printed about them. */
export class Secrecy {
  private readonly sources: ReadonlyMap<string, SourceText>;
  private readonly verdicts = new Map<string, boolean>();

  /** `lints` tell of the secrets that show only once a rule is decoded or expanded. */
  constructor(sources: readonly SourceText[], lints: readonly Diagnostic[] = []) {
    this.sources = new Map(sources.map((source) => [source.file, source]));
    for (const { code, file, line } of lints) if (code === "secret-in-rule") this.verdicts.set(`${line} ${file}`, true);
  }

  /** The text to draw a code frame from, unless the diagnostic's line holds a secret. */
  frameFor(diagnostic: Diagnostic): SourceText | undefined {
    return this.isOnSecretLine(diagnostic) ? undefined : this.sources.get(diagnostic.file);
  }

  /** For diagnostics of parsers and of the compiler, which may quote too little of a secret to recognise it by. */
  censor(diagnostic: Diagnostic): Diagnostic {
    const { fix, help, ...rest } = diagnostic;
    const isExposed = this.isOnSecretLine(diagnostic);
    const clean = (text: string) => redactSecrets(isExposed ? text.replace(/`.*`/s, "`[redacted]`") : text);
    return {
      ...rest,
      message: clean(rest.message),
      ...(help && { help: clean(help) }),
      ...(!isExposed && fix && { fix }),
    };
  }

  private isOnSecretLine({ file, line }: Diagnostic): boolean {
    const key = `${line} ${file}`;
    const text = () => this.sources.get(file)?.lines.lineText(line) ?? "";
    const verdict = this.verdicts.get(key) ?? containsSecret(text().replaceAll(/\\(?=["/])|:\*/g, ""));
    this.verdicts.set(key, verdict);
    return verdict;
  }
}
