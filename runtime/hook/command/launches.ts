import { lists } from "../../shell/commands/words.js";
import { programFor } from "../knowledge/index.js";
import { SHELLS } from "../knowledge/runners.js";
import type { Stdin } from "../line/reading.js";
import { fdLaunches, findLaunches } from "./feeders.js";
import { gitLaunches } from "./git.js";
import { type Invocation, textsOf } from "./invocation.js";
import { code, type Launch } from "./launch.js";
import { runnerLaunches } from "./runners.js";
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
  node: packageBinary,
};

function ownLaunches(invocation: Invocation, stdin: Stdin | undefined): Launch[] {
  const { name, args } = invocation;
  if (lists(SHELLS, name)) return shellLaunches(args, stdin);
  if (name === "git") return gitLaunches(invocation);
  if (name.startsWith("git-"))
    return [{ kind: "command", words: [{ text: "git" }, { text: name.slice("git-".length) }, ...args] }];
  return Object.hasOwn(LAUNCHERS, name) ? (LAUNCHERS[name]?.(invocation, stdin) ?? []) : unlistedRunner(invocation);
}

function pythonModule(invocation: Invocation): Launch[] {
  const option = invocation.option("-m");
  return option?.value ? [{ kind: "command", words: [option.value, ...invocation.after(option)] }] : [];
}

function packageBinary({ words, parse: { firstOperand = words.length } }: Invocation): Launch[] {
  return words[firstOperand]?.text.includes("/.bin/") ? [{ kind: "command", words: words.slice(firstOperand) }] : [];
}

/** A program that the tables do not know may well run what follows its `--`. */
function unlistedRunner({ name, afterDashes: words }: Invocation): Launch[] {
  return !programFor(name) && /^[\w-]+$/.test(words[0]?.text ?? "") ? [{ kind: "command", words }] : [];
}
