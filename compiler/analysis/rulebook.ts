import { type Call, isRecord } from "../../runtime/call.js";
import type { Activity, Condition, Effect, Exception, Rule, Subject } from "../../runtime/core/index.js";
import type { Engine } from "../../runtime/engine.js";
import type { Table } from "../../runtime/table/format.js";
import { lineOf } from "../../runtime/targets/actions.js";
import { WHOLE_TOOLS } from "../../runtime/targets/claude/rows/format.js";
import type { Compiled } from "../compile.js";
import type { Waiver } from "../policy/policy.js";
import { conditionsOf, type Known, surelyHolds } from "./clauses.js";
import { commandText } from "./commands/reach.js";
import { type Domain, isPathDomain } from "./domain.js";
import { domainOfTool } from "./examples.js";
import { type Extent, ExtentIndex, extentsOf } from "./extent.js";
import { hookClaims } from "./hook-claims.js";
import type { Entry } from "./languages/catalog.js";
import type { Language } from "./languages/language.js";
import type { Exclusion } from "./languages/search.js";
import {
  coincidingLayouts,
  type DirectoryLayout,
  engineIn,
  type ImaginedDisk,
  type Layouts,
  layoutsFor,
  placeOfProject,
} from "./layout.js";

/** What one rule in force matches, in one domain. */
export interface Claim extends Extent<Rule> {
  /** Their union holds all that it may match. */
  readonly most: (layout: DirectoryLayout) => readonly Language[];
  /** Present where the hook enforces it. */
  readonly clauses?: {
    readonly subject?: Subject;
    readonly with: readonly (readonly string[])[];
    readonly that: readonly Activity[] | undefined;
    readonly except: readonly Exception[];
    readonly when: readonly Condition[];
  };
}

export function hasEffect(...effects: Effect[]): (claim: Claim) => boolean {
  return ({ rule }) => effects.includes(rule.effect);
}

/** Text to compare parts of tables by, without what decides nothing. */
export function meaningOf(part: unknown): string {
  const sorted = (record: object) => Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(part, (key, value: unknown) =>
    key === "line" || key === "reason" ? undefined : isRecord(value) ? sorted(value) : value,
  );
}

const PATH_FROM_OUTSIDE = /^(?:Read|Edit)\((?:\/(?=\/)|(?=~))(.*)\)$/s;

/** All the rules of a table, as languages, and the runtime that has the last word on them. */
export class Rulebook {
  readonly layouts: Layouts;
  readonly claims: readonly Claim[];
  private readonly conditional: readonly Claim[];
  private readonly all: ExtentIndex<Claim>;
  private readonly allowing: ExtentIndex<Claim>;
  private readonly engines = new Map<string, Engine>();
  private widened: Layouts | undefined = undefined;

  constructor(
    readonly table: Table,
    private readonly compiled?: Pick<Compiled, "host" | "root" | "policy">,
  ) {
    this.layouts = layoutsFor(table.settings.permissions.additionalDirectories);
    this.claims = [...extentsOf(table.rules).map((it) => ({ ...it, most: it.languages })), ...hookClaims(table)];
    this.conditional = this.claims.filter((claim) => conditionsOf(claim).length > 0);
    this.all = new ExtentIndex(this.claims);
    this.allowing = new ExtentIndex(
      this.claims.filter(hasEffect("allow")).map((it) => ({ ...it, languages: it.most })),
    );
  }

  static of(compiled: Compiled): Rulebook {
    return new Rulebook(compiled.table, compiled);
  }

  /** Whether a hook enforces it, and does not only observe. */
  get isHooked(): boolean {
    return this.table.hook !== undefined && !this.table.hook.observe;
  }

  /** A settings file has none. */
  get waivers(): readonly Waiver[] {
    return this.compiled?.policy.waivers ?? [];
  }

  /** `layouts`, and those in which a path that the rules open, or that an invariant names, goes by another name. */
  get allLayouts(): Layouts {
    return (this.widened ??= [...this.layouts, ...this.findCoincidingLayouts()]);
  }

  /** Claude Code's own rules do not depend on the disk. */
  engine(layout: DirectoryLayout, wanted: ImaginedDisk = "bare"): Engine {
    const disk = this.isHooked ? wanted : "full";
    const key = `${layout.home} ${layout.root} ${disk}`;
    const engine = this.engines.get(key) ?? engineIn(layout, this.table, disk);
    this.engines.set(key, engine);
    return engine;
  }

  /** What the admitted rules are sure to match, given what is known of the calls. */
  exclusion(domain: Domain, layout: DirectoryLayout, admits: (claim: Claim) => boolean, known: Known = {}): Exclusion {
    return this.all.catalog(domain, layout).exclusion((it) => admits(it) && surelyHolds(it, known));
  }

  /** An admitted rule for the whole tool, which is sure to hold. */
  wholeTool(tool: string, admits: (claim: Claim) => boolean, known: Known = {}): Claim | undefined {
    const catalog = this.all.catalog(WHOLE_TOOLS, this.layouts[0]);
    return catalog.find(tool, (it) => admits(it) && surelyHolds(it, known))?.item;
  }

  /** The rules whose conditions are worth varying for a call: of those for commands, only the ones for a program that it names. */
  conditionalNear(call: Call): Claim[] {
    const line = lineOf(call) ?? "";
    const isNear = ({ pattern }: Claim) => line.includes(commandText(pattern)?.split(/[ *]/)[0] ?? "");
    return this.conditionalOn(call.tool).filter(isNear);
  }

  /**
   * The folders that stand for all those in which a call may be made. That is the project root, unless a rule tests the
   * folder or the files. Then it may also be build output, where a command destroys nothing.
   */
  foldersFor(call: Call): string[] {
    const conditions = this.conditionalNear(call).flatMap(conditionsOf);
    return conditions.some(({ field }) => field === "cwd" || field === "path") ? [".", "dist"] : ["."];
  }

  /** Rules for paths and hosts bear on commands too. */
  private conditionalOn(tool: string): Claim[] {
    const own = domainOfTool(tool) ?? "";
    return this.conditional.filter(({ domain, most }) => {
      if (domain === WHOLE_TOOLS) return most(this.layouts[0]).some((it) => it.has(tool));
      if (own === "Bash" && (isPathDomain(domain) || domain === "WebFetch")) return true;
      return domain === own || (isPathDomain(domain) && isPathDomain(own));
    });
  }

  /** The allow rules that may approve some of `language`. */
  allowsNear(domain: Domain, layout: DirectoryLayout, language: Language): Iterable<Entry<Claim>> {
    return this.allowing.catalog(domain, layout).near(language);
  }

  private findCoincidingLayouts(): DirectoryLayout[] {
    const { additionalDirectories: directories = [] } = this.table.settings.permissions;
    const opened = this.claims
      .filter(hasEffect("allow"))
      .flatMap(({ rule }) => PATH_FROM_OUTSIDE.exec(rule.native)?.[1] ?? []);
    const guarded =
      this.compiled?.policy.invariants.flatMap(({ pattern = "" }) => (/^[~/]/.test(pattern) ? pattern : [])) ?? [];
    const paths = [...directories, ...opened, ...guarded];
    return paths.length === 0
      ? []
      : coincidingLayouts(paths, this.compiled && placeOfProject(this.compiled.root, this.compiled.host), directories);
  }
}
