import { isPlainAscii } from "./keywords.js";
import { lookAlikes, stringAt } from "./strings.js";

const SHOWN_LENGTH = 60;

/** The nicest literal that expands to exactly `text`: plain double quotes, else raw single quotes, else escapes. */
export function quote(text: string): string {
  const json = escapeMisleading(JSON.stringify(text));
  const expands = stringAt(json, 0).parts.some((part) => part.kind !== "text");
  if (!expands && json === `"${text}"`) return json;
  if (!text.includes("'") && escapeMisleading(text) === text) return `'${text}'`;
  return expands ? json.replace(/(?<!\$)\{/g, "\\{") : json;
}

/** Input as a message shows it: in backticks, short, and harmless on a terminal. */
export function shown(text: string): string {
  return `\`${escapeUnseen(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text)}\``;
}

function escapeMisleading(text: string): string {
  return isPlainAscii(text) ? text : escapeUnseen(text.replace(lookAlikes(), escapeUnits));
}

/** Spells out what a reader cannot see or a file cannot hold: controls, odd spaces, lone surrogates. */
function escapeUnseen(text: string): string {
  if (isPlainAscii(text)) return text;
  return text.replace(/(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\uFFFD]/gu, escapeUnits);
}

export function escapeUnits(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
