import { join } from "node:path";
import type { Call, Decision, Rule, Source } from "../../../runtime/call.js";
import { createEngine, type Engine, type EngineOptions } from "../../../runtime/engine.js";
import type { Settings } from "../../../runtime/table/format.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { type CompilerHost, nodeCompilerHost } from "../../host.js";
import { mergeSettings } from "../../native/settings/merge.js";
import { buildTable } from "../../table/build.js";
import { Comparison } from "./comparison.js";
import type { Document, WrittenKey } from "./documents.js";
import { type Layer, policyLayer, type SettingsInput, settingsLayer } from "./layers.js";
import type { WrittenRule } from "./rules.js";

/** Policies and settings files that apply together. */
export interface Sources {
  readonly policies?: readonly Compiled[];
  readonly settings?: readonly SettingsInput[];
  /** The project root, absolute. */
  readonly root: string;
  readonly host?: Pick<CompilerHost, "exists">;
}

/** Example calls are decided in a made-up project without links, so that findings are the same on every machine. */
const PLACES = {
  cwd: "/home/user/project",
  home: "/home/user",
  platform: "linux",
  host: { realpath: (path) => path },
} satisfies EngineOptions;

const PRECEDENCE: readonly Source[] = ["managed", "flag", "local", "project", "user"];

/** What the checks look at. */
export class Scene {
  readonly layers: readonly Layer[];
  readonly documents: readonly Document[];
  readonly rules: readonly WrittenRule[];
  readonly ownRules: readonly WrittenRule[];
  /** Highest precedence first. */
  readonly keys: readonly WrittenKey[];
  readonly readingFaults: readonly Diagnostic[];
  /** Merged as the client merges them. */
  readonly settings: Settings;
  /** A policy whose hook enforces, if there is one. */
  readonly hooked: Compiled | undefined;
  private engine: Engine | undefined;
  private compared: Comparison | undefined;

  constructor(private readonly sources: Sources) {
    const policies = (sources.policies ?? []).map(policyLayer);
    const builtFrom = ({ source }: SettingsInput) => policies.find((policy) => policy.source === source);
    const files = (sources.settings ?? []).map((file) => settingsLayer(file, builtFrom(file)));
    this.layers = [...policies, ...files].sort((a, b) => PRECEDENCE.indexOf(a.source) - PRECEDENCE.indexOf(b.source));
    this.documents = this.layers.flatMap(({ documents }) => documents);
    this.rules = this.layers.flatMap(({ rules }) => rules);
    this.ownRules = this.rules.filter(({ document }) => document.isOwn);
    this.keys = this.layers.flatMap(({ keys }) => keys);
    this.readingFaults = this.layers.flatMap(({ readingFaults }) => readingFaults);
    this.settings = mergeSettings(this.layers.flatMap(({ source, loaded }) => (loaded ? [{ ...loaded, source }] : [])));
    this.hooked = sources.policies?.find(({ policy }) => policy.hook?.observe === false);
  }

  get comparison(): Comparison {
    return (this.compared ??= new Comparison(this.layers));
  }

  /** Whether the client takes rules from this source. */
  heeds(source: Source): boolean {
    return source === "managed" || !this.settings.allowManagedPermissionRulesOnly;
  }

  /** How all the sources together decide a call. */
  decide(call: Call): Decision {
    return (this.engine ??= this.createEngine()).decide(call);
  }

  projectHas(name: string): boolean {
    const { host = nodeCompilerHost, root } = this.sources;
    return host.exists(join(root, name));
  }

  /** The rules that the client takes from every layer but this policy's. */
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
    if (!main) return createEngine(rest, PLACES);
    const engine = createEngine({ ...main.table, settings: this.settings }, PLACES);
    engine.addRules(rest);
    return engine;
  }
}

/** An engine with these rules and nothing else. */
export function engineOf(rules: readonly Pick<Rule, "effect" | "native" | "source">[]): Engine {
  const bare = rules.map(({ effect, native, source }) => ({ effect, native, source }));
  return createEngine(buildTable(bare, { permissions: {} }), PLACES);
}
