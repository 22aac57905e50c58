import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("adopt").action(() => {
    throw new UsageError("`permc adopt` is not available");
  });
}
