import { createRequire } from "node:module";
import { type Command, Option } from "commander";
import { examples } from "../command.js";

export function register(program: Command): void {
  program
    .command("lsp")
    .summary("run the language server")
    .description("Serve the Language Server Protocol for .perm files on standard input and output.")
    .option("--stdio", "accepted because editors pass it: there is no other transport")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .addHelpText("after", examples('vim.lsp.config("permc", { cmd = { "permc", "lsp" }, filetypes = { "perm" } })'))
    // A bundle of its own, so that the other commands do not load it.
    .action(() => void createRequire(import.meta.url)("./lsp.cjs"));
}
