import type { Command } from "commander";
import { UsageError } from "../output.js";

export function register(program: Command): void {
  program.command("lsp").action(() => {
    throw new UsageError("`permc lsp` is not available");
  });
}
