import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("import").action(() => {
    throw new UsageError("`permc import` is not available");
  });
}
