import { setTimeout } from "node:timers/promises";
import { type Command, Option } from "commander";
import { MODES, SCOPES } from "../../runtime/core/index.js";
import { StaleError } from "../project/build/write-files.js";
import { UsageError } from "./output.js";

/** What each file in `commands/` exports. */
export interface CommandModule {
  register(program: Command): void;
}

const MOST_ATTEMPTS = 20;
const LONGEST_PAUSE_MILLISECONDS = 100;

/**
 * Makes a function that returns an exit code into a command's action. If a file changes under it before it has written,
 * it runs again from the start, so a command writes before it reports.
 */
export function action<Arguments extends unknown[]>(run: (...args: Arguments) => number | Promise<number>) {
  return async (...args: Arguments): Promise<void> => {
    for (let attempt = 1; ; attempt++) {
      try {
        process.exitCode = await run(...args);
        return;
      } catch (failure) {
        if (!(failure instanceof StaleError)) throw failure;
        if (attempt === MOST_ATTEMPTS)
          throw new UsageError(`${failure.message}, so nothing was written`, "try again once it has stopped changing");
        await setTimeout(Math.random() * LONGEST_PAUSE_MILLISECONDS);
      }
    }
  };
}

export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

export function scopeOption(description: string): Option {
  return new Option("--scope <scope>", description).choices(SCOPES);
}

export function modeOption(): Option {
  return new Option("--mode <mode>", "the permission mode (default: the policy's)").choices([...MODES, "manual"]);
}
