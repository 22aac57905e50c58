import {
  acceptedEditCommands,
  isReadOnly,
  readOnlyExamples,
} from "../../../runtime/targets/claude/shell/commands/index.js";
import { operandsOf } from "../../../runtime/targets/claude/shell/commands/read-only/flags.js";
import { GIT_STATE } from "../../../runtime/targets/claude/shell/commands/read-only/git-state.js";
import { isSafeAssignment } from "../../../runtime/targets/claude/shell/variables.js";
import { ALLOW_RULES, WRAPPERS } from "../../../runtime/targets/claude/shell/wrappers.js";
import { ANY_ARGUMENTS, IN_WORD } from "../domain.js";
import { ANYTHING, choice, one, oneOf, type Piece, plus, repeat, star, text } from "../languages/build.js";
import type { Language } from "../languages/language.js";
import { excluding } from "../languages/search.js";
import { option } from "../commands/word-languages.js";
import { type Approval, byRules, type Question } from "./approval.js";
import { hookApprovals } from "./hook-commands.js";

const DIGITS = oneOf("1234567890");
const IN_SAFE_NAME = oneOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ_1234567890");
const SED_IN_PLACE = choice(text("sed -i", ANYTHING), text("sed --in-place", ANYTHING));

export function* commandApprovals(question: Question): Generator<Approval> {
  yield* byRules(question, "Bash");
  const builtIn = builtInApprovals(question);
  yield* builtIn;
  if (question.start) yield* hookApprovals(question, question.start);
  const prefix = strippedPrefix(question.language.outline().prefix);
  if (!prefix) return;
  for (const approval of [...byRules({ ...question, language: ANYTHING }, "Bash"), ...builtIn]) {
    yield { language: prefix(repeat(prefix, approval.language)), by: approval.by };
  }
}

function starting(names: readonly string[]): Language {
  return choice(...names.map((name) => text(name, ANY_ARGUMENTS)));
}

/** Claude Code's own lists, which apply whenever the hook has no opinion. Nothing on them sends or installs. */
function builtInApprovals({ mode, does = [] }: Question): Approval[] {
  if (does.includes("sends") || does.includes("installs")) return [];
  const readOnly = {
    language: starting([...readOnlyExamples(), "cd"]),
    outside: [writingGit, writingOperand, excluding(SED_IN_PLACE)],
    by: "Claude Code's list of read-only commands",
  };
  const edits = mode === "acceptEdits" || mode === "auto";
  return edits ? [readOnly, { language: starting(acceptedEditCommands), by: mode }] : [readOnly];
}

/** `git branch -D` and its like: a read-only subcommand, then a flag that it may not have. */
function writingGit(command: string): Language | undefined {
  const [, name = "", flag = ""] = /^(git [\w-]+) (-[\w-]+)(?: |$)/.exec(command) ?? [];
  const { flags, globs } = (Object.hasOwn(GIT_STATE, name) && GIT_STATE[name]) || {};
  if (!flags || globs || Object.hasOwn(flags.matching ?? {}, flag)) return undefined;
  // A digit is a fit value for any other flag.
  return operandsOf([flag, "1"], flags) ? undefined : text(`${name} ${flag}`, ANY_ARGUMENTS);
}

/** `xargs rm` and `git remote add`: for these two, a first operand that is not read-only settles it. */
function writingOperand(command: string): Language | undefined {
  const start = /^(?:xargs|git remote) \w[\w-]*(?= |$)/.exec(command)?.[0];
  if (start === undefined || readOnlyExamples().includes(start)) return undefined;
  const args = start.split(" ").map((word) => ({ text: word, glob: false, unknown: false }));
  return isReadOnly(args, false) ? undefined : text(start, ANY_ARGUMENTS);
}

/** A wrapper or a variable that Claude Code strips. Undefined if a text that starts with `start` can have none. */
function strippedPrefix(start: string): Piece | undefined {
  const wrappers = [...WRAPPERS].flatMap(([name, { reach }]) =>
    reach === ALLOW_RULES || name === "xargs" ? name : [],
  );
  const [, first, after] = /^([^ =]*)([ =])/.exec(start) ?? [];
  // `C` is a safe value for every variable that has any.
  if (first !== undefined && !(after === "=" ? isSafeAssignment(`${first}=C`) : wrappers.includes(first)))
    return undefined;
  return (next) => {
    const operand: Piece = (loop) => choice(option(loop), text(" ", one(DIGITS, star(IN_WORD, loop))));
    const operands = repeat(operand, text(" ", next));
    const variable = plus(IN_SAFE_NAME, text("=", plus(IN_WORD, text(" ", next))));
    return choice(...wrappers.map((name) => text(name, operands)), variable);
  };
}
