/* What the hook approves besides the commands that an allow rule's pattern spells. */
import type { Activity } from "../../../runtime/core/index.js";
import { readArguments } from "../../../runtime/shell/command/arguments.js";
import type { Command } from "../../../runtime/shell/command/command.js";
import { ACCEPTED_EDITS, READ_ONLY } from "../../../runtime/shell/command/defaults.js";
import { findProgram } from "../../../runtime/shell/command/specs.js";
import { builtinFor } from "../../../runtime/shell/line/builtins.js";
import type { CommandSpec } from "../../../std/commands/spec.js";
import { changesOf, type CommandStart, isGroup } from "../commands/start.js";
import { option } from "../commands/word-languages.js";
import { ANY_ARGUMENTS } from "../domain.js";
import { ANYTHING, choice, END, glob, repeat, text } from "../languages/build.js";
import { type Language, remainder, stepAll } from "../languages/language.js";
import { type Approval, byRules, type Question } from "./approval.js";

const READS = "the hook, which needs no rule for a command that only reads,";
const SEES_THROUGH = "the hook, which sees through wrappers, variables and folders of tools,";

export function* hookApprovals(question: Question, start: CommandStart): Generator<Approval> {
  const { command, inner } = start;
  const isOnly = (...activities: Activity[]) =>
    !question.isUndescribed && (question.does ?? []).every((it) => it === "reads" || activities.includes(it));
  const [mayRead, mayEdit] = [
    isOnly("queries"),
    question.mode === "acceptEdits" && isOnly("queries", "edits", "destroys"),
  ];
  const hasRule = () => !byRules({ ...question, language: ANYTHING }, "Bash").next().done;
  if (!command) {
    if (mayRead || mayEdit || hasRule()) yield { language: ANYTHING, by: SEES_THROUGH };
    return;
  }
  yield* byPlainForms(question, start, command);
  if (builtinFor(command.program)?.kind === "glue")
    yield { language: ANYTHING, by: "the hook, which needs no rule for what only steers a line," };
  if (!command.isTrusted) return;
  // A wrapper is seen through even if no spec accounts for the command that it runs.
  const maySeeThrough = !question.isUndescribed || start.runsOthers;
  if (inner) {
    const words = inner.words
      .map((word) => word.text)
      .join(" ")
      .replace(/ ?[\ufdd0-\ufdd3].*/s, "");
    const isOpen = !start.isWhole || inner.words.length > words.split(" ").length;
    const passesOn = isWrapper(command.meanings[0].spec) || isListed(command);
    const isRemote = command.meanings[0].args.specs.some(({ elsewhere }) => elsewhere);
    const language = words === "" ? ANYTHING : text(words, isOpen ? ANY_ARGUMENTS : END);
    const through = { ...question, language, isUndescribed: false, does: isRemote ? [] : question.does };
    if (passesOn) yield { language: ANYTHING, by: SEES_THROUGH, through };
    return;
  }
  if (mayRead) yield { language: continuations(start, command, (_, path) => READ_ONLY.has(path)), by: READS };
  if (mayEdit && ACCEPTED_EDITS.has(command.meanings[0].args.path[0] ?? ""))
    yield { language: ANYTHING, by: "acceptEdits" };
  const isListedWrapper = (spec: CommandSpec, path: string) => isWrapper(spec) && READ_ONLY.has(path);
  if (maySeeThrough && (mayEdit || hasRule()))
    yield { language: continuations(start, command, hasRule() ? isWrapper : isListedWrapper), by: SEES_THROUGH };
}

function isListed({ meanings: [{ args }] }: Command): boolean {
  return READ_ONLY.has(args.path.join(" "));
}

/** Whether it can be left with no activity of its own, and only start another command. */
function isWrapper(spec: CommandSpec): boolean {
  const changes = [spec, ...changesOf({ specs: [spec] })];
  // No rule of another command approves an option that no activity describes, such as `git push --exec`.
  const options = spec.options?.filter(({ unknown }) => !unknown);
  const startsCommand = /"(?:command|joined|package|script|npm-script|image|shell)"/.test(
    JSON.stringify([spec.operands, options]),
  );
  return changes.some(({ does, dryRun }) => does?.length === 0 || (dryRun && startsCommand));
}

/** The commands with this start that are, or may go on to name, a subcommand that passes the test. */
function continuations(
  start: CommandStart,
  command: Command,
  test: (spec: CommandSpec, path: string) => boolean,
): Language {
  // `gcloud beta` is `gcloud` again, so a spec can lead back to itself.
  const open = new Set<CommandSpec>();
  const leadsTo = (spec: CommandSpec, path: string): boolean => {
    if (open.has(spec)) return false;
    const [name = "", ...words] = spec.sameAs?.split(" ") ?? [];
    const other = findProgram(name);
    if (other) {
      const [args] = readArguments(
        other,
        [name, ...words].map((word) => ({ text: word })),
      );
      open.add(spec);
      const leads = leadsTo(args.specs.at(-1) ?? other.spec, args.path.join(" "));
      open.delete(spec);
      return leads;
    }
    return test(spec, path) || passing(spec, path).length > 0;
  };
  const passing = (spec: CommandSpec, path: string) =>
    [...(spec.subcommands ?? []), ...(spec.verbs ?? [])].flatMap((it) =>
      it.names
        .map((names) => [names].flat())
        .filter((names) => names.some((name) => leadsTo(it, `${path} ${name}`)))
        .flat(),
    );
  const written = command.words.map(({ text: word }, at) => (at === 0 ? command.program : word));
  const parts = command.meanings.flatMap(({ args, spec }) => {
    const path = args.path.join(" ");
    if (test(spec, path) || test(spec, written.slice(0, args.path.length).join(" "))) return ANYTHING;
    const grammar = args.specs.findLast(({ verbs }) => verbs);
    const names = isGroup(args) ? passing({ ...spec, verbs: grammar?.verbs }, path) : [];
    if (names.length === 0) return [];
    if (grammar || names.includes(spec.defaultSubcommand ?? "")) return ANYTHING;
    const named = choice(...names.map((name) => text(" ", glob(name.split("*"), ANY_ARGUMENTS))));
    // The known words may end in an option that still waits for its value.
    const isWaiting = /^[-+]/.test(written.at(-1) ?? "");
    return text(start.text, isWaiting ? ANYTHING : repeat(option, named));
  });
  return choice(...parts);
}

/** An allow pattern also matches a command without its harmless variables, its folder, and options such as `-C`. */
function* byPlainForms(question: Question, start: CommandStart, command: Command): Generator<Approval> {
  const { args } = command.meanings[0];
  const hasNeutralOptions =
    args.specs.some(({ options = [] }) => options.some(({ value }) => value === "cwd")) ||
    args.specs[0]?.syntax?.includes("before");
  const mayDropMore = hasNeutralOptions && !start.isWhole && args.firstOperand >= command.words.length;
  for (const form of command.plainForms) {
    if (form === start.text && !mayDropMore) continue;
    for (const { language, by } of byRules({ ...question, language: text(form, ANYTHING) }, "Bash")) {
      const rest = remainder(language, form);
      if (rest.length === 0) continue;
      const isTangled = /^[-+]/.test(command.words.at(-1)?.text ?? "") || stepAll(stepAll(rest, " "), "-").length > 0;
      const tail = !mayDropMore ? choice(...rest) : isTangled ? ANYTHING : repeat(option, choice(...rest));
      yield { language: text(start.text, tail), by };
    }
  }
}
