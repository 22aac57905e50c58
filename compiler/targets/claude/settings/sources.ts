import { posix, win32 } from "node:path";
import type { Source } from "../../../../runtime/core/index.js";
import type { SystemHost } from "../../../../runtime/host.js";
import { pathStyle } from "../../../../runtime/path-style.js";
import { checkoutsOf } from "../../../../runtime/targets/claude/paths/worktrees.js";
import { startOfFile } from "../../../diagnostics/diagnostic.js";
import { readSettingsFile, type SettingsFile } from "./file.js";
import { stopsStartup, voidedFile } from "./problems.js";
import { readerOf, type SettingsReader } from "./reader.js";

export interface SourceOptions {
  /** Where Claude Code starts. It looks for project settings there, and nowhere above. */
  readonly cwd: string;
  /** Also reads the `settings.local.json` at the top of the main git checkout, as the CLI does and the SDK does not. */
  readonly asCli?: boolean;
  readonly home?: string;
  /** In place of `~/.claude`. Unless `home` is given, it defaults to `CLAUDE_CONFIG_DIR`. */
  readonly configDirectory?: string;
  /** In place of the platform's folder for managed settings. */
  readonly managedDirectory?: string;
  readonly settingSources?: readonly ("user" | "project" | "local")[];
  /** As `--settings`: an object, JSON text, or the path of a file. */
  readonly settings?: object | string;
  /** As the SDK's option: managed settings for a machine that has none of its own. */
  readonly managedSettings?: object;
  /** A value of `process.platform`, which is the default. */
  readonly platform?: string;
  readonly reader?: SettingsReader;
}

export interface SourceFile extends SettingsFile {
  /** Absolute, while `file` is relative to `cwd` for the project's files. Undefined for inline settings. */
  readonly path: string | undefined;
  /** What a single leading slash means in its rules, in native syntax, where that is not the project root. */
  readonly base?: string;
  /** Claude Code refuses to start because of this file. */
  readonly fatal: boolean;
}

const LOCAL_SETTINGS = ".claude/settings.local.json";

const MANAGED_DIRECTORIES = new Map([
  ["darwin", "/Library/Application Support/ClaudeCode"],
  ["win32", "C:\\Program Files\\ClaudeCode"],
]);

/** Where an administrator's settings are on this platform. */
export function managedDirectoryOf(platform: string): string {
  return MANAGED_DIRECTORIES.get(platform) ?? "/etc/claude-code";
}

/** The settings files that Claude Code would load, highest precedence first. Managed ones are in the order of reading. */
export function readSources(options: SourceOptions, host: SystemHost): SourceFile[] {
  const sources = new Sources(options, host);
  const { settingSources = ["user", "project", "local"] } = options;
  return [
    ...sources.managed(),
    ...sources.flag(),
    ...(settingSources.includes("local") ? sources.local() : []),
    ...(settingSources.includes("project") ? sources.inProject("project", ".claude/settings.json") : []),
    ...(settingSources.includes("user") ? sources.user() : []),
  ];
}

class Sources {
  private readonly platform: string;
  private readonly paths: typeof posix;
  private readonly reader: SettingsReader;

  constructor(
    private readonly options: SourceOptions,
    private readonly host: SystemHost,
  ) {
    this.platform = options.platform ?? host.platform;
    this.paths = this.platform === "win32" ? win32 : posix;
    this.reader = options.reader ?? readerOf(host);
  }

  managed(): SourceFile[] {
    const { managedDirectory, managedSettings } = this.options;
    const directory = managedDirectory ?? managedDirectoryOf(this.platform);
    const files = [
      ...this.read("managed", this.resolve(directory, "managed-settings.json")),
      ...this.dropIns(this.resolve(directory, "managed-settings.d")),
    ];
    return files.length > 0 || !managedSettings ? files : [inline("managed", "managedSettings", managedSettings)];
  }

  flag(): SourceFile[] {
    const { settings, cwd } = this.options;
    if (settings === undefined) return [];
    if (typeof settings !== "string" || settings.trim().startsWith("{"))
      return [inline("flag", "--settings", settings)];
    const path = this.resolve(cwd, settings);
    const [file = unreadable("flag", settings, path, "there is no such file")] = this.read("flag", path, settings);
    return [{ ...file, base: this.rulePath(this.paths.dirname(path)) }];
  }

  inProject(source: Source, file: string): SourceFile[] {
    return this.read(source, this.resolve(this.options.cwd, file), file);
  }

  /** In either file, a single leading slash means the folder that the session starts in. */
  local(): SourceFile[] {
    const cwd = this.resolve(this.options.cwd);
    const [checkout] = this.options.asCli ? checkoutsOf(cwd, this.reader, this.paths) : [];
    const shared = checkout && checkout.main !== cwd ? [this.paths.join(checkout.main, LOCAL_SETTINGS)] : [];
    const files = [...shared.map((path) => this.paths.relative(cwd, path)), LOCAL_SETTINGS];
    return files.flatMap((file) => this.inProject("local", file));
  }

  user(): SourceFile[] {
    const { cwd, home, configDirectory } = this.options;
    const moved = configDirectory ?? (home === undefined ? this.host.env["CLAUDE_CONFIG_DIR"] : undefined);
    const directory = moved ? this.resolve(cwd, moved) : this.resolve(home ?? this.host.home(), ".claude");
    const base = moved ? this.rulePath(directory) : "~/.claude";
    return this.read("user", this.paths.join(directory, "settings.json")).map((file) => ({ ...file, base }));
  }

  private resolve(...paths: string[]): string {
    return this.paths.resolve(this.host.cwd(), ...paths);
  }

  private dropIns(directory: string): SourceFile[] {
    try {
      const names = (this.reader.readDirectory(directory) ?? []).filter((name) => /^[^.].*\.json$/s.test(name));
      return names.sort().flatMap((name) => this.read("managed", this.paths.join(directory, name)));
    } catch (error) {
      return [unreadable("managed", directory, directory, error)];
    }
  }

  private read(source: Source, path: string, file = path): SourceFile[] {
    try {
      const text = this.reader.readFile(path);
      return text === undefined ? [] : [located(readSettingsFile(text, { file, source }), path)];
    } catch (error) {
      return [unreadable(source, file, path, error)];
    }
  }

  /** A directory in the syntax of a native path rule. */
  private rulePath(directory: string): string {
    const inner = pathStyle(this.platform).resolve("/", directory);
    return `/${inner.replace(/\/$/, "").replaceAll(/[\\*?[\]]/g, "\\$&")}`;
  }
}

function inline(source: Source, file: string, settings: object | string): SourceFile {
  const text = typeof settings === "string" ? settings : JSON.stringify(settings);
  return located(readSettingsFile(text, { file, source }), undefined);
}

function located(file: SettingsFile, path: string | undefined): SourceFile {
  return { ...file, path, fatal: file.voided && file.source === "managed" };
}

function unreadable(source: Source, file: string, path: string, error: unknown): SourceFile {
  const detail = error instanceof Error ? error.message : String(error);
  const fault = { cause: `a failed read (${detail})`, help: "check the path and its permissions" };
  const fatal = source === "managed" || source === "flag";
  const diagnostics = [{ ...(fatal ? stopsStartup(fault) : voidedFile(fault, [])), ...startOfFile(file) }];
  const settings = { permissions: {} };
  return { file, source, path, rules: [], settings, diagnostics, voided: true, fatal, tree: undefined };
}
