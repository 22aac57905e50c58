import type { Anchor, Effect, Input, Rule } from "../../core/index.js";

export type Shell = "Bash" | "PowerShell";
export type Access = "Read" | "Edit";
export type NamedTool = "Agent" | "Skill";

/** How a command rule is written: `make build`, `go test:*` or `git * main`. Claude Code treats each a little differently. */
export type CommandForm = "exact" | "prefix" | "wildcard";

/** Finds the earliest rule that matches. `TableMatcher` is the fast one, and `PlainMatcher` checks it. */
export interface Matcher {
  /** Whether there is any rule with a pattern for this tool, so that callers can skip work. */
  has(effect: Effect, tool: Shell | Access | NamedTool | "WebFetch"): boolean;
  /** A rule for the whole tool: its name, a name glob or its MCP server. `bareOnly` leaves out `Tool(*)`. */
  tool(effect: Effect, name: string, bareOnly?: boolean): Rule | undefined;
  /** A `Tool(field:value)` rule. */
  input(effect: Effect, tool: string, input: Input): Rule | undefined;
  /** Matches the text as it is; `forms` limits the rules considered. */
  command(effect: Effect, shell: Shell, text: string, forms?: readonly CommandForm[]): Rule | undefined;
  /** `path` is relative to the anchor, normalised and not empty. */
  path(effect: Effect, access: Access, anchor: Anchor, path: string): Rule | undefined;
  /** `host` is lowercase, with no port or trailing dot. */
  host(effect: Effect, host: string): Rule | undefined;
  name(effect: Effect, tool: NamedTool, name: string): Rule | undefined;
  /** The same rules, less the broad allow rules that `auto` mode drops. */
  withoutBroadRules(): Matcher;
}

/** A matcher that can list its rules as they were written, one list for each table. Any with deny or ask rules must. */
export interface Listing extends Matcher {
  lists(): readonly (readonly Rule[])[];
}

export function listsOf(matcher: Matcher | Listing): readonly (readonly Rule[])[] {
  return "lists" in matcher ? matcher.lists() : [];
}
