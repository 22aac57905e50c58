/* What a baseline demands of every repository. It is worked out once for the whole fleet. */
import type { Decision } from "../../../runtime/call.js";
import type { Rule } from "../../../runtime/core/index.js";
import { asEnforced, type Table } from "../../../runtime/table/format.js";
import { type Outcome, outcomeOf } from "../../analysis/diff/change.js";
import { diffRules } from "../../analysis/diff/diff.js";
import type { Example } from "../../analysis/examples.js";
import { Rulebook } from "../../analysis/rulebook.js";
import { callOf, mainInput } from "../../calls.js";
import type { Compiled } from "../../compile.js";
import type { Expectation } from "../../policy/policy.js";
import { buildTable } from "../../targets/claude/rows/build.js";

/** A call, with the branch, folder and variables that a test states for it. */
export interface Trial extends Example {
  readonly given?: Expectation["given"];
}

/** A call that the baseline stops. */
export interface Witness extends Trial {
  readonly rule: Rule;
  /** Only a hook sees what it does. */
  readonly needsHook: boolean;
}

/** No settings file has this number, so no repository's `!path` cancels a rule of the baseline. */
const OWN_LIST = 100;

export class Baseline {
  /** Its deny and ask rules alone. Its allow rules demand nothing. */
  readonly guards: Rulebook;
  readonly witnesses: readonly Witness[];

  constructor(readonly compiled: Compiled) {
    const { rules, hook } = asEnforced(compiled.table);
    const natives = rules.filter(isGuard).map((rule) => ({ ...rule, list: OWN_LIST + (rule.list ?? 0) }));
    const program = hook && { ...hook, rules: hook.rules.filter(({ rule }) => isGuard(rule)) };
    this.guards = new Rulebook({ ...tableOf(natives), ...(this.needsHook && { hook: program }) });
    this.witnesses = this.findWitnesses();
  }

  get path(): string {
    return this.compiled.files.at(-1)?.path ?? "";
  }

  get needsHook(): boolean {
    return this.compiled.policy.hook?.observe === false;
  }

  /** One call for each rule, the calls of its own tests, and the same within a script, where only a hook sees them. */
  private findWitnesses(): Witness[] {
    const withoutHook = new Rulebook(tableOf(this.guards.table.rules));
    const plain: Trial[] = [
      ...diffRules(this.guards, new Rulebook(tableOf([]))).changes,
      ...this.compiled.policy.tests.flatMap(({ expectations }) => expectations),
    ];
    return [...plain, ...(this.needsHook ? plain.flatMap(inScript) : [])].flatMap((trial) => {
      const decision = decide(this.guards, trial);
      const needsHook = isWeaker(decide(withoutHook, trial), decision);
      return decision.rule && isGuard(decision.rule) ? [{ ...trial, rule: decision.rule, needsHook }] : [];
    });
  }
}

/** In `default` mode, which hides no missing rule. */
export function decide(book: Rulebook, { call, agent, given }: Trial): Decision {
  return book.engine(book.layouts[0]).decide(call, { mode: "default", agent, ...given });
}

const STRICTEST_FIRST: readonly Outcome[] = ["deny", "ask", "unlisted", "allow"];

export function isWeaker(decision: Decision, other: Decision): boolean {
  return STRICTEST_FIRST.indexOf(outcomeOf(decision)) > STRICTEST_FIRST.indexOf(outcomeOf(other));
}

function isGuard({ effect }: Rule): boolean {
  return effect !== "allow";
}

function tableOf(rules: readonly Rule[]): Table {
  return buildTable(rules, { permissions: {} });
}

function inScript(trial: Trial): Trial[] {
  const { call } = trial;
  const text = mainInput(call) ?? "";
  const command = new Map([
    ["Bash", text],
    ["Read", `cat ${text}`],
    ["Edit", `touch ${text}`],
  ]).get(call.tool);
  return command === undefined || /['\n]/.test(command)
    ? []
    : [{ ...trial, call: callOf("bash", `bash -c '${command}'`) }];
}
