// Options that several of git's subcommands share.
import type { OptionSpec } from "./spec.js";

export const QUIET = ["-q", "--quiet"];
export const FORCE = ["-f", "--force"];
export const MESSAGE = ["-m", "--message"];
export const STRATEGY = [
  ["-s", "--strategy"],
  ["-X", "--strategy-option"],
];
export const DRY_RUN: OptionSpec = { names: ["-n", "--dry-run"], dryRun: true };
export const FORCE_DESTROYS: OptionSpec = { names: FORCE, does: ["destroys"] };
export const MESSAGE_FILE: OptionSpec = { names: ["-F", "--file"], value: "print" };
export const OUTPUT: OptionSpec = { names: ["--output"], value: "write" };
export const SIGN: OptionSpec = { names: ["-S", "--gpg-sign"], value: "text", optional: true };
export const UPLOAD_PACK: OptionSpec = { names: ["--upload-pack", "--exec"], value: "shell", unknown: true };
/** The file's lines come back in error messages, and the files that they name are not known. */
export const PATHS_FROM: OptionSpec = { names: ["--pathspec-from-file"], value: "print", unknown: true };
/** After it, `-n` is a file's name and no longer a dry run. */
export const END_OF_OPTIONS: OptionSpec = { names: ["--end-of-options"], unknown: true };
