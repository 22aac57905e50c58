import { join, resolve } from "node:path";
import type { Command } from "commander";
import { formatPolicy, layoutFor } from "../../../grammar/format/format.js";
import { nodeHost } from "../../../runtime/node.js";
import { type Compiled, isCompiled } from "../../compile.js";
import { DEFAULT_POLICY } from "../../project-root.js";
import { Refusal } from "../../project/adoption/outcome.js";
import { writeFiles } from "../../project/build/write-files.js";
import { makeOffers } from "../../project/tidy/offers.js";
import { revisionOf, tidy } from "../../project/tidy/tidy.js";
import { plural, printable } from "../../text.js";
import * as offering from "../adoption/offers.js";
import { refuse } from "../adoption/print.js";
import { action, examples } from "../command.js";
import { colors, EXIT, print, printJson, UsageError } from "../output.js";
import { compileFile, requirePolicy } from "../policy-file.js";

interface Flags {
  readonly check?: boolean;
  readonly accept?: offering.Accepted;
  readonly json?: boolean;
}

export function register(program: Command): void {
  program
    .command("tidy")
    .summary("rewrite a policy shorter and in order")
    .description(
      "Remove rules that never match or that other rules make needless, and group the rest. Every decision stays as it was. " +
        "Changes that would alter a decision are listed as offers, and made only if you accept them.",
    )
    .argument("[policy]", `the policy (default: the nearest ${DEFAULT_POLICY})`)
    .option("--check", "write nothing, and fail if the policy is not tidy")
    .addOption(offering.acceptOption().conflicts("check"))
    .option("--json", "report as JSON")
    .addHelpText("after", examples("permc tidy", "permc tidy --accept covered one-offs", "permc tidy --check"))
    .action(action(run));
}

async function run(given: string | undefined, { check, accept, json }: Flags): Promise<number> {
  const path = requirePolicy(given);
  const compiled = compileFile(path);
  const sources = compiled.files.map(({ source }) => source);
  const before = sources.at(-1)?.text ?? "";
  const original = isCompiled(compiled) ? revisionOf(before, path) : undefined;
  if (!original) return refuse(new Refusal(compiled.diagnostics, sources), "tidy", json);

  const tidied = tidy(original);
  const isAsking = process.stdin.isTTY && process.stdout.isTTY && !accept && !json && !check;
  const { revision, offers } = check
    ? { revision: tidied, offers: [] }
    : await makeOffers(tidied, offering.chooserFor(accept, isAsking), teamPolicy(original.compiled));
  // Layout alone is the business of `fmt`.
  const text = revision.source === original.source ? before : await inStyleOf(before, revision.source, path);
  const changed = text !== before;
  if (changed && !check) writeFiles([{ path, text }], [{ path, text: before }]);

  const ok = !(check && changed);
  const { dropped } = tidied;
  if (json) {
    const details = { dropped: offering.droppedAsJson(dropped), offers: offering.offersAsJson(offers) };
    printJson({ ok, changed, written: changed && !check, ...details });
    return ok ? EXIT.success : EXIT.failure;
  }
  const name = printable(path);
  const lines = (it: string) => it.trimEnd().split("\n").length;
  const sizes = `from ${plural(lines(before), "line")} to ${lines(text)}`;
  const without = dropped.length > 0 ? `, without ${offering.describeDropped(dropped)}` : "";
  const proof = offers.some((it) => it.isAccepted) ? "" : " No decision changes.";
  const hint = "Take them with `--accept`, or some with `--accept KIND…`:";
  for (const paragraph of isAsking ? [] : offering.describeOffers(offers, hint)) print(paragraph);
  if (!changed) print(`${colors.green("✓")} ${name} is already tidy`);
  else if (check) print(`${colors.red("✗")} ${name} is not tidy: \`permc tidy\` would take it ${sizes}${without}`);
  else
    print(
      `${colors.green("✓")} tidied ${name} ${sizes}${without}.${proof}\nNext: \`permc build${given ? ` ${name}` : ""}\`.`,
    );
  return ok ? EXIT.success : EXIT.failure;
}

/** What the team's policy allows, a personal one need not. */
function teamPolicy({ policy, root }: Compiled): Compiled | undefined {
  const path = join(root, DEFAULT_POLICY);
  const team = policy.scope === "local" && nodeHost.exists(path) ? compileFile(path) : undefined;
  return team && isCompiled(team) ? team : undefined;
}

/** With the project's prettier configuration, and the file's own line endings and byte order mark. */
async function inStyleOf(before: string, source: string, path: string): Promise<string> {
  const layout = await layoutFor(resolve(path)).catch((cause: Error) => {
    throw new UsageError(`cannot read the prettier configuration for \`${path}\``, cause.message.split("\n")[0]);
  });
  const text = await formatPolicy(source, { endOfLine: before.includes("\r\n") ? "crlf" : "lf", ...layout });
  return before.startsWith("\uFEFF") ? `\uFEFF${text}` : text;
}
