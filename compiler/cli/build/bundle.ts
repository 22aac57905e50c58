import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { BUNDLE_MARK, bundleFiles, destinations, README } from "../../project/build/bundle.js";
import { writeFiles } from "../../project/build/write-files.js";
import { plural, printable } from "../../text.js";
import { EXIT, print, printJson, UsageError } from "../output.js";
import { printPolicyDiagnostics } from "../policy-file.js";

interface Flags {
  readonly check?: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** Writes or checks the bundle of a policy that has been verified, reports, and gives the exit code. */
export function runBundle(
  compiled: Compiled,
  diagnostics: readonly Diagnostic[],
  folder: string,
  flags: Flags,
): number {
  const other = compiled.policy.targets.find((name) => name !== "claude");
  if (other) throw new UsageError(`permc cannot write managed settings for \`${other}\``, "take it out of `target`");
  const changes = [...bundleFiles(compiled)]
    .map(([name, text]) => ({ path: join(folder, name), text }))
    .filter(({ path, text }) => textOf(path) !== text);
  const foreign = changes.find(({ path }) => existsSync(path));
  if (foreign && !flags.check && !flags.force && !textOf(join(folder, README))?.startsWith(BUNDLE_MARK))
    throw new UsageError(
      `\`${foreign.path}\` is no part of an earlier bundle`,
      "name another folder, or replace it with `--force`",
    );
  if (!flags.check) writeFiles(changes, []);
  const ok = !flags.check || changes.length === 0;
  const changed = changes.map(({ path }) => path);
  if (flags.json) printJson({ ok, changed, diagnostics });
  else {
    printPolicyDiagnostics(compiled, diagnostics);
    print(describe(printable(folder), changed, ok));
  }
  return ok ? EXIT.success : EXIT.failure;
}

function describe(folder: string, changed: readonly string[], ok: boolean): string {
  if (changed.length === 0) return `✓ the bundle in ${folder} is up to date`;
  const [heading, lines] = ok
    ? [`✓ changed ${plural(changed.length, "file")} in ${folder}. Deploy each folder's files to:`, destinations()]
    : ["✗ these files differ from the policy:", changed.map(printable)];
  return [heading, ...lines.map((line) => `  ${line}`)].join("\n");
}

/** A checkout may have changed its line ends. */
function textOf(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
}
