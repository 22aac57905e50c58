import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { type CommandModule, examples } from "./command.js";
import { EXIT, printFailure } from "./output.js";

/** How to load each command, by its name. */
const COMMANDS = new Map<string, () => Promise<CommandModule>>([
  ["init", () => import("./commands/init.js")],
  ["build", () => import("./commands/build.js")],
  ["explain", () => import("./commands/explain.js")],
  ["test", () => import("./commands/test.js")],
  ["check", () => import("./commands/check.js")],
  ["fmt", () => import("./commands/fmt.js")],
  ["tidy", () => import("./commands/tidy.js")],
  ["std", () => import("./commands/std.js")],
  ["import", () => import("./commands/import.js")],
  ["adopt", () => import("./commands/adopt.js")],
  ["diff", () => import("./commands/diff.js")],
  ["audit", () => import("./commands/audit.js")],
  ["replay", () => import("./commands/replay.js")],
  ["eval", () => import("./commands/eval.js")],
  ["playground", () => import("./commands/playground.js")],
  ["lsp", () => import("./commands/lsp.js")],
]);

async function main(args: readonly string[]): Promise<void> {
  const program = new Command("permc")
    .description(
      "Say in one tested policy what your coding agents may do, and build it into the settings of Claude Code, Codex, Gemini CLI, opencode, Copilot CLI and Cursor.",
    )
    .version(manifest.version)
    .exitOverride()
    .addHelpText("after", examples("permc init", "permc explain 'git push --force'", "permc build --check"));
  // Only the command that was asked for is loaded, which keeps start-up short.
  const wanted = COMMANDS.get(args[0] ?? "");
  for (const load of wanted ? [wanted] : COMMANDS.values()) (await load()).register(program);
  await program.parseAsync(args, { from: "user" });
}

function fail(failure: unknown): void {
  process.exitCode = failure instanceof CommanderError && failure.exitCode === 0 ? EXIT.success : EXIT.usage;
  // Commander has printed its own message.
  if (!(failure instanceof CommanderError)) printFailure(failure);
}

process.stdout.on("error", (failure: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (failure.code !== "EPIPE") fail(failure);
  process.exit();
});

main(process.argv.slice(2)).catch(fail);
