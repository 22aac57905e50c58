/* `"$(cat <<'EOF' … EOF)"` is how agents pass a long message. The client takes it for that text, in certain places. */
import type { WordPart } from "unbash";
import type { Word } from "./line.js";
import type { Reading } from "./reading.js";

/** The text that this substitution prints, if it is `cat` of a quoted here-document and nothing else. */
export function hereText(part: WordPart): string | undefined {
  const script = part.type === "CommandExpansion" ? part.script : undefined;
  const statement = script?.commands.length === 1 && !script.errors?.length ? script.commands[0] : undefined;
  const command = statement?.background ? undefined : statement?.command;
  if (command?.type !== "Command" || command.name?.text !== "cat" || command.prefix.length > 0) return undefined;
  const [only, other] = command.suffix;
  if (other || only?.type !== "HereDoc" || only.operator !== "<<" || only.descriptor) return undefined;
  if (!/^["']/.test(only.delimiter?.text ?? "") || !only.closing) return undefined;
  const { text } = only.body;
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** If `cat` failed, the word would be empty. The client minds that unless the word is plainly a message. */
export function checkHereText(parts: readonly WordPart[], previous: Word | undefined, reading: Reading): void {
  for (const part of parts) {
    if (part.type !== "DoubleQuoted") continue;
    for (const inner of part.parts) {
      const text = hereText(inner);
      if (text === undefined || (part.parts.length === 1 && isMessage(text, parts, previous))) continue;
      reading.ask("text from `$(cat <<…)` stands where the command would change meaning without it");
    }
  }
}

function isMessage(text: string, parts: readonly WordPart[], previous: Word | undefined): boolean {
  const isLong = text.includes("\n");
  if (parts.length > 1) return !isLong && parts.length === 2 && /^--[\w-]+=$/.test(parts[0]?.text ?? "");
  return !/^-[^ ]/.test(text) && (isLong || previous?.text === "-m");
}
