import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("fmt").action(() => {
    throw new UsageError("`permc fmt` is not available");
  });
}
