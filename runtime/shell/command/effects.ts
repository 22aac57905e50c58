// Turns the values of a command's arguments into files, hosts and further activities.
import type { CommandSpec, Language, Role } from "../../../std/commands/spec.js";
import {
  baseName,
  type FileAction,
  type FileFilter,
  hasHole,
  isUnknown,
  NAME,
  NO,
  parentOf,
  show,
  TEXT,
  type Text,
  YES,
} from "../../core/index.js";
import { type Field, shellQuote, textsOf } from "../context/fields.js";
import { type Frame, mustAsk, noteWritten, pathFrom, type Reader } from "../context/frame.js";
import { isActiveVariable } from "../context/variables.js";
import { readAwk } from "../languages/awk.js";
import { readCode } from "../languages/code.js";
import { readGraphql } from "../languages/graphql.js";
import { readJq } from "../languages/jq.js";
import type { LanguageReader } from "../languages/language.js";
import { readMongo } from "../languages/mongo.js";
import { readPerl } from "../languages/perl.js";
import { readRedis } from "../languages/redis.js";
import { readSed } from "../languages/sed.js";
import { readSql } from "../languages/sql.js";
import { repositoryOf } from "./checkout.js";
import type { Command } from "./command.js";
import { copiedFiles } from "./copies.js";
import {
  addFile,
  filesWithin,
  hostIn,
  isDatabase,
  isDisposable,
  isEnvironment,
  isOnlyCopy,
  lossOf,
  mayBeFile,
  NO_FILE,
} from "./files.js";
import { type Argument, DESTROYING_STATEMENT, isRemotePath, type Meaning, setting } from "./meaning.js";
import { activitiesByName, isProjectFile, judgeByName } from "./scripts.js";
import { exclusions, foundFiles, searchFilter } from "./searches.js";
import { takesRest } from "./specs.js";

const LANGUAGES: Readonly<Record<Language, LanguageReader>> = {
  sed: readSed,
  awk: readAwk,
  jq: readJq,
  sql: readSql,
  redis: readRedis,
  mongo: readMongo,
  graphql: readGraphql,
  perl: readPerl,
  code: readCode,
};

/** Where a cloud machine is handed its own credentials. */
const INSTANCE_CREDENTIALS =
  /\/security-credentials\/|\/service-accounts\/.*\/token|\/metadata\/identity\/oauth2\/token/i;

/** A query or a body that makes a search engine, a database or a GraphQL server delete, whatever the method. */
const DELETING_REQUEST =
  /[?&]action=delete|(?:^|\bquery=|(?<!\/search\?)\bq=)(?:drop|truncate)(?:[ +]|%20)|<delete>|\bmutation\b[^{]{0,200}\{\s*\w*(?:delete|destroy)/i;

function isLanguage(role: string): role is Language {
  return Object.hasOwn(LANGUAGES, role);
}

/** Notes what one reading of a command does by its arguments. Returns the shell code that its programs run. */
export function applyValues(meaning: Meaning, command: Command, frame: Frame): string[] {
  const effects = new Effects(meaning, command, frame);
  for (const value of meaning.values) effects.value(value);
  effects.input();
  effects.otherHosts();
  effects.ownProgram();
  return effects.code;
}

class Effects {
  readonly code: string[] = [];
  private readonly recursive: boolean;
  private readonly cwd: Text;
  private readonly target: Field | undefined;

  constructor(
    private readonly meaning: Meaning,
    private readonly command: Command,
    private readonly frame: Frame,
  ) {
    this.recursive = setting(meaning, "recursive") === true;
    this.cwd = directoryOf(meaning, command.shellCwd, frame.reader);
    this.target = meaning.values.find(({ role }) => role === "destination")?.word;
  }

  value(value: Argument): void {
    const { role, option } = value;
    const isMoved = option?.syntax?.ignoresCwd && !NO_FILE.test(value.word.text);
    // Git's `:!FILE` stands for everything but that file.
    const isRest = this.command.program === "git" && !option && /^:(?:[!^]|\(exclude\))/.test(value.word.text);
    const text = isMoved ? pathFrom(this.command.shellCwd, value.word.text) : isRest ? "." : undefined;
    const word = text === undefined ? value.word : { ...value.word, text };
    const { meaning, frame } = this;
    const recursive = option ? option.syntax?.recursive === true : this.recursive;
    // The operands of redis-cli are one command.
    if (role === "redis" && value.words) return this.program(role, textsOf(value.words).map(shellQuote).join(" "));
    if (isLanguage(role)) return this.program(role, textsOf(value.words ?? [word]).join(" "));
    // Many tools take more arguments from `@FILE`.
    if ((role === "load" || role === "read") && /^@(?:[/~.]|[^/]*\.\w+$)/.test(word.text)) meaning.described = false;
    switch (role) {
      case "print":
      case "read":
        return this.read(word, role === "print" ? "print" : undefined, recursive);
      case "use":
        return this.read(word, "setting");
      case "list":
        return this.read(word, word.globbed || word.found || this.isOwnFile(word) ? "setting" : "list");
      case "write":
        if (recursive && this.target) this.move(word);
        return this.change(role, word, recursive);
      case "delete":
        return this.change(
          role,
          meaning.spec.feeds === "files" ? this.found(word) : word,
          recursive && !meaning.spec.feeds,
        );
      case "source":
        return this.isRemote(word) ? this.remote(word) : this.copy(word, recursive);
      case "destination":
        return this.isRemote(word) ? this.remote(word) : this.destination(word);
      case "revision":
        return this.revision(word);
      case "data":
        return this.data(word);
      case "load":
        if (/^(?:data:|file:|\w+:\/\/)/i.test(word.text) || !isProjectFile(pathFrom(this.cwd, word.text), frame)) {
          meaning.does.add("executes");
          this.command.outsideCode ??= word.text;
        }
        return void addFile(word, { kind: "read", assumed: true, via: this.command }, this.cwd, frame);
      case "script":
        // An interpreter quotes the lines that it cannot run.
        return void addFile(word, { kind: "read", use: "print", assumed: true, via: this.command }, this.cwd, frame);
      case "url":
        return this.url(word);
      case "remote":
        if (!/^[a-z][\w+.-]*:\/\/|^[\w.-]+@[\w.-]+:|^[\w-]+\.[\w.-]+:/i.test(word.text)) return this.assumed(word);
        if (meaning.does.delete("queries")) meaning.does.add("fetches");
        return this.url(word);
      case "refspec":
        if (/^\+.|^:./.test(word.text)) meaning.does.add("destroys");
        else if (/^[\ufdd0\ufdd1]/.test(word.text)) meaning.mayDo.add("destroys");
        return;
      case "task":
        return this.task(word.text);
      case "npm-script":
      case "rest":
        return (value.words ?? [word]).slice(role === "rest" ? 0 : 1).forEach((it) => this.assumed(it));
      case "paths":
      case "assumed":
        return this.assumed(word);
      default:
    }
  }

  /** Standard input is the program where no argument is. A shell's is read with what the command starts. */
  input(): void {
    const { meaning, frame } = this;
    const language = inputRole(meaning);
    const given = frame.stdin?.text ?? frame.stdin?.guesses?.join(" ") ?? "";
    if (meaning.spec.names.length === 0 && DESTROYING_STATEMENT.test(given)) meaning.does.add("destroys");
    if (!language || language === "shell" || !frame.stdin) return;
    if (language === "code" && frame.stdin.isDownloaded) mustAsk(frame, "it runs code that is downloaded");
    this.program(language, frame.stdin.text ?? `${given}\n;${TEXT}`);
  }

  otherHosts(): void {
    const { meaning, command, frame } = this;
    if (!setting(meaning, "reroutes")) return;
    const settings = meaning.values.flatMap(({ word }) => word.text.split(/\s+/));
    const named = settings.flatMap((it) => /^host(?:name|addr)?=(.+)/i.exec(it)?.[1] ?? []);
    const sends = meaning.does.has("sends") || meaning.does.has("destroys");
    for (const host of named.length > 0 ? named.map(hostIn) : [TEXT])
      frame.reader.actions.push({ kind: "network", host, sends, via: command, span: frame.span, certain: true });
  }

  /** The program that `cargo run` or `go run` starts goes by its name and its first arguments, as a script does. */
  ownProgram(): void {
    const { spec, values, args, does } = this.meaning;
    if (args.path.at(-1) !== "run" || !spec.does?.includes("builds")) return;
    const words = values.flatMap((it) => (!it.option && /^(?:load|rest)$/.test(it.role) ? (it.words ?? it.word) : []));
    if (words[0]?.text.startsWith("-")) return;
    if (!judgeByName(words, does)) this.meaning.described = false;
  }

  private program(language: Language, text: Text): void {
    const { meaning } = this;
    this.frame.reader.spend(text.length >> 6);
    const { does = [], prints = [], writes = [], removes = [], runs = [], unknown } = LANGUAGES[language](text);
    for (const activity of does) meaning.does.add(activity);
    if (unknown || hasHole(text)) meaning.described = false;
    for (const file of prints) this.read({ text: file }, "print");
    for (const file of writes) this.change("write", { text: file }, false);
    for (const tree of removes) this.change("delete", { text: tree }, true);
    this.code.push(...runs);
  }

  private read(word: Field, use: FileAction["use"], recursive = false): void {
    const { meaning, command, frame, cwd } = this;
    const isSearch = recursive && use === "print" && !word.found;
    let filter: FileFilter | undefined;
    const lazily = () => (filter ??= searchFilter(meaning, pathFrom(cwd, word.text), frame.reader));
    const searched: FileFilter = {
      reaches: (path, isFolder) => lazily().reaches(path, isFolder),
      exact: true,
      get links() {
        return lazily().links;
      },
    };
    const packed = isSearch ? copiedFiles(meaning, word) : undefined;
    const search = packed
      ? { filter: { reaches: packed.reaches, exact: true }, exclude: packed.exclude }
      : isSearch && { filter: searched };
    const exclude = isSearch || word.found ? exclusions(meaning, command.words, !isSearch, frame) : undefined;
    const paths = addFile(word, { kind: "read", use, recursive, via: command, exclude, ...search }, cwd, frame);
    if (use !== "print") return;
    if (paths.some(isEnvironment)) meaning.does.add("reveals");
    // A database client runs the file that it is given, whose text is known if this line wrote it.
    const language = meaning.args.specs.findLast(({ stdin }) => stdin)?.stdin;
    const text = frame.reader.written.get(paths[0] ?? "");
    if (language === "sql" && text !== undefined && LANGUAGES.sql(text).does?.includes("destroys"))
      meaning.does.add("destroys");
  }

  private copy(word: Field, recursive: boolean): void {
    const { meaning, frame, cwd } = this;
    if (meaning.dryRun || !(recursive || word.found)) return this.read(word, undefined, recursive);
    const { reaches = () => true, exclude } = copiedFiles(meaning, word) ?? {};
    const copied = { filter: { reaches, exact: true }, exclude, copy: this.placeOfCopy(word) };
    addFile(word, { kind: "read", recursive, via: this.command, ...copied }, cwd, frame);
  }

  /** What is moved is also copied, and is as easy to lose in its new place as it was in the old. */
  private move(word: Field): void {
    const { frame } = this;
    const { moved, workspace } = frame.reader;
    const path = pathFrom(this.cwd, word.text);
    const isFolder = this.isFolder(word);
    if (isFolder) this.copy(word, true);
    const isWork = isFolder ? !isDisposable(path, frame) : workspace.disk.realPath(path) && isOnlyCopy(path, frame);
    if (moved.delete(path) || isWork) moved.add(this.placeOfCopy(word));
  }

  /** Git's own listings of a file, such as `git status .env` and `git rm --cached .env`, show nothing that is in it. */
  private isOwnFile(word: Field): boolean {
    return this.command.program === "git" && this.frame.reader.workspace.contains(pathFrom(this.cwd, word.text));
  }

  private placeOfCopy({ text, found }: Field): Text {
    const { target, cwd } = this;
    if (!target || this.isRemote(target) || hasHole(pathFrom(cwd, target.text))) return TEXT;
    if (!this.isFolder(target)) return found ? TEXT : pathFrom(cwd, target.text);
    return pathFrom(cwd, found || /(?:^|\/)\.{0,2}$/.test(text) ? target.text : `${target.text}/${baseName(text)}`);
  }

  private isFolder({ text }: Field): boolean {
    const { workspace, created } = this.frame.reader;
    const path = pathFrom(this.cwd, text);
    return !hasHole(path) && (text.endsWith("/") || workspace.disk.names(path) !== undefined || created.has(path));
  }

  private change(kind: "write" | "delete", word: Field, recursive: boolean): void {
    const { meaning, frame, cwd } = this;
    const { workspace, created } = frame.reader;
    if (meaning.dryRun) return;
    // Moving a folder takes all that is in it.
    const paths = addFile(word, { kind, recursive, via: this.command }, cwd, frame);
    const isOutput = meaning.does.has("builds") || meaning.does.has("installs");
    if (paths.length > 0 && !isOutput) meaning.does.add("edits");
    for (const path of paths) {
      const isGone = kind === "delete" && meaning.spec.discards && isOnlyCopy(path, frame);
      const loss = isGone && !word.found ? YES : lossOf(kind, word, path, recursive, frame);
      if (loss !== NO) (loss === YES ? meaning.does : meaning.mayDo).add("destroys");
      if (meaning.args.path[0] === "mkdir" && !hasHole(path) && !workspace.disk.realPath(path)) created.add(path);
      if (meaning.does.has("fetches")) noteWritten(path, undefined, frame);
      // `rm -r *` empties its folder.
      const empties =
        kind === "delete" && /(?:^|\/)\*+\/?$/.test(word.written ?? "") && workspace.isCritical(parentOf(path));
      if (empties) this.command.cannotApprove = `it empties ${show(parentOf(path))}`;
    }
  }

  /** What a finder finds below one of its operands. */
  private found(word: Field): Field {
    const found = foundFiles(this.meaning, this.cwd, this.frame.reader);
    const places = found.places.filter(({ root }) => root === pathFrom(this.cwd, word.text));
    return { text: NAME, found: { ...found, places } };
  }

  /** A copy into a folder writes a file of the same name there. */
  private destination(word: Field): void {
    this.change("write", word, false);
    if (isDatabase(pathFrom(this.cwd, word.text), this.frame)) this.meaning.does.add("destroys");
    if (!this.isFolder(word)) return;
    for (const { role, option, word: source } of this.meaning.values) {
      const isCopied = !option && source !== word && /^(?:source|write|delete)$/.test(role);
      if (isCopied)
        this.change(
          "write",
          { text: `${word.text}/${baseName(source.text.replace(/(?<!\/)\/+$/, "").replaceAll(NAME, TEXT))}` },
          false,
        );
    }
  }

  private isRemote({ text }: Field): boolean {
    return this.meaning.args.specs.some(({ remotePaths }) => remotePaths) && isRemotePath(text);
  }

  /** A bucket or a container is no host. */
  private remote(word: Field): void {
    if (/^(?:https?|rsync|s?ftp|ssh|scp):\/\/|^[^/:@.]*[@.][^/:]*:(?!\/\/)/.test(word.text)) this.url(word);
  }

  private url(word: Field): void {
    const { meaning, command, frame } = this;
    if (/^file:/i.test(word.text)) {
      if (word.text.includes("%")) meaning.described = false;
      return this.read({ text: word.text.replace(/^file:(?:\/\/[^/]*)?/i, "") }, "print");
    }
    if (DELETING_REQUEST.test(word.text)) meaning.does.add("destroys");
    const sends = meaning.does.has("sends") || meaning.does.has("destroys");
    const host = hostIn(word.text);
    if (hasHole(host)) meaning.described = false;
    if (INSTANCE_CREDENTIALS.test(word.text)) meaning.does.add("reveals");
    frame.reader.actions.push({ kind: "network", host, sends, word, via: command, span: frame.span, certain: true });
    if (meaning.does.has("fetches")) noteWritten(pathFrom(this.cwd, baseName(word.text)), undefined, frame);
  }

  private revision(word: Field): void {
    const { args } = this.meaning;
    const [, path] = /^(?::\d)?[^:]*:(?!\/)(.+)$/s.exec(word.text) ?? [];
    const root = /^\.\.?\//.test(path ?? "") ? this.cwd : (repositoryOf(this.cwd, this.frame.reader) ?? this.cwd);
    if (path !== undefined) this.read({ text: pathFrom(root, path) }, "print");
    else if (args.dashes !== undefined && args.operands.indexOf(word) >= args.dashes) this.read(word, undefined);
    else if (!/^[^\ufdd0\ufdd1]*\ufdd3[^\ufdd0\ufdd1]*$/.test(word.text) || word.found) this.assumed(word);
  }

  private data({ text }: Field): void {
    const [, file] = /^(?:[^=@<]*:?=?@|[^=@]*=<)([^;]*)/s.exec(text) ?? [];
    if (file === undefined && /^(?:[^=]*=)?[\ufdd0\ufdd1]/.test(text)) this.meaning.described = false;
    if (DELETING_REQUEST.test(text) && this.meaning.values.some(({ role }) => role === "url"))
      this.meaning.does.add("destroys");
    // An address such as `user=a@b.test` names no file.
    if (file !== undefined && (/^(?:[^@]*=)?[@<]/.test(text) || mayBeFile(file, this.cwd, this.frame.reader)))
      this.read({ text: file }, "print");
  }

  private task(text: Text): void {
    const [, name, value = ""] = /^(\w+)[:+?]?=(.*)/s.exec(text) ?? [];
    if (isUnknown(text) || (name !== undefined && (isActiveVariable(name) || /[$`;|&<>]/.test(value))))
      this.meaning.described = false;
    // A task that may be a package.json script is judged when that is looked up.
    if (name === undefined && !this.meaning.args.specs[0]?.scripts)
      for (const activity of activitiesByName([text])) this.meaning.does.add(activity);
  }

  private assumed(word: Field): void {
    const { reader } = this.frame;
    for (const file of filesWithin(word)) {
      const isMeant = isUnknown(file.text) || mayBeFile(file.text, this.cwd, reader);
      if (isMeant) addFile(file, { kind: "read", assumed: true, via: this.command }, this.cwd, this.frame);
    }
  }
}

/** Where the program works, after options such as `-C`. Unlike `cd`, it takes a `..` from where a symlink leads. */
export function directoryOf({ values }: Meaning, cwd: Text, { workspace }: Reader): Text {
  return values.reduce((from, { role, word: { text } }) => {
    if (role !== "cwd") return from;
    const whole = text.startsWith("/") ? text : `${from}/${text}`;
    const path = pathFrom(from, text);
    const real = text.includes("..") && !hasHole(whole) ? workspace.disk.realPath(whole) : undefined;
    return real === undefined || real === workspace.disk.realPath(path) ? path : pathFrom("/", real);
  }, cwd);
}

/** What standard input is to this command, if no argument has taken its place. */
export function inputRole({ args, values, changes }: Meaning): CommandSpec["stdin"] {
  const stdin = args.specs.findLast((spec) => spec.stdin)?.stdin;
  const isGiven = ({ role, word }: Argument) =>
    (role === stdin || role === "perl" || (takesRest(role as Role) && role !== "rest")) &&
    !/^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/.test(word.text);
  const onlyChecks = changes.slice(1).some(({ does }) => does?.includes("reads"));
  return values.some(isGiven) || onlyChecks ? undefined : stdin;
}
