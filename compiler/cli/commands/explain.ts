import type { Command } from "commander";
import type { Call } from "../../../runtime/call.js";
import { traceClauses } from "../../analysis/trace.js";
import { callOf, parseJsonObject } from "../../calls.js";
import { action, examples } from "../command.js";
import { actionsAsJson, actionsOf } from "../explain/actions.js";
import { advise } from "../explain/advice.js";
import { compareWithSettings } from "../explain/comparison.js";
import { renderExplanation, traceSteps } from "../explain/render.js";
import { withGivenFlags } from "../given.js";
import { EXIT, print, printJson, UsageError } from "../output.js";
import { openSession, type SessionFlags, withSessionFlags } from "../session.js";

interface Flags extends SessionFlags {
  readonly read?: string;
  readonly edit?: string;
  readonly fetch?: string;
  readonly tool?: string;
  readonly input?: string;
  readonly json?: boolean;
}

const QUOTE_IT = "Put the whole command line in quotes: permc explain 'git push -f'\n";

export function register(program: Command): void {
  const command = program
    .command("explain")
    .summary("show how one call is decided, and why")
    .description(
      "Show whether a command or another tool call is allowed, asked about or denied. Also show which rule decides, what the call does, and what to change for another answer. Nothing is run.",
    )
    .argument("[command]", "a shell command line, in quotes")
    .option("--read <path>", "explain reading a file")
    .option("--edit <path>", "explain editing a file")
    .option("--fetch <url>", "explain fetching a URL")
    .option("--tool <name>", "explain a call of any tool")
    .option("--input <json>", "the input for --tool");
  withGivenFlags(withSessionFlags(command))
    .option("--json", "print the explanation as JSON")
    .configureOutput({
      outputError: (text, write) => write(/too many|unknown option/.test(text) ? text + QUOTE_IT : text),
    })
    .addHelpText(
      "after",
      examples(
        "permc explain 'npm test && git push -f'",
        "permc explain 'git push' --branch main --env CI=true",
        "permc explain --read .env --settings",
        `permc explain --tool Agent --input '{"model":"opus"}' --mode plan`,
      ),
    )
    .action(action(run));
}

function run(command: string | undefined, flags: Flags): number {
  const call = readCall(command, flags);
  const session = openSession(flags);
  if (!session) return EXIT.failure;
  const explanation = session.engine.explain(call, session.options);
  const clauses = traceClauses(call, session.options, session.engine, session.compiled);
  const advice = advise(call, explanation, session);
  const difference = compareWithSettings(call, explanation, session);
  const actions = actionsOf(call, explanation, session);
  // Only `advice` offers rules, since it has checked that they are safe.
  const parts = explanation.parts.map((part) => ({ ...part, remedy: undefined }));
  if (flags.json)
    printJson({
      ...explanation,
      parts,
      actions: actionsAsJson(actions),
      ...clauses,
      steps: traceSteps(explanation),
      advice,
      difference,
      diagnostics: session.diagnostics,
    });
  else print(renderExplanation({ call, explanation, actions, clauses, advice, difference }, session));
  return EXIT.success;
}

function readCall(command: string | undefined, { read, edit, fetch, tool, input }: Flags): Call {
  const given = (
    [
      ["bash", command],
      ["read", read],
      ["edit", edit],
      ["fetch", fetch],
      ["tool", tool],
    ] as const
  ).flatMap(([subject, argument]) => (argument === undefined ? [] : [{ subject, argument }]));
  const [first] = given;
  if (!first || given.length > 1) {
    throw new UsageError(
      "give one call to explain",
      "a command line in quotes, or one of --read, --edit, --fetch and --tool",
    );
  }
  if (fetch !== undefined && !URL.canParse(fetch))
    throw new UsageError(`\`${fetch}\` is not a URL`, `try https://${fetch}`);
  return callOf(first.subject, first.argument, input === undefined ? {} : readInput(input));
}

function readInput(json: string): Record<string, unknown> {
  try {
    return parseJsonObject(json);
  } catch (cause) {
    throw new UsageError(
      `--input is not a JSON object: ${(cause as Error).message}`,
      `for example: --input '{"model":"opus"}'`,
    );
  }
}
