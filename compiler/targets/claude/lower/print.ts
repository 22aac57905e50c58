// Prints a policy's patterns as Claude Code's rules, and checks that Claude Code reads each back as the same pattern.
import type { Subject } from "../../../../grammar/ast.js";
import type { Effect, Glob, Pattern, Scope } from "../../../../runtime/core/index.js";
import { parseHost, printHost } from "../../../../runtime/patterns.js";
import { commandPattern } from "../../../../runtime/shell/command/variants.js";
import type { Shell } from "../../../../runtime/targets/claude/matcher.js";
import { readPathRule } from "../../../../runtime/targets/claude/rules/path-rule.js";
import { readRule } from "../../../../runtime/targets/claude/rules/rule.js";
import { joinRule } from "../../../../runtime/targets/claude/rules/rule-text.js";
import { selectorOf } from "../../../../runtime/targets/claude/rules/table-rules.js";
import { parsePattern, splitPath } from "../../../policy/patterns.js";

const WHOLE_SUBJECT: Readonly<Record<Subject, string>> = {
  bash: "Bash",
  powershell: "PowerShell",
  read: "Read(//**)",
  edit: "Edit(//**)",
  fetch: "WebFetch",
  mcp: "mcp__*",
  agent: "Agent",
  skill: "Skill",
  tool: "*",
  native: "*",
};

/** `pattern` is undefined for `all`. The result is undefined for a path that the scope cannot express. */
export function printRule(subject: Subject, pattern: string | undefined, effect: Effect, scope: Scope) {
  if (pattern === undefined) return WHOLE_SUBJECT[subject];
  switch (subject) {
    case "bash":
    case "powershell":
      return commandRule(subject === "bash" ? "Bash" : "PowerShell", pattern);
    case "read":
    case "edit": {
      const path = nativePath(pattern, effect, scope);
      if (subject === "edit") return path && joinRule("Edit", path);
      return path && joinRule("Read", effect === "deny" ? atAnyDepth(path) : path);
    }
    case "fetch":
      return joinRule("WebFetch", `domain:${printHost(parseHost(pattern))}`);
    case "agent":
      return joinRule("Agent", pattern);
    case "skill":
      return joinRule("Skill", pattern.replace(/^([^*]*[^*: ])\*$/, "$1 *").replace(/:\*$/, "::*"));
    default:
      return pattern;
  }
}

/** In a native rule with a star, a backslash escapes, and `:*` at the end means ` *`. */
export function commandRule(shell: Shell, pattern: string): string {
  const text = commandPattern(pattern).glob.literals.join("*");
  return joinRule(shell, text.includes("*") ? text.replaceAll(/\\(?=[*\\])/g, "\\\\").replace(/:\*$/, ":**") : text);
}

/**
 * What goes between the parentheses of `Read(…)` or `Edit(…)`. Undefined where the scope cannot express it.
 * The part after the anchor stays as written: a typed pattern has lost its case, which the sandbox needs.
 */
export function nativePath(pattern: string, effect: Effect, scope: Scope): string | undefined {
  const { anchor, rest } = splitPath(pattern);
  // A lone star would name the whole tool.
  if (anchor === "./") return rest === "*" ? "**" : rest;
  if (anchor !== "/" || scope !== "user") return anchor + rest;
  // In user settings a single slash starts at `~/.claude`, so only a relative pattern that stays at the top will do.
  return rest === "**" || /\/./.test(readPathRule(rest, effect).gitignore) ? rest : undefined;
}

// States that a bare name such as `.env` matches at any depth. Permission rules read both forms alike, but on
// Linux the sandbox hides a bare name only at the top. This is for read denies alone: the sandbox drops an edit deny
// that has a glob, so there the bare name protects more. Seen with Claude Code 2.1.358.
function atAnyDepth(path: string): string {
  const { anchor, gitignore } = readPathRule(path, "deny");
  return anchor === "./" && !/\/.|^\*+$/.test(gitignore) && !/^(?:\.|\*\*)\//.test(path) ? `**/${path}` : path;
}

/** Whether Claude Code reads `native` as the pattern that it was printed from. */
export function readsBack(native: string, subject: Subject, text: string, effect: Effect, scope: Scope): boolean {
  if (subject === "native") return true;
  const meant = parsePattern(subject, text, effect);
  // `Bash(timeout:5)` also tests an input field, which only makes a deny or ask stricter.
  const read = readRule({ native, effect }).find(({ kind }) => kind !== "input");
  if (!meant || !read || (read.kind === "path" && read.negated)) return false;
  const selector = selectorOf(read);
  // `Bash(*)` is a rule for the whole tool.
  if (text === "*" && read.kind === "tool" && read.glob.literals.join("*") === WHOLE_SUBJECT[subject]) return true;
  // User settings have no project root, so the working directory stands in for it.
  const isRerooted = scope === "user" && meant.kind === "path" && meant.anchor === "/";
  const expected = isRerooted ? { ...meant, anchor: "./" as const } : meant;
  return selector.subject === (subject === "mcp" ? "tool" : subject) && keyOf(selector.pattern) === keyOf(expected);
}

/** The same for two patterns that match the same texts in the same way. */
function keyOf(pattern: Pattern | undefined): string {
  return JSON.stringify(pattern?.kind === "text" ? withSingleStars(pattern.glob) : pattern);
}

function withSingleStars({ literals, optionalTail }: Glob): Glob {
  return { literals: literals.filter((it, at) => it !== "" || at === 0 || at === literals.length - 1), optionalTail };
}
