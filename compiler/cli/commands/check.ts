import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("check").action(() => {
    throw new UsageError("`permc check` is not available");
  });
}
