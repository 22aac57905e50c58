import type { Finding } from "../finding.js";
import { isInside } from "../paths/access.js";
import type { Argument } from "../shell/argument.js";
import { assessBash } from "../shell/bash.js";
import { fileUse } from "../shell/commands/index.js";
import { checkRead, checkWrite } from "../shell/paths.js";
import { stricter, unapproved } from "../shell/verdict.js";
import { withHookAllows } from "./matcher.js";
import type { Case } from "./case.js";
import type { Invocation } from "./command/invocation.js";
import { directoriesOf, directoryConcern } from "./directory.js";
import { type Remarked, showCommand } from "./guard.js";
import { type Field, PIPE, quote } from "./line/field.js";
import { fillHoles, hasHole, isUnknown, WORDS } from "./line/holes.js";
import type { Reading, Run, Touch } from "./line/reading.js";

/** Stands in for what is not known. No rule spells it, so only a wildcard can match it. */
const PROBE = "80417093562";
const GLUE: Finding = { kind: "built-in", reason: "it only steers the line" };
/** Read-only whatever their arguments are. */
const INERT = /^(?:echo|printf|true|false|sleep|basename|dirname)$/;

/** The sandbox's approval does not count, since the line as a whole may not get it. */
export function isApproval({ kind }: Finding): boolean {
  return kind === "allowed" || kind === "built-in";
}

/** Judges each command of a line as the client would judge it alone, and each file that the shell opens. */
export function judgeLine(reading: Reading, it: Case): Remarked[] {
  const findings: Remarked[] = reading.obstacles.map(({ reason, span }) => ({ ...unapproved(reason), span }));
  for (const [at, run] of reading.runs.entries()) {
    if (run.role === "nested") continue;
    let end = at + 1;
    while (reading.runs[end]?.role === "nested") end++;
    const commands = reading.runs.slice(at, end).map(({ invocation }) => invocation);
    findings.push({ ...(run.role === "glue" ? GLUE : judgeRun(run, commands, reading, it)), span: run.span });
  }
  for (const touch of reading.touches) {
    const objections = touch.nested
      ? []
      : directoriesOf(touch.cwd, it).flatMap((cwd) => judgeTouch(touch, cwd, it) ?? []);
    findings.push(...objections.map((objection) => ({ ...objection, span: touch.span })));
  }
  return findings;
}

/** `commands` are the run's own, and those that it runs in turn. */
function judgeRun(run: Run, commands: readonly Invocation[], reading: Reading, it: Case): Finding {
  const objection = directoryConcern(run, commands, reading, it);
  if (objection) return unapproved(objection);
  const context = withHookAllows(it, commands);
  const [first = GLUE, ...others] = directoriesOf(run.cwd, it).flatMap((cwd) =>
    renderings(run).map((command) => assessBash({ ...it.input, command }, { ...context, cwd })),
  );
  const finding = others.reduce(stricter, first);
  if (!isApproval(finding) || holdsForAnyValue(finding, run, commands, reading)) return finding;
  return unapproved(`${showCommand(run.invocation)} is given something that is not known, where the value matters`);
}

function holdsForAnyValue({ kind }: Finding, run: Run, commands: readonly Invocation[], reading: Reading): boolean {
  const { invocation, assignments, stdin } = run;
  if (assignments.some(({ text }) => isUnknown(text))) return false;
  const hasUnknownWord = invocation.words.some(({ text }) => isUnknown(text));
  if (kind === "allowed" && !commands.some(takesPaths)) return true;
  // A variable from outside the line may hold a secret, which no rule lets the command print.
  if (reading.usesEnvironment && (hasUnknownWord || isUnknown(stdin?.text ?? ""))) return false;
  return !hasUnknownWord || INERT.test(invocation.name);
}

/** The command as written and as expanded, with its unquoted unknowns and without them. All must pass. */
function renderings({ invocation: { words }, assignments }: Run): string[] {
  const spell = ({ text }: Field) => quote(text === PIPE ? PROBE : fillHoles(text, PROBE));
  const prefix = assignments.map(({ text }) =>
    text.replace(/=(.*)/s, (_, value: string) => `=${spell({ text: value })}`),
  );
  const forms = [
    words.map((word) => word.source ?? spell(word)),
    words.map((word) => (word.globbed ? spell(word) : (word.source ?? spell(word)))).slice(0, 200),
    words.map((word) => (word.text === WORDS ? "" : (word.source ?? spell(word)))),
  ];
  return [...new Set(forms.map((form) => [...prefix, ...form].filter(Boolean).join(" ")))];
}

/** Whether some value of the command's unknown arguments would be checked as a path. */
function takesPaths({ words, name, parse }: Invocation): boolean {
  if (!words.some(({ text }) => isUnknown(text))) return false;
  if (parse.program.files !== undefined && parse.program.files !== "none") return true;
  const worst = words.flatMap(({ text }) => (isUnknown(text) ? ["--no-index", `/${PROBE}`] : [text]));
  const use = fileUse(worst.map(argument));
  return name === "git" ? (use?.reads.length ?? 0) + (use?.writes.length ?? 0) > 0 : use !== undefined || name === "cd";
}

function judgeTouch({ file, use }: Touch, cwd: string, it: Case): Finding | undefined {
  if (file.text === "/dev/null") return undefined;
  if (isUnknown(file.text) || hasHole(cwd)) return unapproved("a file's name is not known before the line runs");
  if (/^\/dev\/(?:tcp|udp)\//.test(file.text)) return unapproved("a redirect opens a network connection");
  const path = argument(fillHoles(file.text, PROBE));
  const directory = { cwd, lost: false, vague: false, targets: [] };
  const context = withHookAllows(it, []);
  if (use === "write") return checkWrite(path, "redirect", directory, context);
  // Whether a file exists is no secret inside the working directories, even if its text is.
  const { workspace } = context;
  if (use === "look" && isInside(workspace.spellings(workspace.resolve(path.text, cwd)), context)) return undefined;
  return checkRead(path, directory, context);
}

function argument(text: string): Argument {
  return { text, glob: false, unknown: false };
}
