// Reads an awk program for redirections, pipes, `system` and `ENVIRON`. All else that awk can do is to print.
import type { ProgramEffects } from "./language.js";
import { isSecretName } from "./secret-name.js";

const BLANKS = /(?:[ \t\r]|\\\n|#.*)*/y;
const TOKEN = /"(?:[^"\\\n]|\\[^])*"|[A-Za-z_]\w*|[\d.]+|\+\+|--|&&|\|[|&]|>>|[<>=!]=|[^]/y;
const REGEX = /\/(?:\\.|\[(?=(\^?\]?))\1(?:\[:[a-z]+:\]|\\.|\[(?!:)|[^[\]\\\n])*\]|[^/\\[\n])*\//y;
/** A token after which `/` divides, unless it is a keyword. */
const ENDS_VALUE = /^[\w.")\]]|^\/./;
const KEYWORD = /^(?:print|printf|return|else|do|exit|case|in)$/;
/** Tokens after which the awks disagree on whether `/` divides. */
const AMBIGUOUS = /^(?:\+\+|--|\$|length|getline|case|next|nextfile|break|continue|delete|BEGIN|END)$/;
/** Ways to load code or to reach variables by name. */
const NOT_UNDERSTOOD = /^(?:[@\\]|extension|SYMTAB)$/;
const CONTINUES_LINE = /^(?:[,?:\n]|&&|\|\|)$/;
const ENDS_STATEMENT = /^[;}\n]$/;

export function readAwk(program: string): ProgramEffects {
  const { tokens, complete } = tokenize(program);
  const prints: string[] = [];
  const writes: string[] = [];
  const runs: string[] = [];
  let unknown = !complete;
  let reveals = false;
  let depth = 0;
  /** The depth of parentheses at which the current statement has a `print` or a `getline`. */
  let printDepth: number | undefined;
  let getlineDepth: number | undefined;

  /** The text of a string that has no escapes, if no other text is joined to it. */
  function literalAt(at: number): string | undefined {
    const isWhole = /^(?:[;}\n)\]|>]|)$/.test(tokens[at + 1] ?? "");
    return isWhole ? /^"([^\\]*)"$/.exec(tokens[at] ?? "")?.[1] : undefined;
  }

  function addFile(files: string[], at: number): void {
    const file = literalAt(at);
    // gawk opens a socket for /inet/tcp/….
    if (file === undefined || file.startsWith("/inet")) unknown = true;
    else if (!/^(?:-|\/dev\/(?:std(?:in|out|err)|null))$/.test(file)) files.push(file);
  }

  for (const [at, token] of tokens.entries()) {
    if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") depth--;
    else if (ENDS_STATEMENT.test(token)) printDepth = getlineDepth = undefined;
    else if (token === "print" || token === "printf") printDepth = depth;
    else if (token === "getline") getlineDepth = depth;
    else if ((token === ">" || token === ">>") && depth === printDepth) addFile(writes, at + 1);
    else if (token === "<" && depth === getlineDepth) addFile(prints, at + 1);
    else if (token === "system" || token === "|" || token === "|&") {
      const code = literalAt(token === "system" ? at + 2 : tokens[at + 1] === "getline" ? at - 1 : at + 1);
      if (code !== undefined) runs.push(code);
      unknown = true;
    } else if (token === "ENVIRON") {
      const name = tokens[at + 1] === "[" ? literalAt(at + 2) : undefined;
      reveals ||= name === undefined || isSecretName(name);
    } else if (token === "ARGV") {
      // A program that changes ARGV chooses which files are read.
      unknown ||= !/^[=!]=$/.test(tokens[at - 1] ?? "");
    } else unknown ||= NOT_UNDERSTOOD.test(token);
  }
  return { prints, writes, runs, ...(reveals && { does: ["reveals"] }), ...(unknown && { unknown: true }) };
}

/** Splits a program into tokens, as far as every awk would split it alike. */
function tokenize(program: string): { tokens: string[]; complete: boolean } {
  const tokens: string[] = [];
  /** For each open parenthesis, the token before it. */
  const openers: string[] = [];
  let afterCondition = false;
  let at = 0;

  function take(pattern: RegExp): string {
    pattern.lastIndex = at;
    const text = pattern.exec(program)?.[0] ?? "";
    at += text.length;
    return text;
  }

  for (take(BLANKS); at < program.length; take(BLANKS)) {
    const last = tokens.at(-1) ?? "";
    const isSlash = program[at] === "/";
    if (isSlash && (afterCondition || AMBIGUOUS.test(last))) return { tokens, complete: false };
    const token = take(isSlash && (!ENDS_VALUE.test(last) || KEYWORD.test(last)) ? REGEX : TOKEN);
    if (token === "" || token === '"') return { tokens, complete: false };
    if (token === "(") openers.push(last);
    afterCondition = token === ")" && /^(?:if|while|for)$/.test(openers.pop() ?? "");
    if (token !== "\n" || !CONTINUES_LINE.test(last)) tokens.push(token);
  }
  return { tokens, complete: true };
}
