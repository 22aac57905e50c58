// What the command specs say about a command that a rule names. The lints and the advice know nothing else about commands.
import type { Analysis } from "../../../runtime/core/index.js";
import { type Places, workspaceAt } from "../../../runtime/host.js";
import { analyzeShell } from "../../../runtime/shell/analyze.js";
import { Command } from "../../../runtime/shell/command/command.js";
import { allPrograms } from "../../../runtime/shell/command/programs.js";
import { findProgram, findSpec, spellingsOf } from "../../../runtime/shell/command/specs.js";
import type { CommandSpec } from "../../../std/commands/spec.js";

/** Examples are judged in a made-up project without links, so that findings are the same on every machine. */
export const PLACES = {
  cwd: "/home/user/project",
  root: "/home/user/project",
  home: "/home/user",
  platform: "linux",
  host: { realpath: (path) => path },
} satisfies Places;

export function analyzeExample(line: string): Analysis {
  return analyzeShell(line, { workspace: workspaceAt(PLACES), cwd: PLACES.cwd, runners: [] });
}

/** The commands of a line. One that starts others comes before them. */
export function commandsIn(line: string | Analysis): Command[] {
  const { actions } = typeof line === "string" ? analyzeExample(line) : line;
  return actions.filter((action) => action instanceof Command);
}

/** The names that a list of specs spells out, aliases included. */
export function namesIn(specs: readonly CommandSpec[] = []): string[] {
  return specs.flatMap(({ names }) => names.flatMap(spellingsOf)).filter((name) => !name.includes("*"));
}

/** Whether the word after the program is never one with a colon, unlike a script of `yarn` or a task of `rake`. */
export function hasPlainSubcommands(program: string): boolean {
  const { subcommands, verbs, operands, defaultSubcommand } = findProgram(program)?.spec ?? { names: [] };
  const all = [...(subcommands ?? []), ...(verbs ?? [])];
  const hasColon = all.some(({ names }) => names.flat().some((name) => name.includes(":")));
  return all.length > 0 && !operands && !defaultSubcommand && !hasColon;
}

/** Whether the command's last word is a name or a file. Colons occur in scripts, images, refspecs and addresses. */
export function endsInPlainWord(line: string): boolean {
  const command = commandsIn(line).at(-1);
  const last = command?.words.at(-1);
  if (!command || !last) return false;
  const [{ values, args, spec }] = command.meanings;
  if (command.words.length === 1) return findProgram(command.program) !== undefined && command.via !== undefined;
  const role = values.find(({ word }) => word === last)?.role;
  if (role === "remote") return spec.operands?.includes("refspec...") === true;
  // The text before the files that a command changes is a mode, as in `chmod 777`, or an owner and a group.
  if (role === "pattern") return command.program !== "chown" && spec.operands?.includes("write...") === true;
  if (role) return /^(?:print|read|write|delete|source|destination)$/.test(role) && !spec.remotePaths;
  // `pnpm test` is a subcommand, and `pnpm test:unit` a script.
  const mayBeScript = args.specs[0]?.defaultSubcommand !== undefined && command.does.includes("builds");
  return (
    args.path.length > 1 && !mayBeScript && (hasPlainSubcommands(command.program) || !!args.specs[0]?.defaultSubcommand)
  );
}

/** Another command whose name starts with all of this one's, as `git difftool` does with `git diff`. */
export function findLookalike(command: string): string | undefined {
  const [program = "", subcommand] = command.split(" ");
  const specs = subcommand === undefined ? allPrograms() : findProgram(program)?.spec.subcommands;
  const name = subcommand ?? program;
  const own = findSpec(specs, name)?.spec;
  // A command that the same spec describes does the same things, and one that only reads does no harm.
  const isHarmless = (it: CommandSpec) => it === own || (subcommand !== undefined && it.does?.join() === "reads");
  const others = namesIn(specs?.filter((it) => !isHarmless(it))).filter((it) => it !== name && it.startsWith(name));
  const [shortest] = own ? others.sort((a, b) => a.length - b.length) : [];
  return shortest && command.slice(0, -name.length) + shortest;
}
