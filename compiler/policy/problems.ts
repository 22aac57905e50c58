import type { Subject } from "../../grammar/ast.js";
import { suggest } from "../../grammar/suggest.js";
import { ACTIVITIES, MODES } from "../../runtime/core/index.js";
import { TARGET_NAMES } from "../../runtime/targets/names.js";
import type { Location } from "../diagnostics/diagnostic.js";
import { error, warning } from "../diagnostics/reporter.js";

const didYouMean = (guess: string | undefined, otherwise: string) => (guess ? `did you mean \`${guess}\`?` : otherwise);
const at = ({ file, line }: Location) => `${file}:${line}`;

export const problems = {
  unknownStd: (name: string, guess: string | undefined) =>
    error("unknown-std", `there is no \`${name}\``, didYouMean(guess, "`permc std` lists the standard files")),
  fileNotFound: (written: string) =>
    error(
      "file-not-found",
      `cannot find \`${written}\``,
      "a path is relative to this file, or `package/file.perm` in node_modules",
    ),
  unreadableFile: (written: string, cause: string) =>
    error("unreadable-file", `cannot read \`${written}\`: ${cause}`, "name a readable `.perm` file"),
  useCycle: (chain: readonly string[]) =>
    error("use-cycle", `these files use each other: ${chain.join(" → ")}`, "move what they share to a file of its own"),

  unknownName: (name: string, guess: string | undefined) =>
    error(
      "unknown-name",
      `\`${name}\` is not defined`,
      didYouMean(guess, `define it with \`let ${name} = …\`, or quote it`),
    ),
  unknownNameInString: (name: string, guess: string | undefined) =>
    error(
      "unknown-name",
      `\`${name}\` is not defined`,
      `${didYouMean(guess, `define it with \`let ${name} = …\`.`)} For a literal brace, write \`\\{\` or use a raw '…' string`,
    ),
  nameUsedEarly: (name: string) =>
    error("unknown-name", `\`${name}\` is not defined yet`, "a `let` can only use the names that are defined above it"),
  nameOfParam: (name: string) =>
    error("duplicate-name", `\`${name}\` is already given as a param`, "remove this `let`, or rename one of them"),
  duplicateName: (name: string, first: Location) =>
    error(
      "duplicate-name",
      `\`${name}\` is already defined at ${at(first)}`,
      "a name cannot be redefined; choose another",
    ),

  unknownMode: (name: string, guess: string | undefined) =>
    error("unknown-mode", `\`${name}\` is not a mode`, didYouMean(guess, `the modes are ${MODES.join(", ")}`)),
  unknownTarget: (name: string, guess: string | undefined) =>
    error(
      "unknown-target",
      `\`${name}\` is not a target`,
      didYouMean(guess, `the targets are ${TARGET_NAMES.join(", ")}`),
    ),
  cannotDisable: (name: string, guess: string | undefined) =>
    error(
      "unknown-mode",
      `\`${name}\` cannot be disabled`,
      didYouMean(guess, "only `bypassPermissions` and `auto` can"),
    ),
  entryOnly: (keyword: string) =>
    warning(
      "entry-only",
      `\`${keyword}\` has no effect in a used file`,
      `\`${keyword}\` belongs to the entry file alone; repeat it there if you want it`,
    ),
  autoOutOfScope: (scope: string) =>
    warning(
      "ignored-mode",
      `Claude Code ignores \`mode auto\` in ${scope} settings`,
      "set it in user or managed scope",
    ),
  conflictingSetting: (key: string, first: Location) =>
    error("conflicting-setting", `\`${key}\` already has another value at ${at(first)}`, "keep one of the two"),
  observeOverruled: (other: Location) =>
    warning(
      "observe-overruled",
      `this disagrees with ${at(other)}, so the hook enforces`,
      "put `observe` on both, or on neither",
    ),
  reservedSetting: (key: string, statement: string) =>
    error("reserved-setting", `\`${key}\` cannot be given with \`set\``, `write \`${statement}\``),
  refusedSetting: (key: string, cause: string, help: string) =>
    error("reserved-setting", `\`${key}\` cannot be given with \`set\`: ${cause}`, help),
  wrongType: (key: string, remedy: string) => error("setting-type", `\`${key}\` cannot have this value`, remedy),

  repeatedClause: (clause: string) =>
    error("repeated-clause", `this rule already has \`${clause}\``, `only \`with\` may repeat; merge the two`),
  misplacedWith: () =>
    error(
      "misplaced-clause",
      "`with` belongs to `bash` rules",
      'it names a word among the arguments, as in `deny bash "git push *" with "--force"`',
    ),
  waivableAllow: () =>
    error(
      "misplaced-clause",
      "`waivable` belongs to `deny` and `ask` rules",
      "an allow needs no waiver, since any file can add a deny or ask rule",
    ),
  misplacedThat: () =>
    error(
      "misplaced-clause",
      "`that` belongs to `bash` rules",
      "it says what a command does, as in `allow bash all that reads`",
    ),
  unknownActivity: (word: string) => {
    const meant = suggest(word, ACTIVITIES);
    const all = ACTIVITIES.map((it) => `\`${it}\``).join(", ");
    return error(
      "unknown-activity",
      `\`${word}\` is not something that a command does`,
      `${meant ? `did you mean \`${meant}\`? ` : ""}the words are ${all}`,
    );
  },
  clauseOnNative: (clause: string) =>
    error(
      "misplaced-clause",
      `a \`native\` rule cannot have \`${clause}\``,
      "write the rule with its subject, such as `bash`",
    ),
  notOneWord: (word: string) =>
    error(
      "invalid-pattern",
      `\`with\` takes single words, not \`${word}\``,
      'for either of two words, write a list: ["-f", "--force"]',
    ),

  emptyPattern: (subject: Subject | "directory" | "runner") =>
    error("invalid-pattern", `this \`${subject}\` pattern is empty`, "write a pattern, or remove it"),
  invalidPattern: (message: string, help: string) => error("invalid-pattern", message, help),
  invalidPath: (message: string, help: string) => error("invalid-path", message, help),
  likelyProjectPath: (pattern: string) =>
    warning(
      "absolute-path",
      `\`${pattern}\` starts at the root of the file system, which has no such entry`,
      `for the one in the project, write \`.${pattern}\``,
    ),

  invalidInput: (cause: string) =>
    error("invalid-input", `the input is not a JSON object: ${cause}`, `write it in raw quotes: '{"model": "opus"}'`),
  invalidUrl: (url: string) =>
    error(
      "invalid-input",
      `\`${url}\` is not a URL`,
      "`expect … fetch` takes a whole URL, such as `https://example.com/`",
    ),
};
