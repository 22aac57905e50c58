import type { Command, HereDoc, Redirection } from "unbash";
import { hasSplicedMarker } from "./here-text.js";
import type { Redirect } from "./line.js";
import { lacksTarget } from "./parse.js";
import { quote, type Reading } from "./reading.js";
import { readWord } from "./word.js";

const NEXT_ON_LINE = /[ \t]*(\S)?/y;

/** Adds the redirect to `redirects` if it names a file. */
export function readRedirect(node: Redirection, redirects: Redirect[], reading: Reading): void {
  const written = quote(reading.source.slice(node.pos, node.end));
  if (node.descriptor?.type === "FileDescriptorVariable") reading.giveUp(`the redirect ${written} sets a variable`);
  if (node.type === "HereDoc") return readHereDoc(node, reading);
  if (node.type !== "HereString" && nextOnLine(node, reading) === "#") reading.giveUp("a comment follows a redirect");
  if (!node.target || lacksTarget(node, reading.source)) return reading.giveUp(`the redirect ${written} has no target`);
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

/** The client hangs the redirects of a list's later commands on the whole list, which changes what it can read. */
export function checkRedirected({ name, redirects, pos }: Command, reading: Reading): void {
  const operator = reading.operatorBefore(pos);
  if (name?.value === "[" && operator === undefined) reading.giveUp("it redirects a test in brackets");
  if (name?.value === "[" && operator === "|") reading.ask("it redirects a test in brackets");
  if (name?.value === "export" && redirects.some(({ type }) => type.startsWith("Here"))) {
    reading.giveUp("it gives `export` text to read");
  }
  if (operator !== undefined && redirects.findIndex(({ type }) => type === "HereDoc") > 0) {
    reading.giveUp(`after \`${operator}\`, a here-document follows another redirect; start a new line`);
  }
}

function readHereDoc(node: HereDoc, reading: Reading): void {
  reading.distrustValues();
  const next = nextOnLine(node, reading);
  const reason = "more follows a here-document's marker on the same line";
  if (next === "|") reading.giveUpOnValue(reason);
  else if (next) reading.giveUp(reason);
  if (node.end === reading.source.length && reading.source.endsWith("\\")) reading.giveUp("it ends in a backslash");
  if (hasSplicedMarker(node)) reading.abort("a here-document's marker is quoted in pieces");
  if (`\n${node.body.text}`.includes(`\n${node.delimiter?.value})`))
    reading.abort("shells disagree on where a here-document ends");
  if (node.delimiter?.quoted) return;
  reading.giveUpOnValue("a here-document with an unquoted marker can run commands; write `<<'EOF'`");
  if (/[$`]/.test(node.body.text)) reading.distrustValues();
  reading.visit(node.body, reading);
}

function nextOnLine({ end }: Redirection, { source }: Reading): string | undefined {
  NEXT_ON_LINE.lastIndex = end;
  return NEXT_ON_LINE.exec(source)?.[1];
}
