import picocolors from "picocolors";
import type { Effect } from "../../runtime/core/index.js";
import { Secrecy } from "../checks/findings/secrecy.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { renderDiagnostic } from "../diagnostics/render.js";
import { FileError } from "../file-error.js";
import type { SourceText } from "../source-text.js";
import { exactJson, printable, printableJson } from "../text.js";

export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

/** A usage or I/O error: the command stops with this message and exit code 2. */
export class UsageError extends Error {
  constructor(
    message: string,
    readonly help?: string,
  ) {
    super(message);
  }
}

function colorsFor({ isTTY }: NodeJS.WriteStream) {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return picocolors.createColors(FORCE_COLOR ? FORCE_COLOR !== "0" : !NO_COLOR && isTTY === true && TERM !== "dumb");
}

/** For results. */
export const colors = colorsFor(process.stdout);
/** For diagnostics. */
export const errorColors = colorsFor(process.stderr);

export function paintEffect(effect: Effect, text: string = effect): string {
  return (effect === "allow" ? colors.green : effect === "ask" ? colors.yellow : colors.red)(text);
}

/** Text from users has to go through `printable` first, which also masks its secrets. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(printableJson(value, 2));
}

/** For output that is the user's own file in another form. Masking would change its rules. */
export function printDocument(value: unknown): void {
  print(exactJson(value, 2));
}

/** A line that holds a secret gets no code frame. */
export function printDiagnostics(diagnostics: readonly Diagnostic[], sources: readonly SourceText[]): void {
  const secrecy = new Secrecy(sources);
  for (const it of diagnostics)
    printError(`${renderDiagnostic(secrecy.censor(it), secrecy.frameFor(it), errorColors)}\n`);
}

/** A thrown error as a message with no stack trace, unless `PERMC_DEBUG` is set. */
export function printFailure(failure: unknown): void {
  const isIo = failure instanceof FileError || (failure instanceof Error && "syscall" in failure);
  const help =
    failure instanceof UsageError ? failure.help : isIo ? undefined : "this is a fault in permc; please report it";
  const message = failure instanceof Error ? failure.message : String(failure);
  printError(`${errorColors.bold(errorColors.red("error"))}: ${printable(message)}`);
  if (help) printError(`${errorColors.cyan("help")}: ${printable(help)}`);
  if (process.env["PERMC_DEBUG"]) console.error(failure);
}
