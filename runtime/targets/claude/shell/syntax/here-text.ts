/* `"$(cat <<'EOF' … EOF)"` is how agents pass a long message. Claude Code takes it for that text, in certain places. */
import type { HereDoc, WordPart } from "unbash";
import type { Word } from "./line.js";
import type { WalkState } from "./walk-state.js";

const MESSAGE_OPTION = /^(?:-a?m|--message|--body|--title)$/;
/** The closing parenthesis must start a line, indented by less than this. */
const MAX_INDENT = 80;

/** The text that this substitution prints, if it is `cat` of a quoted here-document and nothing else. */
export function hereText(part: WordPart): string | undefined {
  const script = part.type === "CommandExpansion" ? part.script : undefined;
  const statement = script?.commands.length === 1 && !script.errors?.length ? script.commands[0] : undefined;
  const command = statement?.background ? undefined : statement?.command;
  if (command?.type !== "Command" || command.name?.text !== "cat" || command.prefix.length > 0) return undefined;
  const [only, other] = command.suffix;
  if (other || only?.type !== "HereDoc" || only.operator !== "<<" || only.descriptor) return undefined;
  if (!/^["']/.test(only.delimiter?.text ?? "") || hasSplicedMarker(only) || !only.closing) return undefined;
  const { text } = only.body;
  if (/system\s*\(|\/environ/.test(text) || !/\n\s*\)$/.test(part.text.slice(-MAX_INDENT))) return undefined;
  // Not even a comment may follow the closing marker.
  if (part.text.slice(only.closing.end - part.pos, -1).trim() !== "") return undefined;
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** If `cat` failed, the word would be empty. Claude Code therefore asks, unless the word is plainly a message. */
export function checkHereText(parts: readonly WordPart[], previous: Word | undefined, state: WalkState): void {
  const pieces = parts.flatMap((part): readonly WordPart[] => (part.type === "DoubleQuoted" ? part.parts : [part]));
  for (const [at, piece] of pieces.entries()) {
    const text = hereText(piece);
    if (text === undefined || (at === pieces.length - 1 && isMessage(text, pieces[at - 1], parts, previous))) continue;
    return state.askEvenInSandbox("text from a here-document stands where the command would change meaning without it");
  }
}

function isMessage(
  text: string,
  before: WordPart | undefined,
  parts: readonly WordPart[],
  previous: Word | undefined,
): boolean {
  // As in `--body="…"`, with the `=` outside the quotes.
  if (before) return parts.includes(before) && before.type === "Literal" && before.text.endsWith("=");
  return !/^--?\w/.test(text) && (text.includes("\n") || MESSAGE_OPTION.test(previous?.text ?? ""));
}

export function hasSplicedMarker({ delimiter }: HereDoc): boolean {
  return delimiter !== undefined && !/^(?:'[^']*'|"[^"]*"|[^'"]*)$/.test(delimiter.text);
}
