// What a command runs by the tables of runners and options.
import { words as listed } from "../../shell/commands/words.js";
import type { Field } from "../line/field.js";
import { hasHole, WORDS } from "../line/holes.js";
import type { Stdin } from "../line/reading.js";
import { parallelLaunches, withInput } from "./feeders.js";
import { type Invocation, textsOf } from "./invocation.js";
import { code, type Launch } from "./launch.js";
import type { Option, Parse } from "./parse.js";
import { inputLaunches } from "./shells.js";

export function runnerLaunches(invocation: Invocation, parse: Parse, stdin: Stdin | undefined): Launch[] {
  const values = (role: string) => parse.options.flatMap((option) => (option.role === role && option.value) || []);
  const scripts = parse.options.flatMap((option) => optionLaunches(invocation, option));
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

function optionLaunches(invocation: Invocation, option: Option): Launch[] {
  const { role, value } = option;
  if (value && role === "command") return [{ kind: "command", words: [value, ...invocation.after(option)] }];
  return value && role === "code" ? [code(value.text)] : [];
}

function imageLaunches({ program, operands: [image] }: Parse, words: readonly Field[]): Launch[] {
  const name = program.image && image?.text.replace(/[:@][^/]*$/, "");
  return name && words.length > 0 && !hasHole(name) ? [{ kind: "command", words: [{ text: name }, ...words] }] : [];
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
  if (entrypoint?.text) return [{ kind: "command", words: [entrypoint, ...words] }];
  if (words.length === 0) return parse.program.interactive ? inputLaunches(stdin) : [];
  if (name === "xargs") return [{ kind: "command", words: withInput(words, invocation, stdin) }];
  if (name === "parallel") return parallelLaunches(words, stdin);
  if (name === "hatch") return [{ kind: "command", words: withoutEnvironmentName(words) }];
  if (parse.program.joins)
    return [code(textsOf(words).join(" ")), ...(words.length > 1 ? [{ kind: "command", words } as const] : [])];
  const launch: Launch = { kind: "command", words, sameShell: /^(?:command|builtin|noglob|time)$/.test(name) };
  return [launch, ...laterCommand(words, parse), ...imageLaunches(parse, words)];
}

/** A runner that the tables do not describe may take operands before `--`, or a whole line as one word. */
function laterCommand(words: readonly Field[], { program }: Parse): Launch[] {
  if (program.options !== undefined) return [];
  const dashes = words.findIndex(({ text }) => text === "--");
  if (dashes > 0 && dashes < words.length - 1) return [{ kind: "command", words: words.slice(dashes + 1) }];
  return words.length === 1 && words[0]?.text.includes(" ") ? [code(words[0].text)] : [];
}

/** `hatch run test:pytest` runs `pytest`. */
function withoutEnvironmentName([first, ...rest]: readonly Field[]): Field[] {
  return first ? [{ text: first.text.replace(/^[\w.-]*:/, "") }, ...rest] : [];
}
