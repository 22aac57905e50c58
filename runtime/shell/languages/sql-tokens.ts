// Splits SQL into statements. Dialects disagree on where a string or a comment ends, and a statement could hide in that
// disagreement, so a text is split once for each dialect.

export interface SqlToken {
  /** A `command` is Claude Code's own, such as `\dt` or `.tables`. What is `unclear` could hide a statement. */
  readonly kind: "word" | "string" | "name" | "symbol" | "command" | "unclear";
  /** A word in lower case; a string or a quoted name without its quotes. */
  readonly text: string;
}

interface Dialect {
  readonly comment: string;
  readonly string: string;
  readonly name: string;
}

/** A quoted text runs to the end if it is not closed, so that no pattern scans the same text twice. */
const PLAIN_STRING = String.raw`'(?:[^']|'')*'?`;
const ESCAPED_STRING = String.raw`'(?:[^'\\]|''|\\[^]?)*'?`;
const BACKTICKS = "`[^`]*`?";

const POSTGRES: Dialect = {
  comment: String.raw`--[^\r\n]*`,
  string: String.raw`e${ESCAPED_STRING}|${PLAIN_STRING}|\$(?<tag>(?:[a-z_\x80-\uffff][\w\x80-\uffff]*)?)\$[^]*?(?:\$\k<tag>\$|$)`,
  name: `"[^"]*"?`,
};
const MYSQL: Dialect = {
  comment: String.raw`(?:--(?=\s)|#)[^\n]*`,
  string: ESCAPED_STRING,
  name: String.raw`"(?:[^"\\]|\\[^]?)*"?|${BACKTICKS}`,
};
const SQLITE: Dialect = {
  comment: String.raw`--[^\n]*`,
  string: PLAIN_STRING,
  name: String.raw`"[^"]*"?|${BACKTICKS}|\[[^\]]*\]?`,
};

function tokenPattern({ comment, string, name }: Dialect): RegExp {
  const parts = [
    // MySQL runs what is inside `/*! … */`.
    String.raw`(?<unclear>/\*m?!\d*|!!|\$\(|^:)`,
    String.raw`(?<comment>${comment}|/\*[^]*?(?:\*/|$))`,
    `(?<string>${string})`,
    `(?<name>${name})`,
    String.raw`(?<command>\\[^\n]*|(?<=^|[\n;] {0,8})\.[a-z][^\n]*)`,
    String.raw`(?<word>[a-z_\x80-\uffff][\w$\x80-\uffff]*)`,
    String.raw`(?<directive>\n[ \t]*:(?!:))`,
    String.raw`\S`,
  ];
  return new RegExp(parts.join("|"), "gi");
}

/** The statements of `sql`, as each dialect would see them. A client's command is a statement of its own. */
export function splitStatements(sql: string): SqlToken[][] {
  const statements: SqlToken[][] = [];
  for (const dialect of [POSTGRES, MYSQL, SQLITE]) {
    let current: SqlToken[] = [];
    for (const match of sql.matchAll(tokenPattern(dialect))) {
      const token = toToken(match);
      if (token?.kind === "command" || token?.kind === "unclear") statements.push([token]);
      else if (token?.kind === "symbol" && token.text === ";") {
        statements.push(current);
        current = [];
      } else if (token) current.push(token);
    }
    statements.push(current);
  }
  return statements.filter((statement) => statement.length > 0);
}

function toToken({ 0: text, groups = {} }: RegExpMatchArray): SqlToken | undefined {
  if (groups["unclear"] ?? groups["directive"]) return { kind: "unclear", text };
  // Block comments nest in some dialects only.
  if (groups["comment"]) return text.startsWith("/*") && text.includes("/*", 2) ? { kind: "unclear", text } : undefined;
  if (groups["string"]) return { kind: "string", text: text.replace(/^e?'|'$/gi, "") };
  if (groups["name"]) return { kind: "name", text: text.slice(1, -1) };
  if (groups["command"]) return { kind: "command", text: text.trimEnd() };
  return { kind: groups["word"] ? "word" : "symbol", text: text.toLowerCase() };
}
