import { type Command, Option } from "commander";
import { MODES } from "../../runtime/call.js";
import { SCOPES } from "../../runtime/table/format.js";

/** What each file in `commands/` exports. */
export interface CommandModule {
  register(program: Command): void;
}

/** Makes a function that returns an exit code into a command's action. */
export function action<Arguments extends unknown[]>(run: (...args: Arguments) => number | Promise<number>) {
  return async (...args: Arguments): Promise<void> => {
    process.exitCode = await run(...args);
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
