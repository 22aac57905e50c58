import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("init").action(() => {
    throw new UsageError("`permc init` is not available");
  });
}
