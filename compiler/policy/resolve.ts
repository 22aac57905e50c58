import type { EnforceStatement, NeverStatement, Statement, Value } from "../../grammar/ast.js";
import { TARGET_NAMES, type TargetName } from "../../runtime/targets/names.js";
import { Budget } from "./budget.js";
import type { ResolveContext } from "./context.js";
import { Expander } from "./expand.js";
import type { PolicyFile } from "./load.js";
import { resolveMode } from "./modes.js";
import type { Params } from "./params.js";
import type { HookSetting, Invariant, Located, Policy, PolicyRule, PolicyTest } from "./policy.js";
import { problems } from "./problems.js";
import { qualify, resolveActivities, resolveRule } from "./rules.js";
import { resolvePatterns, resolveTarget } from "./selectors.js";
import { SettingsBuilder } from "./settings.js";
import { resolveTargetNames } from "./targets.js";
import { resolveTest } from "./tests.js";
import { Waivers } from "./waivers.js";

/** `files` are in the loader's order, so a name is defined before any file that uses it is read. */
export function resolvePolicy(
  files: readonly PolicyFile[],
  shared: Omit<ResolveContext, "file" | "isEntry" | "expander" | "budget">,
  params: Params = {},
): Policy {
  const budget = new Budget();
  const expander = new Expander(shared.reporter, budget);
  for (const entry of files.slice(-1)) expander.defineParams(params, entry);
  const builder = new PolicyBuilder();
  for (const file of files) {
    const context = { ...shared, budget, expander, file, isEntry: file === files.at(-1) };
    for (const statement of file.tree.statements) if (statement.kind === "let") expander.define(statement, file);
    for (const statement of file.tree.statements) builder.add(statement, context);
  }
  const { settings, runners, invariants, tests } = builder;
  const rules = builder.waivers.apply(files, builder.rules, { budget, reporter: shared.reporter });
  const waivers = builder.waivers.all;
  const named = TARGET_NAMES.filter((name) => builder.targets.some(({ value }) => value === name));
  const targets = named.length > 0 ? named : (["claude"] as const);
  const other = builder.targets.find(({ value }) => value !== "claude");
  const hook = builder.hook ?? (other && { observe: false, location: other.location });
  return {
    scope: shared.scope,
    rules,
    settings: settings.build(shared),
    hook,
    targets,
    runners,
    waivers,
    invariants,
    tests,
  };
}

class PolicyBuilder {
  readonly rules: [PolicyRule, PolicyFile][] = [];
  readonly waivers = new Waivers();
  readonly settings = new SettingsBuilder();
  readonly runners: Located<string>[] = [];
  readonly invariants: Invariant[] = [];
  readonly tests: PolicyTest[] = [];
  readonly targets: Located<TargetName>[] = [];
  hook: HookSetting | undefined;

  add(statement: Statement, context: ResolveContext): void {
    switch (statement.kind) {
      case "rule":
        for (const rule of resolveRule(statement, context)) this.rules.push([rule, context.file]);
        return;
      case "waive":
        return this.waivers.add(statement, context);
      case "mode":
      case "disable":
        return this.settings[statement.kind](statement, context);
      case "directory":
        return this.settings.directory(statement.value, context);
      case "set":
        return this.settings.set(statement, context);
      case "runner":
        return this.addRunners(statement.value, context);
      case "target":
        this.targets.push(...resolveTargetNames(statement.value, context));
        return;
      case "enforce":
        return this.enforce(statement, context);
      case "never":
        return this.addInvariants(statement, context);
      case "test":
        // A standard file's tests describe that file alone, and would fail a policy for being stricter than it.
        if (!context.file.isStd) this.tests.push(resolveTest(statement, context));
        return;
      case "let":
      case "use":
        return;
    }
  }

  private addInvariants(statement: NeverStatement, context: ResolveContext): void {
    const shared = {
      mode: resolveMode(statement.mode, context),
      that: statement.that && resolveActivities(statement.that, context),
      reason: statement.reason?.text,
      statement: context.file.source.locate(statement),
    };
    const { target } = statement;
    if (statement.that && target.subject.text !== "bash")
      context.reporter.report(problems.misplacedThat(), context.file.source.locate(statement.that));
    const except = statement.except && resolvePatterns(target.subject.text, statement.except, context);
    if (except && target.subject.text === "native")
      context.reporter.report(problems.clauseOnNative("except"), shared.statement);
    for (const selector of resolveTarget(target, context)) {
      for (const { value } of except ?? []) context.budget.spendRule(value, shared.statement);
      context.budget.spendRule(selector.pattern ?? "", shared.statement, shared.reason);
      this.invariants.push({ ...selector, ...shared, ...(except && { except: qualify(except, target, selector) }) });
    }
  }

  private addRunners(value: Value, { budget, expander, file, reporter }: ResolveContext): void {
    for (const { value: runner, location } of expander.expand(value, file, "command")) {
      if (runner.trim() === "") reporter.report(problems.emptyPattern("runner"), location);
      budget.spendRule(runner, location);
      this.runners.push({ value: runner.trim(), location });
    }
  }

  /** Enforcing wins over observing, so that a file cannot switch off the hook of one that it uses. */
  private enforce(statement: EnforceStatement, { file, reporter }: ResolveContext): void {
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
