// The type of a command spec: what a program does, and what each of its arguments means. Specs are plain data, with no
// functions or regular expressions, so that the hook can carry them as JSON. CONTRIBUTING.md is the guide.

/** What a command does, as the `that` clause names it. docs/language.md defines each word. */
export type Activity =
  "reads" | "queries" | "fetches" | "builds" | "edits" | "installs" | "sends" | "destroys" | "reveals" | "executes";

/** One name, or several spellings of the same thing with the usual one first: `"-v"`, `["-f", "--force"]`. */
export type Names = string | readonly string[];

/** A text in which `*` stands for any text. */
export type Glob = string;

/** A program in one of these languages is read for what it does. Each has a reader in runtime/shell/languages. */
export type Language = "sed" | "awk" | "jq" | "sql" | "redis" | "mongo" | "graphql" | "perl" | "code";

/** What an operand, or the value of an option, is. */
export type Role =
  /** Plain text. `pattern` is the same, under a name that `omits` can single out. */
  | "text"
  | "pattern"
  /** A file whose contents are printed or sent. */
  | "print"
  /** A file whose contents are read and not shown: linted, counted, archived. */
  | "read"
  /** A configuration or credential that the program uses and never shows, such as `--env-file`. No rule stops it. */
  | "use"
  /** A file of which only the name, size or dates are shown. */
  | "list"
  /** A file or folder that is created or changed. It implies `edits`, unless the command `builds` or `installs`. */
  | "write"
  /** A file that is removed. It implies `edits`, or `destroys` for a tree that is not build output. */
  | "delete"
  /** What is copied or packed, and where to. With `remotePaths`, `host:path` and `s3://…` are not local files. */
  | "source"
  | "destination"
  /** A git revision or path. `HEAD:FILE` prints FILE. */
  | "revision"
  /** Text, or a file that is sent if it is spelled `@FILE`, `NAME=@FILE` or `NAME=<FILE`. */
  | "data"
  /** Text with paths in it, each of which is read: `-v ./data:/data`. */
  | "paths"
  /** A file of code or settings that the program runs: `--require`, `make -f`. Outside the project it `executes`. */
  | "load"
  /** The folder in which the program then works. */
  | "cwd"
  /** A URL, `host:port`, or `user@host:path`. */
  | "url"
  /** The name of a git remote or a package, or a URL if it looks like one. A URL turns `queries` into `fetches`. */
  | "remote"
  /** What `git push` updates. `+x` means `--force` and `:x` means `--delete`. */
  | "refspec"
  /** A glob that narrows a search to some file names (`!` negates it), or leaves out files, or leaves out folders. */
  | "include"
  | "exclude"
  | "exclude-folder"
  /** `NAME=value`, set for the command that is run. */
  | "env"
  /** A string that a shell runs. */
  | "shell"
  /** The text that `feeds` replaces, as in `xargs -I {}`. */
  | "placeholder"
  /** A task of make, just, rake or their like. It goes by its name: `deploy` sends, `db:reset` destroys. */
  | "task"
  /** The following roles take this word and all the words after it. A command; leading `NAME=value` words are skipped. */
  | "command"
  /** A command whose words are joined and handed to a shell, as by `ssh` and `watch`. */
  | "joined"
  /** A command from an npm package, which `executes` unless the project has that package. */
  | "package"
  /** A Python module and its arguments. It `builds` if it is in the project, and otherwise goes by its own spec. */
  | "module"
  /** A script file and its arguments. It `builds` inside the project, and goes by its own spec if its name has one. */
  | "script"
  /** A package.json script and its arguments; failing that, a program that the project has installed. */
  | "npm-script"
  /** A container image and the command that it runs. */
  | "image"
  /** Arguments that are passed on, and that mean nothing to this program. */
  | "rest"
  | Language;

/** Operands fill these in order, and may run out early. At most one ends in `...`, and takes all that are left over. */
export type Operand = Role | `${Role}...`;

/** How an option or a case changes a command. */
export interface Change {
  /** What it does in place of the command's own `does`. Where several apply, all count. */
  readonly does?: readonly Activity[];
  /** What it also does. */
  readonly adds?: readonly Activity[];
  /** It only shows what it would do: it no longer edits, installs, sends, destroys, writes or deletes. */
  readonly dryRun?: true;
  /** No activity describes it, so `that` never approves it. */
  readonly unknown?: true;
  /** It contacts a host that no `url` names: the one in a `host=` setting, or else one that is not known. */
  readonly reroutes?: true;
  /** A folder among its files stands for everything in it. */
  readonly recursive?: true;
  /** Operands of one role take another: `{ print: "write" }` for `sed -i`. */
  readonly roles?: Readonly<Partial<Record<Role, Role>>>;
  /** The values of these options take another role: `{ "-f": "write" }` for `tar -c`. */
  readonly optionRoles?: Readonly<Record<string, Role>>;
  /** The operand of this role is no longer given: `pattern` for `grep -e`. */
  readonly omits?: Role;
  /** The file that it works on when no operand names one, usually `"."`. It takes the role of the `...` operand. */
  readonly defaultOperand?: string;
  /** The files that a recursive search passes over. An option lists those that it still skips, and `[]` for none. */
  readonly skips?: readonly ("hidden" | "ignored" | "untracked")[];
  /**
   * What it prints, for `$(…)` and `xargs`: digits; one `word` that cannot start with `-` or name a file elsewhere, such
   * as a hash; the project's `root`; the names of `files` at or below its file operands; or some `lines` of its input.
   * `text` is anything, which is the default.
   */
  readonly output?: "number" | "word" | "root" | "files" | "lines" | "text";
  /** Options that a `with` clause should also find: `-D` means `["--delete", "-d", "--force", "-f"]`. */
  readonly means?: readonly string[];
  /** A command whose deny and ask rules should also hold: `"terraform destroy"` for `apply -destroy`. */
  readonly actsAs?: string;
}

/** An option that matters: its value has a role, or it changes what the command does. */
export interface OptionSpec extends Change {
  readonly names: readonly string[];
  /** The role of its value, or of each if it takes several. Absent for a switch. */
  readonly value?: Role | readonly Role[];
  /** The value may be left out, and is never the next word: `-i.bak`, `--color=auto`. */
  readonly optional?: true;
  /** Its values are all the words up to the next option: `zip -x a b`. */
  readonly list?: true;
  /** Its file is found from the shell's folder, whatever folder another option names. */
  readonly ignoresCwd?: true;
}

/** A change that depends on the arguments. Every test that is present has to hold. Globs ignore case. */
export interface Case extends Change {
  /** One of these options is given, under any of its spellings. */
  readonly option?: readonly string[];
  /** …with a value that matches one of these, or with one that matches none of those. */
  readonly value?: readonly Glob[];
  readonly valueNot?: readonly Glob[];
  /** One of these options is given as well. */
  readonly with?: readonly string[];
  /** None of these options is given. */
  readonly without?: readonly string[];
  /** Some operand matches one of these, or some operand matches none of those. */
  readonly operand?: readonly Glob[];
  readonly operandNot?: readonly Glob[];
  /** Limits `operand` and `operandNot` to the operand at this place, counted from 0. */
  readonly at?: number;
  /** Bounds on the number of operands. */
  readonly fewest?: number;
  readonly most?: number;
  /** Some operand names a file or folder that exists, or looks like a file's name: `git checkout src/a.ts`. */
  readonly namesFile?: true;
  /** A `source` or a `destination` is on another machine. */
  readonly remote?: "source" | "destination";
  /** It has been given a `--`. */
  readonly dashes?: true;
}

export interface CommandSpec extends Omit<Change, "adds"> {
  /**
   * The commands that this spec describes. A nested list is one command with aliases: `["ls", ["remove", "rm"]]`.
   * A subcommand's name may be a glob; an exact name wins over a glob, and an earlier glob over a later one.
   */
  readonly names: readonly Names[];
  /** How the program is really spelled, if that has capitals: `"Rscript"`. Its `names` are lowercase. */
  readonly capitals?: string;
  /** It is another command under a second name, and has no other fields: `"docker compose"` for `docker-compose`. */
  readonly sameAs?: string;
  /**
   * What it does, apart from what its arguments' roles imply. It is not inherited. `[]` is for a wrapper that does
   * nothing but run another command. Without `does`, `that` never approves the command, and guards still see into it.
   */
  readonly does?: readonly Activity[];

  /** Options that take no value and change nothing above. A switch also accepts `--name=value` and `--no-name`. */
  readonly switches?: readonly Names[];
  /** Options whose value is plain text, and that change nothing above. */
  readonly values?: readonly Names[];
  readonly options?: readonly OptionSpec[];
  /**
   * `harmless` promises that every option that writes, runs, reveals or destroys is listed, so the others need not be.
   * Under `unknown`, the default, an option that is not listed keeps `that` from approving. Subcommands inherit it.
   */
  readonly otherOptions?: "harmless" | "unknown";
  /** Without this, it takes no operands. */
  readonly operands?: readonly Operand[];
  readonly cases?: readonly Case[];

  /** Subcommands inherit their parents' options and cases, unless a parent's options come `before` the subcommand. */
  readonly subcommands?: readonly CommandSpec[];
  /**
   * For a grammar of groups and verbs, as in `gcloud compute instances list`: the first word that matches one of these
   * is the verb. It serves below this command wherever `subcommands` has no match, for at most `groups` words before it.
   */
  readonly verbs?: readonly CommandSpec[];
  readonly groups?: number;
  /** The subcommand that is meant when the first operand is none: `"run"` for `yarn lint`. */
  readonly defaultSubcommand?: string;

  /**
   * How it reads its options; by default, as GNU programs do. Subcommands inherit all but `before`.
   * - `before`: its options end at the first operand or subcommand, as git's and docker's own do.
   * - `single-dash`: `-abc` is one option, the same as `--abc`.
   * - `abbreviates`: the start of a long option stands for the whole.
   * - `bare-letters`: a first word without a dash holds options, as in `tar czf`.
   * - `plus`: `+nightly` and `+x` are options.
   * - `numbers`: `-5` is an option.
   * - `assignments`: `if=FILE` is the option `if`.
   * - `colons`: `-p:x` and `/p:x` give the option `-p` a value.
   * - `none`: every word is an operand, as for `echo`.
   * - `find`: folders, then an expression. `-exec` and its kin have the role `command`, up to `;` or `+`.
   */
  readonly syntax?: readonly Syntax[];
  /** What its standard input is, when no argument has that role and it names no script: `"sql"`, `"shell"`, `"code"`. */
  readonly stdin?: Language | "shell";
  /** It gives more arguments to the command that it runs: the words on its `stdin`, or the `files` that it finds. */
  readonly feeds?: "stdin" | "files";
  /** Its tasks are package.json scripts: those of the `nearest` package, or of `all` in a monorepo. Subcommands inherit it. */
  readonly scripts?: "nearest" | "all";
  /** It keeps no copy of a file that it deletes, so it `destroys` one that git does not track. */
  readonly discards?: true;
  /** The command that it runs is on another machine or in a container. */
  readonly elsewhere?: true;
  /** `host:path` and URLs among its sources and destinations are on another machine. */
  readonly remotePaths?: true;
  /**
   * What leaves a file out of a search or a copy when its name is appended: `"--exclude="`. `named` if that holds for
   * operands. A program that copies also has a `style`, which says whose rules its patterns follow.
   */
  readonly excludes?: { readonly option: string; readonly named?: true; readonly style?: ExclusionStyle };
  /** Groups of arguments that mean the same, for deny and ask patterns: `[["namespace", "namespaces", "ns"]]`. */
  readonly synonyms?: readonly (readonly string[])[];
  /** Variables that may be set for it without changing what it does: `["AWS_PROFILE"]`. Subcommands inherit them. */
  readonly variables?: readonly string[];
  /** The npm packages that provide it, where they have another name: `["typescript"]` for `tsc`. */
  readonly packages?: readonly string[];
}

export type ExclusionStyle = "tar" | "zip" | "rsync" | "aws";

export type Syntax =
  | "before"
  | "single-dash"
  | "abbreviates"
  | "bare-letters"
  | "plus"
  | "numbers"
  | "assignments"
  | "colons"
  | "none"
  | "find";

/**
 * A program's spec, with examples that run as tests. Each maps a line to all that it does, in any order:
 * its activities (`reads` only if there is no other), `read FILE` (for `print`, `read` and `source`), `write FILE`,
 * `delete FILE`, `host NAME`, `run PROGRAM` for each command that it starts, and `unknown` if `that` could not approve it.
 */
export interface ProgramSpec extends CommandSpec {
  readonly examples: Readonly<Record<string, readonly string[]>>;
}
