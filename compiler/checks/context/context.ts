import { resolve } from "node:path";
import type { Call, Decision } from "../../../runtime/call.js";
import type { Rule, Source } from "../../../runtime/core/index.js";
import { createEngineAt, type Engine } from "../../../runtime/engine.js";
import type { Settings } from "../../../runtime/targets/claude/settings.js";
import type { TargetName } from "../../../runtime/targets/names.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { mergeSettings } from "../../targets/claude/settings/merge.js";
import { PLACES } from "../specs/commands.js";
import { Comparison } from "./comparison.js";
import type { Definition } from "./definitions.js";
import type { Document, WrittenKey } from "./documents.js";
import { type Layer, policyLayer, type SettingsInput, settingsLayer } from "./layers.js";
import { ProjectFiles, type ProjectHost } from "./project.js";
import type { WrittenRule } from "./rules.js";

/** Policies and settings files that apply together. */
export interface Sources {
  readonly policies?: readonly Compiled[];
  readonly settings?: readonly SettingsInput[];
  /** Skills, slash commands and subagents. */
  readonly definitions?: readonly Definition[];
  /** The settings that turn the hook off in the other targets. */
  readonly switches?: readonly TargetSwitch[];
  /** The project root, absolute. */
  readonly root: string;
  readonly host: ProjectHost;
  /** The rules of packages are checked as if they were the user's own. */
  readonly includesPackages?: true;
}

export interface TargetSwitch {
  readonly target: TargetName;
  readonly title: string;
  /** The name that diagnostics give it. */
  readonly file: string;
  readonly text: string;
}

const PRECEDENCE: readonly Source[] = ["managed", "flag", "local", "project", "user"];

/** What the checks look at. */
export class CheckContext {
  readonly layers: readonly Layer[];
  readonly documents: readonly Document[];
  readonly rules: readonly WrittenRule[];
  readonly ownRules: readonly WrittenRule[];
  /** Those rules, and the values of their conditions. */
  readonly ownPatterns: readonly WrittenRule[];
  /** Highest precedence first. */
  readonly keys: readonly WrittenKey[];
  readonly readingFaults: readonly Diagnostic[];
  /** Merged as Claude Code merges them. */
  readonly settings: Settings;
  /** A policy whose hook enforces, if there is one. */
  readonly hooked: Compiled | undefined;
  readonly project: ProjectFiles;
  private engine: Engine | undefined;
  private compared: Comparison | undefined;

  constructor(private readonly sources: Sources) {
    const policies = (sources.policies ?? []).map(policyLayer);
    const builtFrom = ({ source }: SettingsInput) => policies.find((policy) => policy.source === source);
    const files = (sources.settings ?? []).map((file) => settingsLayer(file, builtFrom(file)));
    this.layers = [...policies, ...files].sort((a, b) => PRECEDENCE.indexOf(a.source) - PRECEDENCE.indexOf(b.source));
    this.documents = this.layers.flatMap(({ documents }) => documents);
    this.rules = this.layers.flatMap(({ rules }) => rules);
    const isOwn = ({ document }: WrittenRule) => document.isOwn || sources.includesPackages;
    this.ownRules = this.rules.filter(isOwn);
    this.ownPatterns = [...this.ownRules, ...this.layers.flatMap(({ conditions }) => conditions).filter(isOwn)];
    this.keys = this.layers.flatMap(({ keys }) => keys);
    this.readingFaults = this.layers.flatMap(({ readingFaults }) => readingFaults);
    this.settings = mergeSettings(this.layers.flatMap(({ source, loaded }) => (loaded ? [{ ...loaded, source }] : [])));
    this.hooked = sources.policies?.find(({ policy }) => policy.hook?.observe === false);
    this.project = new ProjectFiles(sources.root, sources.host);
  }

  get definitions(): readonly Definition[] {
    return this.sources.definitions ?? [];
  }

  get switches(): readonly TargetSwitch[] {
    return this.sources.switches ?? [];
  }

  get comparison(): Comparison {
    return (this.compared ??= new Comparison(this.layers));
  }

  /** Whether Claude Code takes rules from this source. */
  heeds(source: Source): boolean {
    return source === "managed" || !this.settings.allowManagedPermissionRulesOnly;
  }

  /** How all the sources together decide a call. */
  decide(call: Call): Decision {
    return (this.engine ??= this.createEngine()).decide(call);
  }

  projectHas(name: string): boolean {
    const { host, root } = this.sources;
    return host.exists(resolve(root, name));
  }

  /** The rules that Claude Code takes from every layer but this policy's. */
  rulesBeside(policy: Compiled | undefined): Rule[] {
    return this.layers.flatMap(({ source, compiled, loaded }, at) =>
      !loaded || !this.heeds(source) || (compiled && compiled === policy)
        ? []
        : loaded.rules.map((rule) => ({ ...rule, list: at + 1 })),
    );
  }

  private createEngine(): Engine {
    const policies = this.layers.flatMap(({ source, compiled }) => (this.heeds(source) && compiled) || []);
    const main = policies.find((policy) => policy === this.hooked) ?? policies[0];
    const rest = buildTable(this.rulesBeside(main), this.settings);
    if (!main) return createEngineAt(rest, PLACES);
    const engine = createEngineAt({ ...main.table, settings: this.settings }, PLACES);
    engine.addRules(rest);
    return engine;
  }
}

/** An engine with these rules and nothing else. */
export function engineOf(rules: readonly Pick<Rule, "effect" | "native" | "source">[]): Engine {
  const bare = rules.map(({ effect, native, source }) => ({ effect, native, source }));
  return createEngineAt(buildTable(bare, { permissions: {} }), PLACES);
}
