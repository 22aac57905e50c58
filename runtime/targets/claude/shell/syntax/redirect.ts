import type { Command, HereDoc, Redirection } from "unbash";
import { lacksTarget } from "../../../../shell/line/parser.js";
import { quote } from "../../finding.js";
import { hasSplicedMarker } from "./here-text.js";
import type { Redirect } from "./line.js";
import type { WalkState } from "./walk-state.js";
import { readWord } from "./word.js";

const NEXT_ON_LINE = /[ \t]*(\S)?/y;

/** Adds the redirect to `redirects` if it names a file. */
export function readRedirect(node: Redirection, redirects: Redirect[], state: WalkState): void {
  const written = quote(state.source.slice(node.pos, node.end));
  if (node.descriptor?.type === "FileDescriptorVariable") state.giveUp(`the redirect ${written} sets a variable`);
  if (node.type === "HereDoc") return readHereDoc(node, state);
  if (node.type !== "HereString" && nextOnLine(node, state) === "#") state.giveUp("a comment follows a redirect");
  if (!node.target || lacksTarget(node, state.source)) return state.giveUp(`the redirect ${written} has no target`);
  const target = readWord(node.target, state);
  if (node.type === "HereString") return;
  const duplicates = node.operator === ">&" || node.operator === "<&";
  if (duplicates && /^\d+$/.test(node.target.text)) return;
  if (node.operator === "<>" || (duplicates && target.text.endsWith("-"))) {
    state.giveUp(`the redirect ${written} is of an unusual kind`);
  }
  if (/^[^"'].*\$|^\$/s.test(node.target.text)) state.giveUpOnValue(`the redirect ${written} has a variable`);
  redirects.push({ writes: node.operator.includes(">"), target });
}

/** Claude Code attaches the redirects of a list's later commands to the whole list, which changes what it can read. */
export function checkRedirected({ name, redirects, pos }: Command, state: WalkState): void {
  const operator = state.operatorBefore(pos);
  if (name?.value === "[" && operator === undefined) state.giveUp("it redirects a test in brackets");
  if (name?.value === "[" && operator === "|") state.ask("it redirects a test in brackets");
  if (name?.value === "export" && redirects.some(({ type }) => type.startsWith("Here"))) {
    state.giveUp("it gives `export` text to read");
  }
  if (operator !== undefined && redirects.findIndex(({ type }) => type === "HereDoc") > 0) {
    state.giveUp(`after \`${operator}\`, a here-document follows another redirect; start a new line`);
  }
}

function readHereDoc(node: HereDoc, state: WalkState): void {
  state.revokeSandboxApproval();
  const next = nextOnLine(node, state);
  const reason = "more follows a here-document's marker on the same line";
  if (next === "|") state.giveUpOnValue(reason);
  else if (next) state.giveUp(reason);
  if (node.end === state.source.length && state.source.endsWith("\\")) state.giveUp("it ends in a backslash");
  if (hasSplicedMarker(node)) state.abort("a here-document's marker is quoted in pieces");
  if (`\n${node.body.text}`.includes(`\n${node.delimiter?.value})`))
    state.abort("shells disagree on where a here-document ends");
  if (node.delimiter?.quoted) return;
  state.giveUpOnValue("a here-document with an unquoted marker can run commands; write `<<'EOF'`");
  if (/[$`]/.test(node.body.text)) state.revokeSandboxApproval();
  state.visit(node.body, state);
}

function nextOnLine({ end }: Redirection, { source }: WalkState): string | undefined {
  NEXT_ON_LINE.lastIndex = end;
  return NEXT_ON_LINE.exec(source)?.[1];
}
