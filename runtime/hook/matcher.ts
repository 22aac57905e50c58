import type { Effect, Rule } from "../call.js";
import type { Context } from "../context.js";
import type { Access, Anchor, CommandForm, Listing, Matcher, NamedTool, Shell } from "../matcher.js";
import { foldCase } from "../paths/case.js";
import { WHOLE_TOOLS } from "../table/format.js";
import { LayeredMatcher } from "../table/layers.js";
import type { Case } from "./case.js";
import { mayCover } from "./command/exceptions.js";
import type { Invocation } from "./command/invocation.js";
import { callKeys, pathKeys } from "./keys.js";
import type { HookRule } from "./program.js";
import type { Key } from "./rules.js";

/** The context in which the allow rules that only the hook has count too. `commands` are what is being approved. */
export function withHookAllows(it: Case, commands: readonly Invocation[]): Context {
  return { ...it.context, rules: new LayeredMatcher([it.context.rules, new HookMatcher(it, ["allow"], commands)]) };
}

/** The context in which only the hook's deny and ask rules count, for one file. */
export function withHookRestrictions(it: Case, file: readonly Key[]): Context {
  return { ...it.context, rules: new HookMatcher(it, ["deny", "ask"], [], file) };
}

/** The hook's rules of some effects, with their clauses applied, for the checks that the client's model makes. */
class HookMatcher implements Listing {
  constructor(
    private readonly it: Case,
    private readonly effects: readonly Effect[],
    private readonly commands: readonly Invocation[],
    private readonly file?: readonly Key[],
  ) {}

  has(effect: Effect, tool: string): boolean {
    return this.effects.includes(effect) && this.it.rules.has(effect, tool);
  }

  tool(effect: Effect, name: string): Rule | undefined {
    return this.find(effect, [WHOLE_TOOLS, name], callKeys(this.it.call, this.it.input).flat());
  }

  input(): undefined {
    return undefined;
  }

  command(effect: Effect, shell: Shell, text: string, forms?: readonly CommandForm[]): Rule | undefined {
    const rule = this.find(effect, [shell, shell === "Bash" ? text : text.toLowerCase()]);
    return forms?.includes(rule?.native.includes("*") ? "wildcard" : "exact") === false ? undefined : rule;
  }

  path(effect: Effect, access: Access, anchor: Anchor, path: string): Rule | undefined {
    const { workspace, cwd } = this.it.context;
    const start = { "./": cwd, "/": workspace.root, "~/": workspace.home, "//": "/" }[anchor];
    const aliases = this.file ?? pathKeys(access, workspace.resolve(`./${path}`, start), this.it.context);
    return this.find(effect, [access, anchor + foldCase(path)], aliases);
  }

  host(effect: Effect, host: string): Rule | undefined {
    return this.find(effect, ["WebFetch", host]);
  }

  name(effect: Effect, tool: NamedTool, name: string): Rule | undefined {
    return this.find(effect, [tool, name]);
  }

  lists(): readonly (readonly Rule[])[] {
    return this.file ? [this.it.rules.all()] : [];
  }

  withoutBroadRules(): Matcher {
    return this;
  }

  private find(effect: Effect, key: Key, aliases?: readonly Key[]): Rule | undefined {
    if (!this.effects.includes(effect)) return undefined;
    return this.it.rules.matching(effect, [key], this.it, aliases).find((rule) => !this.isExcepted(rule))?.rule;
  }

  private isExcepted({ except = [] }: HookRule): boolean {
    const { cwd, workspace } = this.it.context;
    const where = { cwd, root: workspace.root, home: workspace.home };
    return except.some((pattern) => this.commands.some((command) => mayCover(pattern, command, where)));
  }
}
