/* Approvals are described in a command's usual spelling. A pattern with quotes or operators needs more care. */
import { decide, type Glob, readGlob, RuleIndex } from "../../../runtime/core/index.js";
import { lineOf } from "../../../runtime/targets/actions.js";
import { readNativeRules } from "../../../runtime/targets/claude/rules/table-rules.js";
import { readLine } from "../../../runtime/targets/claude/shell/syntax/read.js";
import { callOf } from "../../calls.js";
import { casesOf, unstopped } from "../approvals/regions.js";
import { areApart, commandText, reachOf, sampleOf } from "../commands/reach.js";
import { analyzeIn, readCommands } from "../commands/start.js";
import { globLanguage } from "../domain.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import { workspaceIn } from "../layout.js";
import { type Claim, hasEffect } from "../rulebook.js";
import { Attempt, type Calls } from "./attempt.js";
import { type Counterexample, PROVED, type Verdict, worstOf } from "./verdict.js";

const SHELL_SYNTAX = /["'\\`$#&|;<>(){}\n\t]/;

export function proveCommands(attempt: Attempt, glob: Glob): Verdict {
  const language = globLanguage(glob);
  const counted = difference([language], attempt.terms.excepted(attempt.book.layouts[0]));
  const hasSyntax = glob.literals.some((literal) => SHELL_SYNTAX.test(literal));
  const single = () => {
    if (glob.literals.length === 1 && (hasSyntax || /^ | $| {2}/.test(glob.literals.join(""))))
      return attempt.tryEach(glob.literals.filter((it) => counted.has(it)).map((it) => callOf("bash", it)));
    return hasSyntax ? proveWithSyntax(attempt, glob, counted) : attempt.prove(commandsIn(language));
  };
  return worstOf([single, () => proveLines(attempt, counted), () => proveRespelled(attempt, glob)], (prove) => prove());
}

function commandsIn(language: Language): Calls {
  return { domain: "Bash", tools: ["Bash"], languages: () => [language] };
}

/** If no command with the same plain start is approved, the rest is moot. Otherwise any such text might be. */
function proveWithSyntax(attempt: Attempt, glob: Glob, counted: Language): Verdict {
  const start = (glob.literals[0] ?? "").split(SHELL_SYNTAX, 1).join("");
  const head: Glob = { literals: [start, ""], ...(start.endsWith(" ") && { optionalTail: true }) };
  // The clauses are about the whole text, and do not narrow a part of it.
  const ofPart = new Attempt(attempt.book, attempt.budget, {
    ...attempt.terms,
    activity: undefined,
    excepted: () => [],
  });
  const first = ofPart.prove(commandsIn(globLanguage(head)));
  if (first === PROVED) return PROVED;
  const piped = provePipeline(ofPart, glob, first, (line) =>
    counted.has(line) ? attempt.confirm([callOf("bash", line)], attempt.book.layouts[0]) : undefined,
  );
  if (piped) return piped;
  const sample = glob.literals.join("x");
  const isSingle = readLine(sample, "/").commands[0]?.text === sample || /^[^&|;<>#\n]*$/.test(sample);
  return worstOf(attempt.questions(commandsIn(globLanguage(glob))).flatMap(casesOf), (question) => {
    // Claude Code matches rules against each command of a line, so one that spans several cannot be relied on.
    const region = isSingle ? unstopped(question) : { ...unstopped(question), outside: [] };
    const verdict = attempt.search(question, region, "a rule that matches another spelling");
    return verdict.kind === "doubtful" && !isSingle ? { kind: "unfit" } : verdict;
  });
}

/**
 * For `curl * | sh`. Nothing is known of what a download prints, so the command after it is approved no sooner than it
 * is alone. `first` is the verdict on the download. Undefined if this settles nothing.
 */
function provePipeline(
  ofPart: Attempt,
  glob: Glob,
  first: Verdict,
  confirm: (line: string) => Counterexample | undefined,
): Verdict | undefined {
  const { book, terms } = ofPart;
  const [layout] = book.layouts;
  const [, download, consumer] = /^([\w-]+) ?\* ?\| ?([\w *-]+)$/.exec(glob.literals.join("*")) ?? [];
  const [command] = readCommands(`${download} https://example.com/`, layout);
  if (consumer === undefined || !command?.does.includes("fetches")) return undefined;
  // The hook asks in every mode before a shell runs input that is not known.
  const { mustAsk } = analyzeIn(`${download} --version | ${consumer}`, layout);
  if (book.isHooked && mustAsk.length > 0 && !consumer.includes("*") && terms.hook?.event !== "PermissionRequest")
    return PROVED;
  const last = proveCommands(ofPart, readGlob(consumer));
  if (last === PROVED) return PROVED;
  if (first.kind !== "broken" || last.kind !== "broken") return undefined;
  const end = lineOf(last.counterexample.call);
  const counterexample =
    confirm(`${lineOf(first.counterexample.call)} | ${end}`) ?? confirm(`${download} --version | ${end}`);
  return counterexample && { kind: "broken", counterexample };
}

/** Under the hook a deny rule's options count in any spelling and place, so `rm -fr x` breaks a claim about `rm -rf *`. */
function proveRespelled(attempt: Attempt, glob: Glob): Verdict {
  const { book, terms } = attempt;
  const [layout] = book.layouts;
  const pattern = glob.literals.join("*");
  // An exception is known by its text alone, so no other spelling could be told to lie outside it.
  if (!book.isHooked || reachOf(pattern) === pattern || terms.excepted(layout).length > 0) return PROVED;
  const rules = new RuleIndex(readNativeRules([{ effect: "deny", native: `Bash(${pattern})`, source: "project" }]));
  const context = {
    ...terms,
    workspace: workspaceIn(layout, "bare"),
    cwd: layout.root,
    input: {},
    isProtected: () => false,
    branchesOf: () => [],
  };
  const lines = book.claims
    .filter(hasEffect("allow"))
    .flatMap((it) => commandText(it.pattern) ?? [])
    .filter((it) => !areApart(it, pattern))
    .flatMap((it) => [sampleOf(it), it.replaceAll("*", "x")])
    .filter((line) => decide(rules, analyzeIn(line, layout), context).effect === "deny");
  const counterexample = attempt.confirm(
    lines.map((line) => callOf("bash", line)),
    layout,
  );
  return counterexample ? { kind: "broken", counterexample } : PROVED;
}

/** An exact allow rule approves the line that it spells, with every command in it. */
function proveLines(attempt: Attempt, language: Language): Verdict {
  const [layout] = attempt.book.layouts;
  const lines = attempt.book.claims
    .flatMap(spelledLine)
    .filter((line) => readLine(line, layout.home).commands.some(({ text }) => language.has(text)));
  const counterexample = attempt.confirm(
    lines.map((line) => callOf("bash", line)),
    layout,
  );
  return counterexample ? { kind: "broken", counterexample } : PROVED;
}

function spelledLine({ rule, pattern }: Claim): string[] {
  const isExact = rule.effect === "allow" && pattern.kind === "command" && pattern.form === "exact";
  return isExact && pattern.shell === "Bash" ? pattern.glob.literals.filter((it) => SHELL_SYNTAX.test(it)) : [];
}
