// What a call does, in terms that belong to no agent. Each target's adapter turns its calls into these.
import type { Text } from "./text.js";

export const ACTIVITIES = [
  ...(["reads", "queries", "fetches", "builds", "edits"] as const),
  ...(["installs", "sends", "destroys", "reveals", "executes"] as const),
] as const;
export type Activity = (typeof ACTIVITIES)[number];

export type Input = Readonly<Record<string, unknown>>;

/** Offsets in a shell line. What comes from a string inside the line has the span of the command that runs it. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Step {
  readonly span?: Span | undefined;
  /** False if it happens only for some values of what is not known. */
  readonly certain: boolean;
  /** The command that does it, or that starts it. */
  readonly via?: RunAction | undefined;
}

/** One argument, after the shell's expansions. */
export interface Word {
  readonly text: Text;
  /** As the line spells it. Empty for all but the first of the words that one glob or variable became. */
  readonly written?: string | undefined;
}

export interface Option {
  /** As given first, then its other spellings. */
  readonly names: readonly string[];
  readonly value?: Word | undefined;
}

/** A command. The fields from `variants` on are for patterns, and are worked out only if a rule needs them. */
export interface RunAction extends Step {
  readonly kind: "run";
  readonly words: readonly Word[];
  readonly program: string;
  readonly subcommands: readonly string[];
  readonly options: readonly Option[];
  readonly operands: readonly Word[];
  readonly cwd: Text;
  /** All that it does, and what it also does for some values of its unknown words. */
  readonly does: readonly Activity[];
  readonly mayDo: readonly Activity[];
  /** It `edits` only through a redirect. */
  readonly editsByRedirect: boolean;
  /** Whether a spec accounts for every word, so that `does` is complete. */
  readonly described: boolean;
  /** A clause for a person: what it does, or which of its words is not understood. */
  readonly summary: string;
  /**
   * What approves it. `nothing` is for a command that reads and for glue such as `set -e`, and `edit` for one that
   * `acceptEdits` approves. A `wrapper` only starts other commands, and `setup` only prepares for them.
   */
  readonly needs: "nothing" | "edit" | "wrapper" | "setup" | "rule";
  /** Why nothing but a rule for every command can approve it. */
  readonly cannotApprove?: string | undefined;
  /** `operand` if it is what `via` exists to run, `option` if that is a side effect, `script` if a script holds it. */
  readonly startedBy?: "operand" | "option" | "script" | undefined;
  /** Each way to write what it does, for deny and ask patterns: `git -C a push` is also `git push`. */
  readonly variants: readonly Text[];
  /** The texts that an allow pattern may match. They leave out only what changes nothing. */
  readonly plainForms: readonly Text[];
  /** The arguments that say what it acts on elsewhere. */
  readonly targets: readonly { readonly role: "url" | "refspec"; readonly word: Word }[];
  /** Its words, as they are and without global options, for an exception. */
  exactForms(allowsSwitches: boolean): readonly (readonly Word[])[];
  /** What `with` searches: options in all their spellings and operands, the options' values, and starts of options. */
  readonly arguments: Readonly<Record<"words" | "values" | "abbreviated", readonly Text[]>>;
  /** How many words and short options it has, with its global options and without. */
  readonly sizes: readonly number[];
  /** Whether its spec lists an option that starts so. */
  hasOption(start: string): boolean;
  /** Whether this word could only have stood earlier: as another subcommand, or as an option before it. */
  isTooLateFor(word: string): boolean;
  /** The values that may take effect for an option. That of a switch is `true` or `false`. */
  optionValues(name: string, isSwitch: boolean): readonly Text[];
  /** Whether an option among its first words is negated later, or given another value. */
  overrides(head: readonly Word[]): boolean;
  /** Whether this word is given and takes effect, whatever is not known. */
  surelyHas(word: string): boolean;
}

/** Which of the files under a folder a search reaches. */
export interface FileFilter {
  /** `path` is relative to the folder. A folder that is not reached is not entered. */
  reaches(path: string, isFolder: boolean): boolean;
  /** Whether a folder is itself among the results. */
  finds?(path: string): boolean;
  /** What it does with a symlink. By default, it takes one as it takes a file. */
  readonly links?: "follow" | "skip" | undefined;
  /** False if the search also has tests that `reaches` does not make. */
  readonly exact: boolean;
}

export interface FileAction extends Step {
  readonly kind: "read" | "write" | "delete";
  /** Absolute and normalised, unless it has holes. */
  readonly path: Text;
  readonly recursive: boolean;
  /** For a read: whether the contents are shown, only the name is, or it is a setting, which no rule stops. */
  readonly use?: "print" | "list" | "setting" | undefined;
  /** For a read: where a copy of it ends up, or just a hole for an archive or an unknown place. */
  readonly copy?: Text | undefined;
  /** It is not the folder that is meant, but the files in it that this filter finds. */
  readonly filter?: FileFilter | undefined;
  /** How the line could leave a file out of the search: the text to insert, and where, if that is known. */
  readonly exclude?: ((name: string, isFolder: boolean) => Insertion | undefined) | undefined;
  /** The shell opens it, for a redirect or a test. */
  readonly byShell?: boolean;
  /** Nothing but its look says that the word is a file. */
  readonly assumed?: boolean;
}

export interface Insertion {
  readonly at: number | undefined;
  readonly text: string;
}

export interface NetworkAction extends Step {
  readonly kind: "network";
  /** Lowercase, with no port or trailing dot. */
  readonly host: Text;
  readonly sends: boolean;
  /** The argument that names it. */
  readonly word?: Word;
}

/** The call itself. Every analysis has one. */
export interface ToolAction extends Step {
  readonly kind: "tool";
  readonly family: "bash" | "powershell" | "mcp" | "agent" | "skill" | "other";
  /** The tool's name, as `tool` and `mcp` rules spell it. */
  readonly name: string;
  /** What rules of its family match: the subagent, the skill, or each PowerShell command. */
  readonly subjects?: readonly string[];
}

export type Action = RunAction | FileAction | NetworkAction | ToolAction;

export interface Remark {
  readonly reason: string;
  readonly span?: Span | undefined;
}

/** All that a call may do. */
export interface Analysis {
  readonly actions: readonly Action[];
  /** Places where it may run something that cannot be known. A person is asked, in every mode. */
  readonly mustAsk: readonly Remark[];
  /** What is not understood well enough for a pattern to approve the call. */
  readonly cannotApprove: readonly Remark[];
}
