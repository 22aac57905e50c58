import { EFFECTS, type Rule } from "../../runtime/call.js";
import { directoryOptions } from "../../runtime/hook/knowledge/index.js";
import { anchoredStart } from "../../runtime/paths/anchored-start.js";
import type { HookProgram } from "../../runtime/hook/program.js";
import { type Table, WHOLE_TOOLS } from "../../runtime/table/format.js";
import type { Pattern } from "../native/pattern.js";
import { readRule } from "../native/rule.js";
import { globRegex } from "../table/regex.js";
import type { Screen, Tree } from "./screen.js";
import { buildTriggers } from "./triggers.js";
import { toolsOf } from "./withhold.js";

const FILE_TOOLS = "^(?:Read|Grep|Glob|Edit|Write|NotebookEdit)$";

/** Undefined if every call has to reach the engine, to be logged. */
export function buildScreen({ rules, hook }: Table): Screen | undefined {
  if (!hook || hook.observe || hook.log !== undefined) return undefined;
  const restrictions = rules.filter(({ effect }) => effect !== "allow");
  const explained = restrictions.filter(({ reason }) => reason !== undefined).flatMap((rule) => readRule(rule));
  const worded = explained
    .filter(({ kind }) => kind !== "path" && kind !== "command")
    .flatMap(toolsOf)
    .map(globRegex);
  const heeded = [...restrictions, ...hook.rules.map(({ rule }) => rule)];
  const needles = [...new Set(heeded.flatMap((rule) => readRule(rule)).flatMap(needleOf))];
  return {
    tools: [...new Set(["^(?:Monitor|PowerShell)$", ...hookedTools(hook), ...worded])].map(withoutGroups).join("|"),
    needles,
    starts: startsOf(heeded),
    movingOptions: ` (?:${directoryOptions().join("|")})`,
    triggers: buildTriggers(hook, needles.length > 0),
  };
}

function startsOf(rules: readonly Rule[]): Tree {
  const branch = (): Tree => Object.create(null) as Tree;
  const tree = branch();
  for (const { anchor, literal } of rules.flatMap((rule) => anchoredStart(rule) ?? [])) {
    [anchor, ...literal.split("/").filter(Boolean)].reduce((parent, name) => (parent[name] ??= branch()), tree);
  }
  return tree;
}

/** Back references do not survive joining, so a glob with inner stars stands for every tool. */
function withoutGroups(regex: string): string {
  return regex.includes("(?=") ? "^" : regex;
}

function hookedTools({ buckets }: HookProgram): string[] {
  return Object.entries(buckets).flatMap(([name, bucket]) => {
    if (name === "Read" || name === "Edit") return [FILE_TOOLS];
    if (name !== WHOLE_TOOLS) return name === "Bash" ? [] : [`^${name}$`];
    return EFFECTS.flatMap((effect) =>
      Object.values(bucket[effect] ?? {}).flatMap((rows) => rows.map(({ regex }) => regex)),
    );
  });
}

/** The longest text within one segment, since a path may have `//` or `/./` between its segments. */
function needleOf(pattern: Pattern): string[] {
  if (pattern.kind !== "path" || pattern.negated) return [];
  const tokens = pattern.segments.flatMap((segment) => (segment === "**" ? [] : segment));
  const texts = tokens.flatMap((token) => (token.kind === "text" && /^[\w.-]+$/.test(token.text) ? [token.text] : []));
  return [texts.reduce((longest, text) => (text.length > longest.length ? text : longest), "")];
}
