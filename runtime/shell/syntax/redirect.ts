import type { HereDoc, Redirection } from "unbash";
import { hasSplicedMarker } from "./here-text.js";
import type { Redirect } from "./line.js";
import { quote, type Reading } from "./reading.js";
import { readWord } from "./word.js";

const NEXT_ON_LINE = /[ \t]*(\S)?/y;

/** Adds the redirect to `redirects` if it names a file. */
export function readRedirect(node: Redirection, redirects: Redirect[], reading: Reading): void {
  const written = quote(reading.source.slice(node.pos, node.end));
  if (node.descriptor?.type === "FileDescriptorVariable") reading.giveUp(`the redirect ${written} sets a variable`);
  if (node.type === "HereDoc") return readHereDoc(node, reading);
  if (node.type !== "HereString" && nextOnLine(node, reading) === "#") reading.giveUp("a comment follows a redirect");
  if (!node.target) return reading.giveUp(`the redirect ${written} has no target`);
  const target = readWord(node.target, reading);
  if (node.type === "HereString") return;
  const duplicates = node.operator === ">&" || node.operator === "<&";
  if (duplicates && /^\d+$/.test(node.target.text)) return;
  if (node.operator === "<>" || (duplicates && target.text.endsWith("-"))) {
    reading.giveUp(`the redirect ${written} is of an unusual kind`);
  }
  if (/^[^"'].*\$|^\$/s.test(node.target.text)) reading.giveUpOnValue(`the redirect ${written} has a variable`);
  redirects.push({ writes: node.operator.includes(">"), target });
}

function readHereDoc(node: HereDoc, reading: Reading): void {
  reading.distrustValues();
  const next = nextOnLine(node, reading);
  const reason = "more follows a here-document's marker on the same line";
  if (next === "|") reading.giveUpOnValue(reason);
  else if (next) reading.giveUp(reason);
  if (hasSplicedMarker(node)) reading.abort("a here-document's marker is quoted in pieces");
  if (node.delimiter?.quoted) return;
  reading.giveUpOnValue("a here-document with an unquoted marker can run commands; write `<<'EOF'`");
  if (/[$`]/.test(node.body.text)) reading.distrustValues();
  reading.visit(node.body, reading);
}

function nextOnLine({ end }: Redirection, { source }: Reading): string | undefined {
  NEXT_ON_LINE.lastIndex = end;
  return NEXT_ON_LINE.exec(source)?.[1];
}
