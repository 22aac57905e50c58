import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("diff").action(() => {
    throw new UsageError("`permc diff` is not available");
  });
}
