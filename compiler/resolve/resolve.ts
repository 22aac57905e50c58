import type { EnforceStatement, NeverStatement, Statement, Value } from "../../grammar/ast.js";
import type { HookSetting, Invariant, Located, Policy, PolicyRule, PolicyTest } from "../policy.js";
import { Budget } from "./budget.js";
import { Expander } from "./expand.js";
import type { PolicyFile } from "./load.js";
import { resolveMode } from "./modes.js";
import { problems } from "./problems.js";
import { resolveRule } from "./rules.js";
import { resolveTarget } from "./selectors.js";
import { SettingsBuilder } from "./settings.js";
import type { Surroundings } from "./surroundings.js";
import { resolveTest } from "./tests.js";

/** `files` are in the loader's order, so a name is defined before any file that uses it is read. */
export function resolvePolicy(
  files: readonly PolicyFile[],
  shared: Omit<Surroundings, "file" | "isEntry" | "expander" | "budget">,
): Policy {
  const budget = new Budget();
  const expander = new Expander(shared.reporter, budget);
  const builder = new PolicyBuilder();
  for (const file of files) {
    const around = { ...shared, budget, expander, file, isEntry: file === files.at(-1) };
    for (const statement of file.tree.statements) if (statement.kind === "let") expander.define(statement, file);
    for (const statement of file.tree.statements) builder.add(statement, around);
  }
  const { rules, settings, hook, runners, invariants, tests } = builder;
  return { scope: shared.scope, rules, settings: settings.build(), hook, runners, invariants, tests };
}

class PolicyBuilder {
  readonly rules: PolicyRule[] = [];
  readonly settings = new SettingsBuilder();
  readonly runners: Located<string>[] = [];
  readonly invariants: Invariant[] = [];
  readonly tests: PolicyTest[] = [];
  hook: HookSetting | undefined;

  add(statement: Statement, around: Surroundings): void {
    switch (statement.kind) {
      case "rule":
        for (const rule of resolveRule(statement, around)) this.rules.push(rule);
        return;
      case "mode":
      case "disable":
        return this.settings[statement.kind](statement, around);
      case "directory":
        return this.settings.directory(statement.value, around);
      case "set":
        return this.settings.set(statement, around);
      case "runner":
        return this.addRunners(statement.value, around);
      case "enforce":
        return this.enforce(statement, around);
      case "never":
        return this.addInvariants(statement, around);
      case "test":
        // A standard file's tests describe that file alone, and would fail a policy for being stricter than it.
        if (!around.file.isStd) this.tests.push(resolveTest(statement, around));
        return;
      case "let":
      case "use":
        return;
    }
  }

  private addInvariants(statement: NeverStatement, around: Surroundings): void {
    const shared = {
      mode: resolveMode(statement.mode, around),
      reason: statement.reason?.text,
      statement: around.file.source.locate(statement),
    };
    for (const selector of resolveTarget(statement.target, around)) {
      around.budget.spendRule(selector.pattern ?? "", shared.statement, shared.reason);
      this.invariants.push({ ...selector, ...shared });
    }
  }

  private addRunners(value: Value, { budget, expander, file, reporter }: Surroundings): void {
    for (const { value: runner, location } of expander.expand(value, file)) {
      if (runner.trim() === "") reporter.report(problems.emptyPattern("runner"), location);
      budget.spendRule(runner, location);
      this.runners.push({ value: runner.trim(), location });
    }
  }

  /** Enforcing wins over observing, so that a file cannot switch off the hook of one that it uses. */
  private enforce(statement: EnforceStatement, { file, reporter }: Surroundings): void {
    const location = file.source.locate(statement);
    const first = this.hook;
    const log = statement.log?.text;
    if (first?.log !== undefined && log !== undefined && first.log !== log) {
      reporter.report(problems.conflictingSetting("log", first.location), location);
    }
    if (first && first.observe !== statement.observe)
      reporter.report(problems.observeOverruled(first.location), location);
    this.hook = { observe: statement.observe && (first?.observe ?? true), log: first?.log ?? log, location };
  }
}
