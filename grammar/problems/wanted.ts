import type { Subject } from "../ast.js";
import { CLAUSE_KEYWORDS, EFFECTS, STATEMENT_KEYWORDS, SUBJECTS } from "../keywords.js";

interface Description {
  readonly what: string;
  readonly help: string;
  /** The keywords that a misspelling here may have meant. */
  readonly words?: readonly string[];
}

/** Words, mostly tools' names, that people write where a subject belongs. */
export const SUBJECT_SYNONYMS: ReadonlyMap<string, Subject> = new Map([
  ["shell", "bash"],
  ["command", "bash"],
  ["grep", "read"],
  ["glob", "read"],
  ["write", "edit"],
  ["multiedit", "edit"],
  ["notebookedit", "edit"],
  ["webfetch", "fetch"],
  ["task", "agent"],
  ["subagent", "agent"],
]);

const CALLS = SUBJECTS.filter((subject) => subject !== "native");
const oneOf = (words: readonly string[]) => `write one of ${words.map((word) => `\`${word}\``).join(", ")}`;

function describe() {
  return {
    statement: {
      what: "a statement",
      help: oneOf(STATEMENT_KEYWORDS),
      words: [...STATEMENT_KEYWORDS, ...CLAUSE_KEYWORDS, "and"],
    },
    subject: { what: "a subject", help: oneOf(SUBJECTS), words: SUBJECTS },
    call: { what: "a kind of call", help: oneOf(CALLS), words: CALLS },
    decision: { what: "a decision", help: oneOf(EFFECTS), words: EFFECTS },
    pattern: { what: "a string, a list, a name or `all`", help: 'a rule looks like `allow bash "npm test *"`' },
    value: { what: "a string, a list or a name", help: 'write `"text"`, `["one", "two"]` or a name from a `let`' },
    setting: {
      what: "a string, a list, a name, `true` or `false`",
      help: 'write `"text"`, `["one", "two"]`, `true` or `false`',
    },
    item: { what: "a string or a name", help: 'a list looks like `["one", "two"]`; to nest one, name it with `let`' },
    listEnd: { what: "`,` or `]`", help: 'a list looks like `["one", "two"]`' },
    string: { what: "a string", help: 'write one string in quotes, `"like this"`' },
    mcpTool: { what: "the tool's name", help: 'an MCP call looks like `mcp "server" "tool"`' },
    name: { what: "a name", help: "a name starts with a letter and holds letters, digits, `_` and `-`" },
    key: { what: "a key", help: 'a setting looks like `set KEY = "text"`' },
    mode: { what: "a mode", help: "write the mode without quotes, such as `acceptEdits` or `bypassPermissions`" },
    source: { what: "`std/NAME` or a file in quotes", help: 'write `use std/secrets` or `use "./file.perm"`' },
    field: { what: "a field", help: 'a condition looks like `when branch = "main"`' },
    option: { what: "the option, in quotes", help: 'a condition looks like `when option "--context" = "dev"`' },
    operator: {
      what: "`=`, `!=`, `<`, `<=`, `>` or `>=`",
      help: 'a condition looks like `when branch = "main"`; for any of several values, write `= ["one", "two"]`',
    },
    compared: {
      what: "a string, a list, a name, a number, `true` or `false`",
      help: 'write `"text"`, `["one", "two"]`, `100`, `true` or `false`',
    },
    from: {
      what: "`from`",
      help: 'a waiver looks like `waive read ".env.test" from std/secrets because "It holds no secrets."`',
      words: ["from"],
    },
    equals: { what: "`=`", help: "put `=` between the name and its value" },
    hook: { what: "`hook`", help: "write `enforce hook`", words: ["hook"] },
    allow: { what: "`allow`", help: 'an invariant looks like `never allow bash "curl *"`', words: ["allow"] },
    block: { what: "`{`", help: 'a test looks like `test "name" { expect allow bash "ls" }`' },
    expectation: {
      what: "`expect` or `}`",
      help: 'a test holds lines such as `expect allow bash "ls"`',
      words: ["expect", "input", "in", "as", "when"],
    },
  } satisfies Record<string, Description>;
}

/** What the parser can be waiting for. */
export type Wanted = keyof ReturnType<typeof describe>;

export function descriptionOf(wanted: Wanted): Description {
  return describe()[wanted];
}
