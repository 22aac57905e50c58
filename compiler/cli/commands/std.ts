import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("std").action(() => {
    throw new UsageError("`permc std` is not available");
  });
}
