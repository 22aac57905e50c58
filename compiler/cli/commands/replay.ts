import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("replay").action(() => {
    throw new UsageError("`permc replay` is not available");
  });
}
