// What a command starts: other commands, shell code and scripts.
import { baseName, hasHole, isUnknown, NAME, type RunAction, TEXT, type Text, WORDS } from "../../core/index.js";
import { type Field, hasKnownName, textsOf } from "../context/fields.js";
import type { Frame, Stdin } from "../context/frame.js";
import { likelyTexts, UNKNOWN } from "../context/state.js";
import { type Arguments, hasSyntax } from "./arguments.js";
import type { Command } from "./command.js";
import { directoryOf, inputRole } from "./effects.js";
import type { Argument, Meaning } from "./meaning.js";
import { judgeScript, type PackageScript, packageScripts, taskScripts } from "./package-scripts.js";
import { hasPackage } from "./packages.js";
import { moduleFile } from "./scripts.js";
import { foundFiles } from "./searches.js";
import { findProgram, takesRest } from "./specs.js";

interface Setting {
  readonly startedBy: RunAction["startedBy"];
  /** It runs in the line's own shell, whose directory and variables it can change. */
  readonly sameShell?: boolean;
  readonly directory?: Text;
  /** `NAME=value` words. */
  readonly environment?: readonly Field[];
  /** The positional parameters of a script. */
  readonly args?: readonly Field[];
  /** It is a script with a name such as `db:reset`, which destroys if it runs code that cannot be read. */
  readonly isNamedToDestroy?: boolean;
}

export type Launch = Setting &
  (
    | { readonly kind: "command"; readonly words: readonly Field[] }
    | { readonly kind: "code"; readonly text: Text; readonly fromStdin?: true }
    | { readonly kind: "file"; readonly path: Text }
    | { readonly kind: "unknown"; readonly reason: string }
  );

const STREAM = /^\/(?:dev\/fd\/|proc\/\w+\/fd\/)/;

function code(text: Text, startedBy: Launch["startedBy"] = "option"): Launch {
  return { kind: "code", text, startedBy };
}

function unknown(reason: string): Launch {
  return { kind: "unknown", reason, startedBy: "option" };
}

/** Everything that one reading of a command starts. `programs` is shell code found in its sed or awk program. */
export function launchesOf(meaning: Meaning, command: Command, programs: readonly Text[], frame: Frame): Launch[] {
  const { args, values } = meaning;
  const directory = directoryOf(meaning, command.shellCwd, frame.reader);
  const environment = values.flatMap(({ role, word }) => (role === "env" ? word : []));
  const launches = [
    ...values.flatMap((value) => valueLaunches(value, meaning, command, directory, frame)),
    ...(inputRole(meaning) === "shell" ? inputLaunches(frame.stdin) : []),
    ...programs.map((text) => code(text)),
    ...(args.path[0] === "git" ? gitLaunches(args, command.words) : []),
  ];
  const runsRest = values.some(({ role }) => role === "command" || role === "joined");
  const own = [
    ...args.operands,
    ...args.options.flatMap((option) => (takesRest([option.syntax?.value].flat()[0]) ? [] : option.words)),
  ];
  const hides = runsRest && args.rest.length > 0 && own.some(({ text }) => text.includes(WORDS));
  if (hides) launches.push(unknown("an unquoted variable could change which command runs"));
  return launches.map((launch) => ({
    directory,
    ...launch,
    environment: [...environment, ...(launch.environment ?? [])],
  }));
}

function valueLaunches(value: Argument, meaning: Meaning, command: Command, cwd: Text, frame: Frame): Launch[] {
  const { role, word, words = [word], option } = value;
  const { args, spec } = meaning;
  const startedBy = option ? "option" : "operand";
  const start = (list: readonly Field[]): Launch => ({ kind: "command", words: list, startedBy });
  switch (role) {
    case "shell": {
      const [, name, ...rest] = words;
      const parameters =
        rest.length + words.length > 1 ? { environment: [{ text: `0=${name?.text ?? TEXT}` }], args: rest } : {};
      const text = args.path[0] === "concurrently" ? withoutShortcut(word.text) : word.text;
      return [{ ...code(text, startedBy), ...parameters }];
    }
    case "command":
      return commandLaunches(words, meaning, cwd, frame).map((launch) => ({ ...launch, startedBy }));
    case "module": {
      const file = findProgram(word.text) ? undefined : moduleFile(word.text, cwd, frame.reader);
      return file ? scriptLaunches([{ text: file }, ...words.slice(1)], false) : [start(words)];
    }
    case "joined":
      return joinedLaunches(words, meaning, frame.stdin).map((launch) => ({ ...launch, startedBy }));
    case "package":
      if (!hasPackage(word.text, cwd, frame.reader)) meaning.does.add("executes");
      return [start([{ text: word.text.replace(/^@[^/]*\//, "") }, ...withoutDashes(words.slice(1), args)])];
    case "image": {
      const entrypoint = args.options.findLast(({ names }) => names.includes("--entrypoint"))?.value;
      if (entrypoint?.text) return [start([entrypoint, ...words.slice(1)])];
      // An image is often named for the program that it starts.
      const named = hasHole(word.text)
        ? []
        : [
            {
              ...start([{ text: baseName(word.text).replace(/[:@].*/s, "") }, ...words.slice(1)]),
              startedBy: "script" as const,
            },
          ];
      return words.length > 1 ? [start(words.slice(1)), ...named] : [];
    }
    case "script":
      return inputRole(meaning) ? [] : scriptLaunches(words, spec.stdin === "shell");
    case "npm-script":
      return packageLaunches(words, meaning, command, cwd, frame);
    case "task": {
      if (!args.specs[0]?.scripts || meaning.dryRun) return [];
      const scripts = taskScripts(value, meaning, command, cwd, frame);
      judgeScript(
        [word],
        scripts.some(({ name, isMain }) => isMain && word.text.endsWith(name)),
        meaning,
      );
      return bodyLaunches(scripts, [], meaning, command);
    }
    default:
      return [];
  }
}

/** To concurrently, `npm:lint:*(!fix)` is `npm run` of some of the scripts that `lint:*` matches. */
function withoutShortcut(text: Text): Text {
  return text.replace(
    /^(?:(npm|yarn|pnpm|bun)|node|deno):([\w:.*-]+)(?:\(![^)]*\))?/,
    (_, tool: string | undefined, name: string) => `${tool ?? "npm"} run '${name}'`,
  );
}

function withoutDashes(words: readonly Field[], { path }: Arguments): readonly Field[] {
  const at = path[0] === "npm" ? words.findIndex(({ text }) => text === "--") : words[0]?.text === "--" ? 0 : -1;
  return at < 0 ? words : words.toSpliced(at, 1);
}

function commandLaunches(given: readonly Field[], meaning: Meaning, cwd: Text, frame: Frame): Launch[] {
  const { args, spec } = meaning;
  const first = given.findIndex(({ text }) => !/^[a-z_]\w*=/i.test(text));
  if (first < 0) return [];
  const environment = given.slice(0, first);
  // `hatch run test:pytest` runs `pytest`.
  const named = given
    .slice(first)
    .map((word, at) => (at === 0 && args.path[0] === "hatch" ? { text: word.text.replace(/^[\w.-]*:/, "") } : word));
  const words = spec.feeds || hasSyntax(args, "find") ? fed(named, meaning, cwd, frame) : named;
  const sameShell = /^(?:command|builtin|noglob|time)$/.test(args.path[0] ?? "");
  const launches: Launch[] = [{ kind: "command", words, environment, sameShell, startedBy: "operand" }];
  if (environment.some(({ text }) => text.includes(WORDS)))
    launches.push(unknown("an unquoted variable could change which command runs"));
  if (spec.switches ?? spec.values ?? spec.options ?? spec.does) return launches;
  // A runner that is not described may take operands before `--`, or a whole line as one word.
  const dashes = words.findIndex(({ text }) => text === "--");
  if (dashes > 0 && dashes < words.length - 1)
    launches.push({ kind: "command", words: words.slice(dashes + 1), startedBy: "operand" });
  return words.length === 1 && words[0]?.text.includes(" ") ? [...launches, code(words[0].text)] : launches;
}

/** The command with the arguments that `xargs`, `find` or `fd` gives it. */
function fed(words: readonly Field[], meaning: Meaning, cwd: Text, { reader, stdin }: Frame): readonly Field[] {
  const isFinder = meaning.spec.feeds !== "stdin";
  const found = isFinder ? foundFiles(meaning, cwd, reader) : stdin?.found;
  const replace = meaning.args.options.findLast(({ syntax }) => syntax?.value === "placeholder");
  const mark = isFinder ? "{}" : replace && (replace.value?.text || "{}");
  const guesses = stdin?.guesses ?? stdin?.text?.split(/\s+/);
  const value: Field = found ? { text: NAME, found } : { text: mark ? TEXT : WORDS, guesses };
  if (!mark || (isFinder && !words.some(({ text }) => text.includes("{"))))
    return hasSyntax(meaning.args, "find") ? words : [...words, value];
  return words.map((word) => {
    if (word.text === mark) return value;
    const fill = (text: string) => word.text.replaceAll(isFinder ? /\{[/.]*\}/g : mark, () => text);
    return fill(TEXT) === word.text ? word : { text: fill(TEXT), guesses: likelyTexts(value).map(fill) };
  });
}

/** The words are handed to a shell. GNU parallel adds its inputs, or with no command runs each of them. */
function joinedLaunches(words: readonly Field[], { args, spec }: Meaning, stdin: Stdin | undefined): Launch[] {
  const join = (list: readonly Field[]) => textsOf(list).join(" ");
  if (args.path[0] === "env") return [code(`env ${join(words).replaceAll("\\_", " ")}`)];
  // Some of these programs can be told to keep the words apart.
  const isQuoted = words.length > 1 && words.some(({ text }) => /\s/.test(text));
  const asWords: Launch[] = isQuoted ? [{ kind: "command", words, startedBy: "operand" }] : [];
  if (!spec.feeds) return [code(join(words)), ...asWords];
  const end = words.findIndex(({ text }) => text.startsWith(":::"));
  const inputs =
    end < 0
      ? [stdin?.found ? { text: NAME, found: stdin.found } : { text: WORDS, guesses: stdin?.guesses }]
      : words.slice(end + 1);
  if (end === 0) return inputs.map(({ text }) => code(text));
  const text = join(end < 0 ? words : words.slice(0, end));
  return [{ ...code(text.includes("{}") ? text.replaceAll("{}", '"$@"') : `${text} "$@"`), args: inputs }, ...asWords];
}

/** A script is a command in its own right, which goes by its path. One that this line wrote is read as well. */
export function scriptLaunches([script, ...args]: readonly Field[], isShell: boolean): Launch[] {
  const path = script?.text ?? "";
  if (STREAM.test(path) || (isShell && !hasKnownName(path))) return [unknown("it runs a script that is not known")];
  if (!hasKnownName(path)) return [];
  const text = path.includes("/") ? path : `./${path}`;
  const launch: Launch = {
    kind: "command",
    words: [{ text, isScript: isShell ? "shell" : "other" }, ...args],
    startedBy: "operand",
  };
  return [launch];
}

export function inputLaunches(stdin: Stdin | undefined): Launch[] {
  if (!stdin || stdin.isFile) return [];
  if (stdin.text === undefined) return [unknown("a shell runs whatever is piped to it")];
  return [{ kind: "code", text: stdin.text, fromStdin: true, startedBy: "operand" }];
}

/** A script of package.json. Failing that, package managers other than npm run a file or a program of that name. */
function packageLaunches(
  words: readonly Field[],
  meaning: Meaning,
  command: Command,
  cwd: Text,
  frame: Frame,
): Launch[] {
  const [{ text: name } = UNKNOWN] = words;
  const args = withoutDashes(words.slice(1), meaning.args);
  if (isUnknown(name)) meaning.described = false;
  const scripts = packageScripts(name, meaning, command, cwd, frame);
  const isProgram = meaning.args.path[0] !== "npm" && !scripts?.some(({ isMain }) => isMain) && !hasHole(name);
  if (isProgram && /\/|\.[cm]?[jt]sx?$/.test(name)) return scriptLaunches(words, false);
  const isKnown = findProgram(name) !== undefined && !frame.reader.isBuiltin(name) && args.length > 0;
  if (isProgram && (isKnown || scripts)) return [{ kind: "command", words, startedBy: "operand" }];
  meaning.does.add("builds");
  judgeScript(words, scripts?.some(({ isMain }) => isMain) === true, meaning);
  if (isProgram && !frame.reader.isBuiltin(name)) return [{ kind: "command", words, startedBy: "script" }];
  return bodyLaunches(scripts ?? [], args, meaning, command);
}

/** The code of package.json scripts. Their names count as well, since a pattern may have chosen them. */
function bodyLaunches(
  scripts: readonly PackageScript[],
  args: readonly Field[],
  meaning: Meaning,
  command: Command,
): Launch[] {
  return scripts.flatMap(({ name, code: body, folder, isMain }) => {
    const text = isMain && args.length > 0 ? `${body} "$@"` : body;
    const isNamedToDestroy = judgeScript([{ text: name }, ...args], true, meaning);
    return command.startsAnew(`${folder}\0${text}`)
      ? { ...code(text, "script"), directory: folder, args: isMain ? args : [], isNamedToDestroy }
      : [];
  });
}

/** Settings of `git -c` whose value git runs. */
const GIT_COMMANDS =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor|askpass)|sequence\.editor|diff\.external|pager\..*|credential\.helper)$/i;

/** What git runs because of a setting on its command line: an alias, a pager, an editor. */
function gitLaunches({ options, operands, path, firstOperand }: Arguments, words: readonly Field[]): Launch[] {
  const aliasName = (key: string) => /^alias\.(.+)/.exec(key.toLowerCase())?.[1];
  const expand = (value: string) => code(`${value.startsWith("!") ? value.slice(1) : `git ${value}`} "$@"`);
  const [subcommand, ...args] = words.slice(firstOperand);
  const given = options.filter((option) => words.indexOf(option.words[0] as Field) < firstOperand);
  const launches = given.flatMap(({ names: [name], value }): Launch[] => {
    if (!value || (name !== "-c" && name !== "--config-env")) return [];
    const [key = "", ...pieces] = value.text.split("=");
    const alias = aliasName(key);
    if (isUnknown(key) || (name !== "-c" && alias)) return [unknown("a setting of git is not known")];
    if (GIT_COMMANDS.test(key)) return [code(pieces.join("=").replace(/^!/, ""))];
    const isUsed =
      alias && (hasHole(subcommand?.text ?? "") || given.length > 1 || alias === subcommand?.text.toLowerCase());
    return isUsed ? [{ ...expand(pieces.join("=")), args }] : [];
  });
  // An alias that is saved runs later, where the hook cannot see what it stands for.
  const saved = path[1] === "config" ? operands.find((_, at) => aliasName(operands[at - 1]?.text ?? "")) : undefined;
  return saved ? [...launches, expand(saved.text)] : launches;
}
