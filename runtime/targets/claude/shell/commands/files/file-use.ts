import { baseName } from "../../../../../core/index.js";
import type { Argument } from "../../syntax/line.js";
import { isReadingSed } from "../sed.js";
import { isFlag, listHas, splitFlag, textsOf, words } from "../words.js";
import { awkHazard, copyHazard, findHazard, jqHazard, testHazard } from "./hazards.js";
import { operands, orCurrentDirectory, scriptedPaths, type ScriptSyntax, type Syntax, withText } from "./operands.js";
import { awkPaths, copyAccesses, findPaths, gitPaths, jqPaths, sedPaths } from "./programs.js";

/**
 * What Claude Code takes a command to do with files. Its reading is rough, and this is just as rough: the `5` of
 * `head -n 5` is a path. A path may be in both lists, and may be made up, such as the `.` that a bare `ls` lists.
 */
export interface FileUse {
  /** Checked against the working directories and `Read` rules. */
  readonly reads: readonly Argument[];
  /** Checked against the working directories, protected paths and `Edit` rules. Here even a quoted `*`, `?` or `[` asks. */
  readonly writes: readonly Argument[];
  /** It is a command that changes files, even if it names none. */
  readonly changes: boolean;
  /** The command is `rm` or `rmdir`, so its `writes` may be critical removals. */
  readonly removes: boolean;
  /** Why Claude Code asks even though a pattern rule matches. Deny rules still reach `reads` and `writes`. */
  readonly unchecked?: string;
}

/**
 * The arguments that Claude Code checks as paths; undefined when it has nothing to check in this command. `args[0]` is
 * the name as written, since Claude Code knows `/bin/rm` but not `/bin/cat`. `cd` is left to the caller.
 */
export function fileUse(args: readonly Argument[]): FileUse | undefined {
  const written = args[0]?.text ?? "";
  const name = baseName(written);
  const command = fileCommand(name);
  if (!command) return undefined;
  const rest = args.slice(1);
  const unchecked = command.hazard?.(rest);
  const accesses = name === written || command.anyDirectory ? command.accesses?.(rest) : undefined;
  if (!accesses && !unchecked) return undefined;
  const { reads = [], writes } = accesses ?? {};
  return { reads, writes: writes ?? [], changes: writes !== undefined, removes: command.removes === true, unchecked };
}

type Args = readonly Argument[];

/** Each function takes the words after the command's name. */
export interface FileCommand {
  readonly accesses?: (args: Args) => { reads?: Args; writes?: Args } | undefined;
  readonly hazard?: (args: Args) => string | undefined;
  readonly removes?: true;
  /** Its paths are checked even when a directory comes before its name. */
  readonly anyDirectory?: true;
}

const OWN_STREAM = /^\/dev\/(?:std(?:in|out|err)|fd\/\d+)$/;
const OUTPUT_DEVICE = /^\/dev\/(?:null|stdout|stderr|tty)$/;

const CONTEXT = "-A -B -C -m --after-context --before-context --context --max-count";
const SEARCH = { script: "-e --regexp", scriptFile: "-f --file" };
const GREP: ScriptSyntax = {
  ...SEARCH,
  files: "--exclude-from",
  skips: `${CONTEXT} --include --exclude --include-dir --exclude-dir`,
};
const RG: ScriptSyntax = {
  ...SEARCH,
  files: "--ignore-file",
  skips: `${CONTEXT} -g -r -t -T --glob --max-depth --replace --type --type-not`,
};

/** The commands whose arguments Claude Code checks as paths, several names to a key. */
function table(): Record<string, FileCommand> {
  return {
    "base64 cat head md5sum nl od rev sha1sum sha256sum stat strings tail tsort uniq": reader(),
    ls: reading((args) => orCurrentDirectory(operands(args))),
    cmp: reader({ skips: "--bytes --ignore-initial" }),
    column: reader({
      skips:
        "-c -l -o -s -E -H -N -O -R -T -W --output-separator --output-width --separator --table-columns " +
        "--table-columns-limit --table-hide --table-name --table-noextreme --table-order --table-right " +
        "--table-truncate --table-wrap",
    }),
    comm: reader({ skips: "--output-delimiter" }),
    cut: reader({ skips: "-b -c -d -f --bytes --characters --delimiter --fields --output-delimiter" }),
    diff: reader({ files: "-X --exclude-from --from-file --to-file" }),
    "expand unexpand": reader({ skips: "-t --tabs" }),
    file: reader({ files: "-f -m --files-from --magic-file" }),
    fmt: reader({ skips: "-g -w --goal --prefix --width" }),
    fold: reader({ skips: "-w --width" }),
    hexdump: reader({ files: "-f --format-file" }),
    numfmt: reader({
      skips: "-d --delimiter --field --format --from --from-unit --invalid --padding --round --suffix --to --to-unit",
    }),
    paste: reader({ skips: "-d --delimiters" }),
    pr: reader({
      skips:
        "-h -l -o -w -D -N -W --columns --date-format --first-line-number --header --indent --length --page-width --width",
    }),
    "sort wc": reader({ files: "--files0-from" }),
    tac: reader({ skips: "-s --separator" }),
    man: reading((args) => args.flatMap(manPath)),
    "grep egrep fgrep": reading(grepPaths),
    rg: reading((args) => orCurrentDirectory(scriptedPaths(args, RG))),
    find: { ...reading(findPaths), hazard: findHazard },
    git: reading(gitPaths),
    jq: { ...reading(jqPaths), hazard: jqHazard },
    "awk gawk mawk nawk": { ...reading(awkPaths), hazard: awkHazard },
    test: { hazard: testHazard },
    sed: { accesses: sedAccesses },
    "mkdir touch": { accesses: writesOperands },
    "rm rmdir": { accesses: writesOperands, removes: true, anyDirectory: true },
    tee: { accesses: teeAccesses, anyDirectory: true },
    "cp mv": { accesses: copyAccesses, hazard: copyHazard, anyDirectory: true },
  };
}

let commands: ReadonlyMap<string, FileCommand> | undefined;

function fileCommand(name: string): FileCommand | undefined {
  commands ??= new Map(Object.entries(table()).flatMap(([names, command]) => words(names).map((n) => [n, command])));
  return commands.get(name);
}

function reader(syntax?: Syntax): FileCommand {
  return reading((args) => operands(args, syntax));
}

function reading(pathsOf: (args: Args) => Args | undefined): FileCommand {
  return {
    accesses(args) {
      const paths = pathsOf(args);
      return paths && { reads: without(OWN_STREAM, paths) };
    },
  };
}

function writesOperands(args: Args) {
  return { writes: operands(args) };
}

function teeAccesses(args: Args) {
  const files = without(OUTPUT_DEVICE, operands(args));
  return files.length > 0 ? { writes: files } : {};
}

/** Any script that Claude Code does not know to be harmless may write the files, with or without `-i`. */
function sedAccesses(args: Args) {
  const paths = sedPaths(args);
  const onlyReads = isReadingSed(textsOf(args)) && !args.some((arg) => arg.glob || arg.unknown);
  return { reads: without(OWN_STREAM, paths), writes: onlyReads ? undefined : paths };
}

function without(pattern: RegExp, paths: Args): Args {
  return paths.filter((path) => !pattern.test(path.text));
}

function grepPaths(args: readonly Argument[]): Argument[] {
  const paths = scriptedPaths(args, GREP);
  return args.some((arg) => listHas("-r -R --recursive", arg.text)) ? orCurrentDirectory(paths) : paths;
}

/** Any operand, and any value attached to a flag, may be a page's file. */
function manPath(arg: Argument): Argument[] {
  if (!isFlag(arg.text)) return [arg];
  const value = arg.text.startsWith("--") ? splitFlag(arg.text)[1] : arg.text.slice(2);
  return value ? [withText(arg, value)] : [];
}
