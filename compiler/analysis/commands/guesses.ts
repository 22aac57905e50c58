/* Commands worth putting to the runtime. The shortest text of a pattern is seldom one that a spec accounts for. */
import { posix } from "node:path";
import type { Activity } from "../../../runtime/core/index.js";
import type { Command } from "../../../runtime/shell/command/command.js";
import { findProgram } from "../../../runtime/shell/command/specs.js";
import type { CommandSpec, ProgramSpec } from "../../../std/commands/spec.js";
import { type DirectoryLayout, workspaceIn } from "../layout.js";
import type { Claim } from "../rulebook.js";
import { wordings } from "../variants.js";
import { commandText, sampleOf } from "./reach.js";
import { readCommands } from "./start.js";

/** Everyday commands for each activity. The most telling come first. */
export const SAMPLES: Readonly<Record<Activity, readonly string[]>> = {
  sends: ["git push", "gh pr create", "kubectl apply -f x.yaml"],
  destroys: ["git reset --hard", "rm -r src", "kubectl delete pod x"],
  reveals: ["gh auth token", "printenv"],
  executes: ["python3 -c pass", "node -e 0"],
  installs: ["npm install left-pad", "pip install requests"],
  fetches: ["curl https://example.com/", "wget -O - https://example.com/"],
  builds: ["make test", "npm test", "cargo build"],
  edits: ["git commit -m x", "mv x y", "mkdir x"],
  queries: ["gh pr list", "kubectl get pods"],
  reads: ["tar -tf x.tar", "npm --version", "ls"],
};

/** How many allow rules lend a command, for a wrapper to run. */
const MOST_RULES = 20;

/** Commands near `plain`, the most telling first. The caller keeps those that its patterns match. */
export function guessCommands(plain: string, rules: readonly Claim[], layout: DirectoryLayout): string[] {
  const commands = readCommands(plain, layout);
  const allowed = rules.slice(0, MOST_RULES).flatMap(({ pattern }) => sampleOf(commandText(pattern) ?? "") || []);
  const samples = [...Object.values(SAMPLES).flat(), ...allowed];
  const required = rules
    .slice(0, MOST_RULES)
    .flatMap(({ clauses }) => clauses?.with.map(([word = ""]) => sampleOf(word)).join(" ") || []);
  const worded = rules
    .filter(({ clauses }) => clauses && clauses.with.length + clauses.when.length > 0)
    .slice(0, MOST_RULES)
    .flatMap((rule) => [plain, `${plain} x`].flatMap((line) => wordings(line, { rule, avoided: [], layout })));
  // A piece goes after the text, or in the place of its first star, or in front of that.
  const place = (piece: string) => [
    `${plain} ${piece}`,
    plain.replace(/(?<=^| )x(?= |$)/, () => piece),
    plain.replace(/(?<=^| )x(?= |$)/, () => `${piece} x`),
    `${plain} ${piece} x`,
    `${plain} x ${piece}`,
  ];
  const pieces = [...required, ...commands.flatMap(piecesOf), ...samples];
  return [
    ...new Set([
      ...["x", "x x", "dist"].map((operands) => `${plain} ${operands}`),
      ...worded,
      ...samples,
      ...commands
        .flatMap(({ program }) => examplesOf(program))
        .filter((it) => !/[^\w@%+=:,./~ -]|--help|--version/.test(it)),
      ...commands.flatMap(dryRunsOf).flatMap(place),
      ...pieces.flatMap(place),
      ...["--help", "--version"].flatMap(place),
      // A path that starts elsewhere may end in the project.
      plain.replace(/\/?$/, "/") +
        posix.relative(
          workspaceIn(layout, "bare").resolve(plain.replace(/.* /, ""), layout.root),
          `${layout.root}/dist`,
        ),
      // A program in one of the project's folders of tools goes by its own name.
      ...["ls", ...allowed].map((command) => `${plain}/.venv/bin/${command}`),
      `${plain} .venv/bin/activate`,
    ]),
  ];
}

function examplesOf(program: string): string[] {
  const spec: Partial<ProgramSpec> = findProgram(program)?.spec ?? {};
  return Object.keys(spec.examples ?? {});
}

function dryRunsOf({ meanings: [{ args }] }: Command): string[] {
  return args.specs.flatMap(({ options = [], cases = [] }) => [
    ...options.flatMap(({ names, dryRun, value }) => (dryRun ? `${names.at(-1)}${value ? "=client" : ""}` : [])),
    ...cases.flatMap(({ option = [], value = [], dryRun }) =>
      dryRun ? [...option.slice(-1), ...value.slice(0, 1)].join("=") : [],
    ),
  ]);
}

/** The subcommands that may follow, and the options that change what it does or where. */
function piecesOf({ meanings: [{ args }] }: Command): string[] {
  const options = args.specs.flatMap(({ options: own = [] }) =>
    own.flatMap(({ names: [name], value, does, adds }) =>
      does || adds || value === "cwd" ? `${name}${value ? " x" : ""}` : [],
    ),
  );
  const groups = args.specs.slice(-1).flatMap((spec) => subcommandsOf(spec, 2));
  return [...options, ...groups];
}

function subcommandsOf({ subcommands = [], verbs = [] }: CommandSpec, depth: number): string[] {
  if (depth === 0) return [];
  const named = [...subcommands, ...verbs].map((spec) => ({ spec, name: sampleOf(spec.names.flat()[0] ?? "x") }));
  const below = named.flatMap(({ spec, name }) => subcommandsOf(spec, depth - 1).map((rest) => `${name} ${rest}`));
  return [...named.map(({ name }) => name), ...below];
}
