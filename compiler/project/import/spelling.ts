import { quote } from "../../../grammar/index.js";
import type { Scope } from "../../../runtime/core/index.js";
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { readInputTest } from "../../../runtime/targets/claude/rules/tools.js";
import { type Place, policyPath } from "../../targets/claude/meaning.js";
import { checkClaims, compilesTo } from "./round-trip.js";

/** A rule in a policy's words. Rules with the same head can share a statement. */
export interface Spelling {
  /** What stands between the effect and the value, such as `bash` or `mcp "tracker"`. */
  readonly head: string;
  /** Undefined for `all`. */
  readonly value?: string;
}

const WHOLE_SUBJECTS = new Map([
  ["Bash", "bash"],
  ["PowerShell", "powershell"],
  ["WebFetch", "fetch"],
  ["Agent", "agent"],
  ["Skill", "skill"],
  ["mcp__*", "mcp"],
  ["*", "tool"],
]);

const AGENT_FIELDS = new Set(["model", "subagent_type", "isolation", "run_in_background", "description", "prompt"]);

/** Compiling many statements at once is quicker, and one that fails spoils no more than this many. */
const BATCH = 100;

/** For each rule, the first of its possible spellings that is exact. A rule that has none is absent. */
export function spell(natives: readonly string[], place: Place): Map<string, Spelling> {
  const rules = [...new Set(natives)].map((native) => ({ native, options: candidates(native, place.scope) }));
  const written = (it: Spelling) => statementOf(it, place);
  const spellings = new Map<string, Spelling>();
  for (let start = 0; start < rules.length; start += BATCH) {
    const batch = rules.slice(start, start + BATCH);
    const claims = batch.map(({ native, options: [first] }) => ({
      statement: first ? written(first) : "",
      originals: [native],
    }));
    const firstHolds = checkClaims(claims, place);
    for (const [at, { native, options }] of batch.entries()) {
      const exact = firstHolds[at] ? options[0] : options.find((it) => compilesTo(written(it), [native], place));
      if (exact) spellings.set(native, exact);
    }
  }
  return spellings;
}

export function statementOf({ head, value }: Spelling, { effect }: Place): string {
  return `${effect} ${head} ${value === undefined ? "all" : quote(value)}`;
}

function candidates(native: string, scope: Scope): Spelling[] {
  const rule = splitRule(native);
  if (!rule) return [];
  const { tool, content } = rule;
  return [
    ...(content === undefined || content === "*" ? toolSpellings(tool) : conditionSpellings(tool, content)),
    ...(content === undefined ? [] : contentSpellings(tool, content, scope)),
    { head: "native", value: native },
  ];
}

function toolSpellings(tool: string): Spelling[] {
  const subject = WHOLE_SUBJECTS.get(tool);
  if (subject) return [{ head: subject }];
  const [, server, name = "*"] = /^mcp__(.+?)(?:__(.+))?$/.exec(tool) ?? [];
  const plain = { head: "tool", value: tool };
  if (server === undefined) return [plain];
  return [name === "*" ? { head: "mcp", value: server } : { head: `mcp ${quote(server)}`, value: name }, plain];
}

/** A colon is also part of commands, URLs and the names of plugins, where `when` would be exact but misleading. */
function conditionSpellings(tool: string, content: string): Spelling[] {
  const { field = "", value = "" } = readInputTest(tool, content) ?? {};
  const isOther = tool === "Skill" || (tool === "Agent" && !AGENT_FIELDS.has(field)) || content === "timeout:*";
  if (isOther || !/^[a-z]\w+$/.test(field) || value.startsWith("//")) return [];
  return [{ head: `tool ${quote(tool)} when input.${field} =`, value }];
}

function contentSpellings(tool: string, content: string, scope: Scope): Spelling[] {
  const head = tool.toLowerCase();
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return [{ head, value: content.replace(/:\*$/, " *") }];
    case "Read":
    case "Edit":
      return [content === "//**" ? { head } : { head, value: policyPath(content, scope) }];
    case "WebFetch":
      return [{ head: "fetch", value: content.replace(/^domain:/, "") }];
    case "Agent":
    case "Skill":
      return [{ head, value: content.replace(/^\//, "").replace(/:\*$/, "*") }];
    default:
      return [];
  }
}
