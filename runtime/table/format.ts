import type { Effect, ModeName, Rule } from "../call.js";
import type { HookProgram } from "../hook/program.js";
import type { CommandForm } from "../matcher.js";
import type { Gap, Tail } from "./shortcut.js";

export const TABLE_FORMAT = "permc-table";
export const TABLE_VERSION = 1;

export const SCOPES = ["project", "local", "user", "managed"] as const;
export type Scope = (typeof SCOPES)[number];

export function inputBucket(tool: string, field: string): string {
  return `${tool}:${field}`;
}

/** The bucket of rules for whole tools, which are matched against the tool's name. */
export const WHOLE_TOOLS = "*";

/** Up to this many rows under one prefix, trying each is quicker than searching the text for needles. */
export const UNCROWDED = 4;

export interface Row {
  /** An index into the table's `rules`, which holds the native text and the origin. */
  readonly rule: number;
  /** For a path it has no ending, since it is tried on the path's parents too. */
  readonly regex: string;
  /** Text that every match contains. It tells apart rows that share a prefix. */
  readonly needle?: string;
  /** Set where the prefix and this say all that the regex does, which then need not be built. */
  readonly tail?: Tail;
  /** Likewise, where the pattern is the prefix, a gap, the needle and a tail. */
  readonly around?: readonly [Gap, Tail];
  readonly form?: CommandForm;
  /** An allow rule that `auto` mode drops. */
  readonly broad?: true;
  /** For a relative path rule in a list that has negations: which list. */
  readonly list?: number;
  readonly negated?: true;
}

/** Rows by the literal text that every match starts with. */
export type RowsByPrefix = Readonly<Record<string, readonly Row[]>>;
export type Bucket = Readonly<Partial<Record<Effect, RowsByPrefix>>>;
/** Keyed by tool name, by `Tool:field` for input rules, and by `WHOLE_TOOLS`. */
export type Buckets = Readonly<Record<string, Bucket>>;

export type SettingValue = string | boolean | readonly string[];

/** The keys of the client's `permissions`, other than the rule lists. */
export interface PermissionSettings {
  readonly defaultMode?: ModeName;
  readonly additionalDirectories?: readonly string[];
  readonly disableBypassPermissionsMode?: "disable";
  readonly disableAutoMode?: "disable";
  readonly blockReadsOutsideWorkingDirectories?: boolean;
  readonly blockWritesOutsideWorkingDirectories?: boolean;
  /** As `blockReadsOutsideWorkingDirectories`, but shell commands are left alone. */
  readonly blockFileToolReadsOutsideWorkingDirectories?: boolean;
  readonly blockReadsExemptPaths?: readonly string[];
  readonly denyInsteadOfPrompting?: boolean;
  readonly webFetchAllowRulesSkipAsk?: boolean;
  readonly [key: string]: SettingValue | undefined;
}

export interface SandboxSettings {
  readonly enabled?: boolean;
  readonly autoAllowBashIfSandboxed?: boolean;
  readonly allowUnsandboxedCommands?: boolean;
  readonly excludedCommands?: readonly string[];
}

/** What decides calls besides the rules, in the shape of the client's settings. */
export interface Settings {
  readonly permissions: PermissionSettings;
  readonly allowManagedPermissionRulesOnly?: boolean;
  /** These two say whether the client runs the hooks of settings files. Only loaded settings have them. */
  readonly disableAllHooks?: boolean;
  readonly allowManagedHooksOnly?: boolean;
  readonly sandbox?: SandboxSettings;
}

export interface Table {
  readonly format: typeof TABLE_FORMAT;
  readonly version: typeof TABLE_VERSION;
  /** The scope that a policy was compiled for; absent for loaded settings. */
  readonly scope?: Scope;
  readonly settings: Settings;
  /** Every native rule, in the order of export. Rows are fewer, since redundant ones are merged. */
  readonly rules: readonly Rule[];
  readonly buckets: Buckets;
  /** Present under `enforce hook`. */
  readonly hook?: HookProgram;
}
