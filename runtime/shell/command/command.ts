// A command that a line runs, with all that its spec says about it.
import {
  type Action,
  ACTIVITIES,
  type Activity,
  baseName,
  hasHole,
  isUnknown,
  parentOf,
  type RunAction,
  show,
  type Span,
  type Text,
  type Word,
  Workspace,
} from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import { type Frame, pathFrom, type RedirectedFile, type Starter } from "../context/frame.js";
import { CHECKOUT, exportedVariables, likelyTexts, type ShellState } from "../context/state.js";
import { isActiveVariable, isCommandVariable, isHarmlessVariable, isLocalSearchPath } from "../context/variables.js";
import { isSecretName } from "../languages/secret-name.js";
import type { ParsedOption } from "./arguments.js";
import { ACCEPTED_EDITS, READ_ONLY } from "./defaults.js";
import { directoryOf } from "./effects.js";
import { exactForms, plainForms } from "./forms.js";
import { CHANGING, type Meaning } from "./meaning.js";
import { optionValues, overrides, surelyHas } from "./option-values.js";
import { readMeanings } from "./readings.js";
import { isOpaque, isProjectFile, judgeByName } from "./scripts.js";
import { findProgram, optionsOf, programName } from "./specs.js";
import { nameUnknownWord } from "./undescribed.js";
import { commandVariants, searchedArguments, sizesOf } from "./variants.js";

/** A command's words, and what stands around them. */
export interface Invocation {
  readonly words: readonly Field[];
  /** The `NAME=value` words in front of it. */
  readonly assignments?: readonly Field[];
  readonly redirects?: readonly RedirectedFile[];
}

const SYSTEM_FOLDER = /^\/(?:(?:usr\/(?:local\/)?)?s?bin|opt\/homebrew\/bin|usr\/local\/go\/bin)$/;
const PROJECT_TOOLS = /\/(?:node_modules\/\.bin|vendor\/bin|\.?v?env[\w.-]*\/bin)$/;

/** These stand beside a build on one line, and no variable of the project's means anything to them. */
const FILTERS = /^(?:head|tail|wc|cut|tr|uniq|cat|tee|echo|sleep|grep)$/;

/** The order in which activities are reported. `reads` is left out where there is another. */
function sorted(activities: ReadonlySet<Activity>): Activity[] {
  const all = ACTIVITIES.filter((it) => activities.has(it));
  return all.length > 1 ? all.filter((it) => it !== "reads") : all;
}

export class Command implements Starter {
  readonly kind = "run";
  readonly certain = true;
  readonly span: Span;
  readonly via: RunAction | undefined;
  readonly startedBy: RunAction["startedBy"];
  readonly words: readonly Field[];
  readonly program: string;
  readonly subcommands: readonly string[];
  readonly options: readonly ParsedOption[];
  readonly operands: readonly Field[];
  /** Where the shell is, and where the program works. */
  readonly shellCwd: Text;
  readonly cwd: Text;
  /** Every reading of its arguments, the likeliest first. */
  readonly meanings: readonly [Meaning, ...Meaning[]];
  /** It is the program that its name suggests, and not some other file of that name. */
  readonly isTrusted: boolean;
  /** The last `git switch` or the like that is sure to have succeeded before it. */
  readonly afterCheckout: Action | undefined;
  does: Activity[] = [];
  mayDo: Activity[] = [];
  described = false;
  editsByRedirect = false;
  needs: RunAction["needs"] = "rule";
  cannotApprove: string | undefined;
  /** Code from outside the project that it loads, and so `executes`. */
  outsideCode: Text | undefined;
  private readonly workspace: Workspace;
  /** The variables in its environment that may change what it does. */
  readonly variables: readonly (readonly [name: string, value: Text])[];
  readonly assignments: readonly Field[];
  private allVariants: readonly Text[] | undefined;
  /** Why it is not described, where the cause lies outside its own arguments. */
  private outerCause: string | undefined;
  /** The package.json scripts that it starts. */
  private readonly scripts = new Set<string>();
  private searched: RunAction["arguments"] | undefined;

  constructor(
    { words, assignments = [] }: Invocation,
    private readonly state: ShellState,
    frame: Frame,
  ) {
    const { workspace } = frame.reader;
    const path = words[0]?.text ?? "";
    ({ span: this.span, via: this.via, startedBy: this.startedBy } = frame);
    [this.words, this.assignments, this.workspace, this.shellCwd] = [words, assignments, workspace, state.cwd];
    this.program = programName(path);
    const file = pathFrom(state.cwd, path);
    const folder = parentOf(file);
    const isKnownFolder =
      SYSTEM_FOLDER.test(folder) ||
      (PROJECT_TOOLS.test(folder) && workspace.contains(folder) && !frame.reader.written.has(file));
    this.isTrusted =
      [baseName(path).toLowerCase(), findProgram(this.program)?.spec.capitals].includes(baseName(path)) &&
      !/\s|(?<=.)@/.test(path) &&
      (!path.includes("/") || isKnownFolder);
    this.meanings = readMeanings(this.program, words, state.cwd, frame.reader);
    const [{ args }] = this.meanings;
    [this.subcommands, this.options, this.operands] = [
      args.path.slice(1),
      args.options,
      [...args.operands, ...args.rest],
    ];
    this.cwd = directoryOf(this.meanings[0], state.cwd, frame.reader);
    const harmless = args.specs.flatMap(({ variables = [] }) => variables);
    this.variables = exportedVariables(state).filter(
      ([name, value]) => !isHarmlessVariable(name, value) && !(harmless.includes(name) && !isCommandVariable(name)),
    );
    const checkout = frame.reader.actions[Number(state.variables.get(CHECKOUT)?.[0]?.text)];
    this.afterCheckout = checkout ?? (frame.via instanceof Command ? frame.via.afterCheckout : undefined);
  }

  /** Sums up the readings, once their arguments have been applied. `startsCommand` if any of them starts another. */
  settle(startsCommand: boolean, frame: Frame): void {
    const { meanings, workspace } = this;
    const gather = (key: "does" | "mayDo") =>
      new Set(meanings.flatMap((it) => [...it[key]].filter((activity) => !it.dryRun || !CHANGING.includes(activity))));
    const does = gather("does");
    this.described = meanings.every(({ described }) => described);
    if (!this.isTrusted) this.judgeByPath(does, frame);
    if (does.size === 0 && !startsCommand && this.described) {
      // A wrapper with no command may start a shell or an interpreter.
      if (meanings.every(({ dryRun }) => dryRun)) does.add("reads");
      else this.described = false;
    }
    // The project's own code may be given variables of its own, as long as they point it at no other machine.
    const isOwn = ([name, value]: readonly [string, Text]) =>
      (does.has("builds") || does.size === 0 || FILTERS.test(this.program)) &&
      (!isActiveVariable(name) || isLocalSearchPath(name, value, this.shellCwd)) &&
      !/:\/\/(?!(?:[^/@]*@)?(?:localhost|127\.0\.0\.1)[:/]|(?<=^sqlite.*)\/(?:\.\/)?[\w:-][\w.:-]*$)|[\ufdd0\ufdd1]/.test(
        value,
      );
    const [foreign] = this.variables.find((it) => !isOwn(it)) ?? [];
    if (foreign !== undefined) this.undescribe(`the variable ${show(foreign)} may change what it does`);
    this.judgeEnvironment(does, frame);
    [this.does, this.mayDo] = [sorted(does), sorted(gather("mayDo")).filter((it) => !does.has(it))];
    this.needs = this.needsWithoutRule();
    const directories = [this.cwd, ...meanings.slice(1).map((it) => directoryOf(it, this.shellCwd, frame.reader))];
    const isAway = (it: Text) => it !== frame.reader.start && (hasHole(it) || !workspace.isInside(it));
    if (directories.some(isAway)) this.cannotApprove ??= "it may run outside the working directories";
  }

  /** A file of the project's builds, unless its name says more. Any other file is code from elsewhere. */
  private judgeByPath(does: Set<Activity>, frame: Frame): void {
    const text = this.words[0]?.text ?? "";
    const file = pathFrom(this.shellCwd, text);
    if (!text.includes("/") || !isProjectFile(file, frame)) {
      if (text.includes("/")) does.add("executes");
      const isNew = frame.reader.written.has(file);
      this.undescribe(
        hasHole(text)
          ? undefined
          : text.includes("/")
            ? `${show(text)} is ${isNew ? "written by this very line" : "a file from outside the project"}`
            : `permc does not know the program ${show(text)}`,
      );
      return;
    }
    does.add("builds");
    if (findProgram(this.program)) return;
    this.described = !this.words.some((word) => isUnknown(word.text) && !word.found);
    if (!judgeByName(this.words, does)) this.described = false;
  }

  /** A variable from outside the line may hold a secret, which the command must not print or send unasked. */
  private judgeEnvironment(does: Set<Activity>, { reader, stdin }: Frame): void {
    const unknown = this.words.filter(({ text }) => /[\ufdd0\ufdd1]/.test(text));
    if (!reader.usesEnvironment || (unknown.length === 0 && !isUnknown(stdin?.text ?? ""))) return;
    this.described = false;
    if (!/^(?:echo|printf)$/.test(this.program)) return;
    // `${!name}` is the variable that `name` names.
    const names = unknown.flatMap(({ written = "" }) =>
      [...written.matchAll(/\$(?:(\w+)|\{(!?)(\w+)(?=\}|:?-))/g)].flatMap(([, bare, indirect, name = bare ?? ""]) =>
        indirect ? (this.state.variables.get(name) ?? []).flatMap(likelyTexts) : name,
      ),
    );
    if (names.some((name) => name === name.toUpperCase() && isSecretName(name))) does.add("reveals");
  }

  private needsWithoutRule(): RunAction["needs"] {
    const { path } = this.meanings[0].args;
    const isOnly = (...activities: Activity[]) => [...this.does, ...this.mayDo].every((it) => activities.includes(it));
    if (!this.described || !this.isTrusted || !isOnly("reads", "queries", "edits", "destroys")) return "rule";
    const spellings = [
      path,
      ...[path.length, Infinity].map((end) => [this.program, ...textsOf(this.words.slice(1, end))]),
    ];
    const isListed = spellings.some((words) => READ_ONLY.has(words.join(" ")));
    if (isListed && isOnly("reads", "queries")) return "nothing";
    return this.does.length === 0 ? "wrapper" : ACCEPTED_EDITS.has(path[0] ?? "") ? "edit" : "rule";
  }

  /** A builtin that only steers the line, or one that prepares for the commands after it. */
  markAs(needs: "nothing" | "setup"): void {
    [this.needs, this.does, this.mayDo, this.described] = [needs, [needs === "setup" ? "builds" : "reads"], [], true];
  }

  giveUp(construct: string): void {
    this.undescribe(`permc cannot follow ${construct}`);
    this.needs = "rule";
  }

  /** The credential that it prints goes to a command that does not show it. That is still no reason to approve it. */
  hideOutput(): void {
    this.does = this.does.filter((it) => it !== "reveals");
    this.undescribe("it hands a credential to another command");
    this.needs = "rule";
  }

  private undescribe(cause: string | undefined): void {
    this.described = false;
    this.outerCause ??= cause;
  }

  get summary(): string {
    if (!this.described) return `and ${this.whyUndescribed}`;
    const outside = this.outsideCode === undefined ? "" : `, since ${show(this.outsideCode)} is outside the project`;
    return `which ${this.does.join(" and ") || "runs another command"}${outside}`;
  }

  private get whyUndescribed(): string {
    const meaning = this.meanings.find(({ described }) => !described) ?? this.meanings[0];
    return this.outerCause ?? nameUnknownWord(meaning, this.words);
  }

  /**
   * Notes that it starts a script, unless a command around it has. A root script such as `pnpm --filter './*' build`
   * seems to choose itself, and would be read without end.
   */
  startsAnew(script: string): boolean {
    for (let via = this.via; via instanceof Command; via = via.via) if (via.scripts.has(script)) return false;
    this.scripts.add(script);
    return true;
  }

  /** Its redirects write files. */
  addWrites(loses: boolean): void {
    this.editsByRedirect = !this.does.includes("edits");
    this.does = sorted(new Set([...this.does, "edits", ...(loses ? (["destroys"] as const) : [])]));
  }

  /** A command also does what the commands that it starts do. Of a script, only what reaches beyond the project counts. */
  absorb(inner: RunAction, isNamedToDestroy?: boolean): void {
    const isScript = inner.startedBy === "script";
    const isRemote = this.meanings.some(({ args }) => args.specs.some(({ elsewhere }) => elsewhere));
    const own = inner.does.filter((it) => !(it === "edits" && inner.editsByRedirect && !isRemote));
    const counted = own.flatMap((it) =>
      isScript
        ? /^(?:sends|destroys|reveals)$/.test(it)
          ? it
          : []
        : isRemote && /^(?:edits|installs)$/.test(it)
          ? "sends"
          : it,
    );
    if (isNamedToDestroy && isOpaque(inner)) counted.push("destroys");
    if (counted.includes("edits")) this.editsByRedirect = false;
    this.does = sorted(new Set([...this.does, ...counted]));
    if (isScript) return;
    this.mayDo = sorted(new Set([...this.mayDo, ...inner.mayDo]));
    if (!inner.described) this.undescribe(inner instanceof Command ? inner.whyUndescribed : undefined);
  }

  get variants(): readonly Text[] {
    return (this.allVariants ??= commandVariants(this, this.meanings, this.workspace));
  }

  get arguments(): RunAction["arguments"] {
    return (this.searched ??= searchedArguments(this.words, this.meanings[0], this.workspace));
  }

  get plainForms(): readonly Text[] {
    return plainForms(this);
  }

  exactForms(allowsSwitches: boolean): readonly (readonly Word[])[] {
    return exactForms(this, allowsSwitches);
  }

  get targets(): RunAction["targets"] {
    return this.meanings[0].values.flatMap(({ role, word }) =>
      role === "url" || role === "refspec" ? { role, word } : [],
    );
  }

  get sizes(): readonly number[] {
    return sizesOf(this);
  }

  optionValues(name: string, isSwitch: boolean): readonly Text[] {
    return optionValues(this, name, isSwitch);
  }

  overrides(head: readonly Word[]): boolean {
    return overrides(this, head);
  }

  surelyHas(word: string): boolean {
    return surelyHas(this, word);
  }

  isTooLateFor(text: string): boolean {
    const [word = text] = text.split("=", 1);
    const { specs, options, firstOperand } = this.meanings[0].args;
    const [parents, last] = [specs.slice(0, -1), specs.at(-1)];
    const isOpenEarlier = options.some(({ words }) =>
      words.some((it) => hasHole(it.text) && this.words.indexOf(it) < firstOperand),
    );
    if (!last?.does || last.subcommands || optionsOf(last).has(word) || isOpenEarlier) return false;
    return parents.some(
      (spec) =>
        spec.subcommands?.some(({ names }) => names.flat().includes(word)) ||
        (spec.syntax?.includes("before") && optionsOf(spec).has(word)),
    );
  }

  hasOption(start: string): boolean {
    const { specs } = this.meanings[0].args;
    return specs.some((spec) => [...optionsOf(spec).keys()].some((name) => name.startsWith(start)));
  }
}
