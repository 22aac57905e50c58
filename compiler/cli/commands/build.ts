import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("build").action(() => {
    throw new UsageError("`permc build` is not available");
  });
}
