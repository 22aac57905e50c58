/* Approvals are described in a command's usual spelling. A pattern with quotes or operators needs more care. */
import { readLine } from "../../../runtime/shell/syntax/read.js";
import { callOf } from "../../calls.js";
import type { Glob } from "../../native/pattern.js";
import { unstopped } from "../approvals/regions.js";
import { globLanguage } from "../domain.js";
import type { Language } from "../languages/language.js";
import type { Claim } from "../rulebook.js";
import type { Attempt, Target } from "./attempt.js";
import { PROVED, type Verdict, worstOf } from "./verdict.js";

const SHELL_SYNTAX = /["'\\`$#&|;<>(){}\n\t]/;

export function proveCommands(attempt: Attempt, glob: Glob): Verdict {
  const language = globLanguage(glob);
  const hasSyntax = glob.literals.some((literal) => SHELL_SYNTAX.test(literal));
  const single = () => {
    if (glob.literals.length === 1 && (hasSyntax || /^ | $| {2}/.test(glob.literals.join(""))))
      return attempt.tryEach([callOf("bash", glob.literals.join(""))]);
    return hasSyntax ? proveWithSyntax(attempt, glob) : attempt.prove(targetOf(language));
  };
  return worstOf([single, () => proveLines(attempt, language)], (prove) => prove());
}

function targetOf(language: Language): Target {
  return { domain: "Bash", tools: ["Bash"], languages: () => [language] };
}

/** If no command with the same plain start is approved, the rest is moot. Otherwise any such text might be. */
function proveWithSyntax(attempt: Attempt, glob: Glob): Verdict {
  const start = (glob.literals[0] ?? "").split(SHELL_SYNTAX, 1).join("");
  const head: Glob = { literals: [start, ""], ...(start.endsWith(" ") && { optionalTail: true }) };
  if (attempt.prove(targetOf(globLanguage(head))) === PROVED) return PROVED;
  const sample = glob.literals.join("x");
  const isSingle = readLine(sample, "/").commands[0]?.text === sample || /^[^&|;<>#\n]*$/.test(sample);
  return worstOf(attempt.questions(targetOf(globLanguage(glob))), (question) => {
    // The client matches rules against each command of a line, so one that spans several cannot be relied on.
    const region = isSingle ? unstopped(question) : { ...unstopped(question), outside: [] };
    const verdict = attempt.search(question, region, "a rule that matches another spelling");
    return verdict.kind === "doubtful" && !isSingle ? { kind: "unfit" } : verdict;
  });
}

/** An exact allow rule approves the line that it spells, with every command in it. */
function proveLines(attempt: Attempt, language: Language): Verdict {
  const [world] = attempt.book.worlds;
  const lines = attempt.book.claims
    .flatMap(spelledLine)
    .filter((line) => readLine(line, world.home).commands.some(({ text }) => language.has(text)));
  const counterexample = attempt.confirm(
    lines.map((line) => callOf("bash", line)),
    world,
  );
  return counterexample ? { kind: "broken", counterexample } : PROVED;
}

function spelledLine({ rule, pattern }: Claim): string[] {
  const isExact = rule.effect === "allow" && pattern.kind === "command" && pattern.form === "exact";
  return isExact && pattern.shell === "Bash" ? pattern.glob.literals.filter((it) => SHELL_SYNTAX.test(it)) : [];
}
