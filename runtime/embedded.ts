// The engine as a program embeds it: with the program's own tools and values, and a policy that can be replaced.
import { type Call, type CallOptions, checkContext, type Decision, refuseMalformed } from "./call.js";
import type { Input } from "./core/index.js";
import { BUILT_IN_TOOLS, decideDeclared, readDeclarations, type ToolDeclarations } from "./declared-tools.js";
import type { Engine, EngineOptions } from "./engine.js";
import type { Table } from "./table/format.js";
import type { Answer } from "./targets/claude/hook.js";

/** Hears each decision, with the call and the options that it was made for. */
export type DecisionListener = (decision: Decision, call: Call, options: CallOptions) => unknown;

export interface EmbeddedOptions extends EngineOptions {
  /** Which of the program's own tools are a shell, a read, an edit or a fetch. */
  readonly tools?: ToolDeclarations;
  /** What `when context.NAME` tests. A call's own `context` is laid over it. */
  readonly context?: Input;
  /** Called by `decide`. If it throws, so does `decide`. */
  readonly onDecision?: DecisionListener;
}

export interface EmbeddedEngine extends Engine {
  /** Decides by `table` from now on. Added rules and directories stay. If it throws, the old policy stays too. */
  replacePolicy(table: Table): void;
}

/** `load` makes an engine for one table. */
export function embed(first: Table, options: EmbeddedOptions, load: (table: Table) => Engine): EmbeddedEngine {
  const tools = readDeclarations(options.tools);
  const addedRules: Table[] = [];
  const addedDirectories: string[] = [];
  let engine = load(first);

  const usesOf = (call: Call) => (tools.size === 0 || refuseMalformed(call) ? undefined : tools.get(call.tool));
  const shared = options.context && checkContext(options.context);
  function withContext(given: CallOptions = {}): CallOptions {
    const own = given.context && checkContext(given.context);
    return shared ? { ...given, context: { ...shared, ...own } } : given;
  }

  function run<Result extends Decision>(
    call: Call,
    given: CallOptions,
    method: (call: Call, options: CallOptions) => Result,
  ): Result {
    const uses = usesOf(call);
    return uses ? decideDeclared(uses, call, given, method) : method(call, given);
  }
  const decide = (call: Call, given: CallOptions) => run(call, given, (...args) => engine.decide(...args));

  /** Claude Code knows a declared tool only by name, so the hook answers all but what merely lacks an allow rule. */
  function answerDeclared(call: Call, given: CallOptions): Answer | undefined {
    const ifApproved = decide(call, { ...given, hook: "allow" });
    const decision = ifApproved.decision === "allow" ? decide(call, given) : ifApproved;
    const isUnlisted = ifApproved.decision === "allow" && decision.decision !== "allow" && !decision.updatedInput;
    return isUnlisted ? undefined : { ...decision, message: decision.reason, parts: [] };
  }

  return {
    decide(call, given) {
      const all = withContext(given);
      const decision = decide(call, all);
      options.onDecision?.(decision, call, all);
      return decision;
    },
    explain: (call, given) => run(call, withContext(given), (...args) => engine.explain(...args)),
    hookAnswer: (call, given) =>
      usesOf(call) ? answerDeclared(call, withContext(given)) : engine.hookAnswer(call, withContext(given)),
    removedTools(names) {
      const builtInsOf = (name: string) => (tools.get(name) ?? []).map(({ kind }) => BUILT_IN_TOOLS[kind].tool);
      return [...names].filter((name) => engine.removedTools([name, ...builtInsOf(name)]).length > 0);
    },
    addRules(table) {
      engine.addRules(table);
      addedRules.push(table);
    },
    addDirectories(paths) {
      engine.addDirectories(paths);
      addedDirectories.push(...paths);
    },
    replacePolicy(table) {
      const next = load(table);
      for (const added of addedRules) next.addRules(added);
      next.addDirectories(addedDirectories);
      engine = next;
    },
  };
}
