import fc from "fast-check";
import { EFFECTS, KEYWORDS, quote, SUBJECTS } from "../../grammar/index.js";
import { damaged } from "../fuzz/text.js";

// Each piece of grammar generates a flat array of tokens; `policyText` then scatters space and comments between them.
const sequence = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((tokens) => tokens.flat());
const repeated = (part, maxLength) => fc.array(part, { maxLength }).map((tokens) => tokens.flat());
const optional = (...parts) => repeated(sequence(...parts), 1);

const name = fc.constantFrom(
  "scripts",
  "a",
  "safe-dirs",
  "café",
  "runner",
  "log",
  "observe",
  "hook",
  "std",
  "input",
  "constructor",
);
const string = fc.oneof(
  fc.constantFrom(
    '"npm test *"',
    '"git {add,commit} *"',
    '"run {scripts}"',
    "'C:\\x # y'",
    '"./src/**"',
    '"\\{a} ${b} {}"',
    '""',
  ),
  fc.constant(`"${"a long pattern ".repeat(3)}"`),
  fc.string({ unit: "binary", maxLength: 8 }).map(quote),
);
const item = fc.oneof(string, name);
const list = sequence("[", item, repeated(sequence(",", item), 5), optional(","), "]");
const value = fc.oneof(item, list);
const pattern = fc.oneof(value, fc.constant("all"));
const setting = fc.oneof(value, fc.constantFrom("true", "false"));
const effect = fc.constantFrom(...EFFECTS);
const mode = fc.constantFrom("default", "plan", "acceptEdits", "bypassPermissions");

const target = fc.oneof(sequence(fc.constantFrom(...SUBJECTS), pattern), sequence("mcp", pattern, pattern));
const field = fc.oneof(fc.constantFrom("agent", "mode", "target", "branch", "input.a.b"), sequence("option", string));
const compared = fc.oneof(setting, fc.constantFrom("100", "-0.5"));
const condition = sequence(field, fc.constantFrom("=", "!=", "<", ">="), compared);
const source = fc.oneof(string, fc.constant("std/git"));
const clause = fc.oneof(
  sequence("because", string),
  sequence(fc.constantFrom("with", "except"), value),
  sequence("because", string, "waivable"),
  sequence("when", condition, repeated(sequence("and", condition), 2)),
);
const call = fc.oneof(
  sequence(fc.constantFrom(...SUBJECTS.filter((subject) => subject !== "mcp" && subject !== "native")), string),
  sequence("mcp", string, string),
);
const expectation = sequence(
  "expect",
  effect,
  call,
  optional("input", string),
  optional("in", mode),
  optional("as", string),
  optional("when", condition),
);

const statement = fc.oneof(
  { weight: 5, arbitrary: sequence(effect, target, repeated(clause, 3)) },
  sequence("let", name, "=", value),
  sequence("use", source),
  sequence("waive", target, "from", source, optional("until", string), optional("by", string), "because", string),
  sequence(fc.constantFrom("mode", "disable"), mode),
  sequence(fc.constantFrom("directory", "runner"), value),
  sequence("set", item, "=", setting),
  sequence("enforce", "hook", optional("observe"), optional("log", string)),
  sequence("never", "allow", target, optional("except", value), optional("in", mode), optional("because", string)),
  sequence("test", string, "{", repeated(expectation, 3), "}"),
);

const comment = fc.stringMatching(/^#[a-z #"[\]]{0,8}$/);
const gap = fc.oneof(
  { weight: 12, arbitrary: fc.constant(" ") },
  { weight: 4, arbitrary: fc.constantFrom("\n", "\n\n\n", "\t", "\r\n", "\r", "\n  ") },
  sequence(fc.constantFrom("", " ", "\n", "\n\n"), comment, fc.constantFrom("\n", "\n\n", "\r\n")).map((parts) =>
    parts.join(""),
  ),
);

/** Text that parses, in any layout and with comments anywhere. It need not compile: its names may be undefined. */
export const policyText = repeated(statement, 6).chain((tokens) =>
  fc
    .array(gap, { minLength: tokens.length + 1, maxLength: tokens.length + 1 })
    .map((gaps) => gaps.map((space, index) => space + (tokens[index] ?? "")).join("")),
);

const debris = fc.oneof(
  fc.constantFrom(
    ...KEYWORDS,
    "",
    '"',
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    "=",
    "!",
    "\\",
    "//",
    "/* ",
    "\n",
    "“",
    "\u00A0",
    "\u001B[2J",
  ),
  fc.string({ unit: "binary", maxLength: 4 }),
);

/** Policy text with stretches cut out or overwritten, as in a half-typed file. */
export const damagedPolicyText = damaged(policyText, debris);
