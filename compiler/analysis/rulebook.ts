import type { Effect, Rule } from "../../runtime/call.js";
import type { Condition } from "../../runtime/hook/program.js";
import type { Engine } from "../../runtime/engine.js";
import { type Table, WHOLE_TOOLS } from "../../runtime/table/format.js";
import type { Compiled } from "../compile.js";
import { type Domain, isPathDomain } from "./domain.js";
import { domainOfTool } from "./examples.js";
import { type Extent, ExtentIndex, extentsOf } from "./extent.js";
import { hookClaims } from "./hook-claims.js";
import type { Entry } from "./languages/catalog.js";
import type { Language } from "./languages/language.js";
import type { Exclusion } from "./languages/search.js";
import { coincidingWorlds, engineIn, placeOfProject, type World, type Worlds, worldsFor } from "./world.js";

/** What one rule in force matches, in one domain. */
export interface Claim extends Extent<Rule> {
  /** Their union holds all that it may match. */
  readonly most: (world: World) => readonly Language[];
  /** Present where the hook enforces it. */
  readonly clauses?: {
    readonly with: readonly (readonly string[])[];
    readonly except: readonly string[];
    readonly when: readonly Condition[];
  };
}

export function conditionsOf({ clauses }: Claim): readonly Condition[] {
  return clauses?.when ?? [];
}

export function hasEffect(...effects: Effect[]): (claim: Claim) => boolean {
  return ({ rule }) => effects.includes(rule.effect);
}

const PATH_FROM_OUTSIDE = /^(?:Read|Edit)\((?:\/(?=\/)|(?=~))(.*)\)$/s;

/** All the rules of a table, as languages, and the runtime that has the last word on them. */
export class Rulebook {
  readonly worlds: Worlds;
  readonly claims: readonly Claim[];
  private readonly conditional: readonly Claim[];
  private readonly certain: ExtentIndex<Claim>;
  private readonly allowing: ExtentIndex<Claim>;
  private readonly engines = new Map<World, Engine>();
  private widened: Worlds | undefined = undefined;

  constructor(
    readonly table: Table,
    enforcedByHook: readonly Claim[] = [],
    private readonly compiled?: Pick<Compiled, "root" | "policy">,
  ) {
    this.worlds = worldsFor(table.settings.permissions.additionalDirectories);
    this.claims = [...extentsOf(table.rules).map((it) => ({ ...it, most: it.languages })), ...enforcedByHook];
    this.conditional = this.claims.filter((claim) => conditionsOf(claim).length > 0);
    this.certain = new ExtentIndex(this.claims.filter((claim) => conditionsOf(claim).length === 0));
    this.allowing = new ExtentIndex(
      this.claims.filter(hasEffect("allow")).map((it) => ({ ...it, languages: it.most })),
    );
  }

  static of(compiled: Compiled): Rulebook {
    return new Rulebook(compiled.table, compiled.policy.hook?.observe === false ? hookClaims(compiled) : [], compiled);
  }

  /** `worlds`, and those in which a path that the rules open, or that an invariant names, goes by another name. */
  get allWorlds(): Worlds {
    return (this.widened ??= [...this.worlds, ...this.findCoincidingWorlds()]);
  }

  engine(world: World): Engine {
    const engine = this.engines.get(world) ?? engineIn(world, this.table);
    this.engines.set(world, engine);
    return engine;
  }

  /** What the admitted rules match whatever the circumstances. */
  exclusion(domain: Domain, world: World, admits: (claim: Claim) => boolean): Exclusion {
    return this.certain.catalog(domain, world).exclusion(admits);
  }

  /** An admitted rule for the whole tool, which holds whatever the circumstances. */
  wholeTool(tool: string, admits: (claim: Claim) => boolean): Claim | undefined {
    return this.certain.catalog(WHOLE_TOOLS, this.worlds[0]).find(tool, admits)?.item;
  }

  /** The `when` conditions of the rules that may bear on a tool. */
  conditionsOn(tool: string): Condition[] {
    const bearsOn = ({ domain, most }: Claim) =>
      domain === WHOLE_TOOLS
        ? most(this.worlds[0]).some((it) => it.has(tool))
        : domain === domainOfTool(tool) || (isPathDomain(domain) && isPathDomain(domainOfTool(tool) ?? ""));
    return this.conditional.filter(bearsOn).flatMap(conditionsOf);
  }

  /** The allow rules that may approve some of `language`. */
  allowsNear(domain: Domain, world: World, language: Language): Iterable<Entry<Claim>> {
    return this.allowing.catalog(domain, world).near(language);
  }

  private findCoincidingWorlds(): World[] {
    const { additionalDirectories: directories = [] } = this.table.settings.permissions;
    const opened = this.claims
      .filter(hasEffect("allow"))
      .flatMap(({ rule }) => PATH_FROM_OUTSIDE.exec(rule.native)?.[1] ?? []);
    const guarded =
      this.compiled?.policy.invariants.flatMap(({ pattern = "" }) => (/^[~/]/.test(pattern) ? pattern : [])) ?? [];
    const paths = [...directories, ...opened, ...guarded];
    return paths.length === 0
      ? []
      : coincidingWorlds(paths, this.compiled && placeOfProject(this.compiled.root), directories);
  }
}
