import { lists, words as listed } from "../../shell/commands/words.js";
import { SHELLS } from "../knowledge/runners.js";
import type { Field } from "../line/field.js";
import { WORDS } from "../line/holes.js";
import type { Stdin } from "../line/reading.js";
import { fdLaunches, findLaunches, parallelLaunches, withInput } from "./feeders.js";
import { gitLaunches } from "./git.js";
import { type Invocation, textsOf } from "./invocation.js";
import { code, type Launch } from "./launch.js";
import type { Parse } from "./parse.js";
import { inputLaunches, scriptLaunches, shellLaunches } from "./shells.js";

/** Everything that a command runs, as far as its arguments say. */
export function launchesOf(invocation: Invocation, stdin: Stdin | undefined): Launch[] {
  // Readings that agree on where the command starts would launch the same.
  const parses = new Map(invocation.parses.toReversed().map((parse) => [parse.command.length, parse]));
  return [
    ...ownLaunches(invocation, stdin),
    ...[...parses.values()].flatMap((parse) => runnerLaunches(invocation, parse, stdin)),
  ];
}

type Launcher = (invocation: Invocation, stdin: Stdin | undefined) => Launch[];

const here = (launch: Launch): Launch => ({ ...launch, sameShell: true });
const source: Launcher = (
  {
    parse: {
      operands: [file],
    },
  },
  stdin,
) => (file ? scriptLaunches(file, stdin).map(here) : []);
const eachOperand: Launcher = ({ parse }) => parse.operands.map(({ text }) => code(text));

/** The commands whose syntax no table can describe. */
export const LAUNCHERS: Readonly<Record<string, Launcher>> = {
  eval: ({ args }) => [here(code(textsOf(args[0]?.text === "--" ? args.slice(1) : args).join(" ")))],
  trap: ({ parse: { operands } }) => (operands[0] && operands[1] ? [here(code(operands[0].text))] : []),
  source,
  ".": source,
  at: (_, stdin) => inputLaunches(stdin),
  concurrently: eachOperand,
  hyperfine: eachOperand,
  find: findLaunches,
  fd: fdLaunches,
  python: pythonModule,
  python3: pythonModule,
};

function ownLaunches(invocation: Invocation, stdin: Stdin | undefined): Launch[] {
  const { name, args } = invocation;
  if (lists(SHELLS, name)) return shellLaunches(args, stdin);
  if (name === "git") return gitLaunches(invocation);
  if (name.startsWith("git-"))
    return [{ kind: "command", words: [{ text: "git" }, { text: name.slice("git-".length) }, ...args] }];
  return Object.hasOwn(LAUNCHERS, name) ? (LAUNCHERS[name]?.(invocation, stdin) ?? []) : [];
}

function pythonModule(invocation: Invocation): Launch[] {
  const option = invocation.option("-m");
  return option?.value ? [{ kind: "command", words: [option.value, ...invocation.after(option)] }] : [];
}

function runnerLaunches(invocation: Invocation, parse: Parse, stdin: Stdin | undefined): Launch[] {
  const values = (role: string) => parse.options.flatMap((option) => (option.role === role && option.value) || []);
  const scripts = values("code").map(({ text }) => code(text));
  const { runs, unless } = parse.program;
  const isInert = parse.options.some(({ names }) => listed(unless).some((name) => names.includes(name)));
  if (runs === undefined || isInert) return scripts;
  const own = invocation.words.slice(0, invocation.words.length - parse.command.length);
  const start = parse.command.findIndex(({ text }) => !/^[a-z_]\w*=/i.test(text));
  const environment = [...values("env"), ...(start < 0 ? parse.command : parse.command.slice(0, start))];
  const setting = { environment, directory: values("dir").at(-1)?.text };
  const launches = commandLaunches(invocation, parse, start < 0 ? [] : parse.command.slice(start), stdin);
  const hides = !unless?.includes("install") && [...own, ...environment].some(({ text }) => text.includes(WORDS));
  if (hides) launches.push({ kind: "unknown", reason: "an unquoted variable could change which command runs" });
  return [...scripts, ...launches].map((launch) => ({ ...launch, ...setting }));
}

function commandLaunches(
  invocation: Invocation,
  parse: Parse,
  words: readonly Field[],
  stdin: Stdin | undefined,
): Launch[] {
  const { name } = invocation;
  const split = name === "env" ? invocation.option("-S") : undefined;
  if (split?.value)
    return [{ ...code(`env ${split.value.text.replaceAll("\\_", " ")} "$@"`), args: invocation.after(split) }];
  const entrypoint = invocation.option("--entrypoint")?.value;
  if (entrypoint) return [{ kind: "command", words: [entrypoint, ...words] }];
  if (words.length === 0) return parse.program.interactive ? inputLaunches(stdin) : [];
  if (name === "xargs") return [{ kind: "command", words: withInput(words, invocation, stdin) }];
  if (name === "parallel") return parallelLaunches(words, stdin);
  if (parse.program.joins)
    return [code(textsOf(words).join(" ")), ...(words.length > 1 ? [{ kind: "command", words } as const] : [])];
  const launch: Launch = { kind: "command", words, sameShell: /^(?:command|builtin|noglob|time)$/.test(name) };
  return [launch, ...laterCommand(words, parse)];
}

/** A runner that the tables do not describe may take operands before `--`, or a whole line as one word. */
function laterCommand(words: readonly Field[], { program }: Parse): Launch[] {
  if (program.options !== undefined) return [];
  const dashes = words.findIndex(({ text }) => text === "--");
  if (dashes > 0 && dashes < words.length - 1) return [{ kind: "command", words: words.slice(dashes + 1) }];
  return words.length === 1 && words[0]?.text.includes(" ") ? [code(words[0].text)] : [];
}
