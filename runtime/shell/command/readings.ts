// Which readings of a command's arguments count, where there are several or the command only asks for help.
import type { CommandSpec } from "../../../std/commands/spec.js";
import { hasHole, type Text } from "../../core/index.js";
import type { Field } from "../context/fields.js";
import { pathFrom, type Reader } from "../context/frame.js";
import { type Arguments, readArguments } from "./arguments.js";
import { interpret, type Meaning } from "./meaning.js";
import { findProgram } from "./specs.js";

const NO_SPEC: CommandSpec = { names: [] };

/** The likeliest comes first. */
export function readMeanings(
  name: string,
  words: readonly Field[],
  cwd: Text,
  reader: Reader,
): [Meaning, ...Meaning[]] {
  const program = findProgram(name) ?? { name, spec: NO_SPEC };
  const namesFile = ({ text }: Field) =>
    !hasHole(text + cwd) &&
    (/\.[a-z]\w{0,4}$|^\.|[*?]/i.test(text) || reader.workspace.disk.realPath(pathFrom(cwd, text)) !== undefined);
  const readings = readArguments(program, words);
  const [likeliest] = readings;
  if (program.spec !== NO_SPEC && asksForHelp(likeliest, words))
    return [
      {
        ...interpret({ ...likeliest, options: [], specs: [HELP], isOpen: false }, namesFile),
        args: { ...likeliest, specs: [HELP] },
      },
    ];
  const all = readings.map((args) => interpret(args, namesFile));
  // A reading with operands that the command does not take is not the one that it makes, if another fits.
  const fits = ({ spec, values }: Meaning) =>
    !spec.does || spec.subcommands || !values.some(({ role, option }) => role === "assumed" && !option);
  const [first, ...others] = all.some(fits) ? all.filter(fits) : all;
  return [first as Meaning, ...others];
}

const HELP: CommandSpec = { names: [], does: ["reads"] };

/** `PROGRAM --version`, or `--help` after nothing but known subcommands. */
function asksForHelp({ options, operands, rest, specs, path }: Arguments, words: readonly Field[]): boolean {
  const last = words.at(-1)?.text;
  if (
    options.length !== 1 ||
    operands.length + rest.length > 0 ||
    specs.some(({ names }) => names.length === 0 && !specs[0]?.verbs)
  )
    return false;
  return options[0]?.names[0] === last && (last === "--help" || (last === "--version" && path.length === 1));
}
