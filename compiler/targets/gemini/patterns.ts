/*
 * A rule's pattern as Gemini's: a tool's name, and RE2 over the call's arguments as JSON, with NUL around each field.
 * A deny or ask may match less than the rule does, since the hook supplies the rest, but should not match more.
 * Gemini refuses a quantifier after any group once a group has held one, so `(?:a|)` stands for `(?:a)?`.
 */
import type { Glob, HostPattern, PathPattern, PathToken, TableRule } from "../../../runtime/core/index.js";
import { matchesGlob } from "../../../runtime/core/index.js";
import { SHELL, TOOLS } from "../../../runtime/targets/gemini/tools.js";
import { usesOnly } from "../export.js";
import type { ExportContext } from "../target.js";

export interface Matcher {
  readonly toolName: string | readonly string[];
  readonly mcpName?: string;
  readonly commandRegex?: string;
  readonly argsPattern?: string;
}

export const EDIT_TOOLS = ["write_file", "replace"];
/** Gemini skips a rule with a longer pattern, or with a larger program. */
const LONGEST_PATTERN = 1500;

/** Undefined if Gemini has no form for the rule. */
export function matcherOf(rule: TableRule, context: ExportContext): Matcher | undefined {
  const matcher = usesOnly(rule, "with") ? bySubject(rule, context) : undefined;
  return (matcher?.commandRegex ?? matcher?.argsPattern ?? "").length > LONGEST_PATTERN ? undefined : matcher;
}

function bySubject(rule: TableRule, context: ExportContext): Matcher | undefined {
  const { subject, pattern } = rule;
  const { effect } = rule.rule;
  const glob = pattern?.kind === "text" ? pattern.glob : { literals: ["", ""] };
  const named = (toolName: string, field: string) => ({
    toolName,
    argsPattern: `\\x00"${field}":"${glob.literals.map(literal).join("[^\\x00]*")}"\\x00`,
  });
  if (subject === "tool") return toolMatcher(glob, effect === "allow");
  if (subject === "skill") return named("activate_skill", "name");
  if (subject === "fetch") return fetchMatcher(pattern?.kind === "host" ? pattern : undefined, effect === "allow");
  // An allow of a command or a path would also pass what only the hook can tell apart. Subagents need none.
  if (effect === "allow" || subject === "powershell") return undefined;
  if (subject === "agent") return named("invoke_agent", "agent_name");
  if (subject === "bash") return commandMatcher(glob, rule.with ?? []);
  const toolName = subject === "edit" ? EDIT_TOOLS : ["read_file", ...(effect === "deny" ? EDIT_TOOLS : [])];
  if (pattern?.kind !== "path") return { toolName };
  const path = pathRegex(pattern, context);
  return path === undefined ? undefined : { toolName, argsPattern: `(?i)\\x00"file_path":"${path}` };
}

/** Text as it stands inside a JSON string. */
export function literal(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replaceAll(/[\\.+*?()|[\]{}^$]/g, "\\$&");
}

/** Plain words of one command. Gemini matches the whole line too, where `.*` would run on into the next command. */
const WORDS = "[^\\x00\"'\\\\;&|<>()$`#]*";

function commandMatcher({ literals, optionalTail }: Glob, lists: readonly (readonly string[])[]): Matcher | undefined {
  const isOpen = literals.length > 1 && literals.at(-1) === "";
  const head = (isOpen ? literals.slice(0, -1) : literals).map(literal).join(WORDS);
  const [words, ...more] = lists.map((list) => list.filter((word) => !word.includes("*")).map(literal));
  if (!words) {
    const commandRegex = optionalTail ? `${head.slice(0, -1)}[ "]` : isOpen ? head || "." : `${head}"`;
    return { toolName: SHELL, commandRegex };
  }
  // The words of several lists may come in any order.
  if (more.length > 0 || words.length === 0 || !isOpen) return undefined;
  return { toolName: SHELL, commandRegex: `${head}(?:${WORDS} |)(?:${words.join("|")})[ "]` };
}

/** The path as a model would spell it. A project's files cannot hold its absolute path. */
function pathRegex({ anchor, segments, directoryOnly }: PathPattern, { scope, host }: ExportContext) {
  const isUsers = scope === "user";
  const start = {
    "//": "/",
    "~/": isUsers ? `${literal(host.home())}/` : '/(?:home|Users)/[^/"]+/',
    "/": isUsers ? undefined : "(?:\\./|)",
    "./": "(?:\\./|)",
  }[anchor];
  const tokens = segments.flatMap((segment) => (segment === "**" ? [] : segment));
  const isOdd = (token: PathToken) => token.kind === "one" && !token.regex.endsWith("[^/]");
  // A pattern that starts with a bare star would also match an absolute path, or a leading `./`.
  const isVague = anchor !== "//" && anchor !== "~/" && segments[0] !== "**" && segments[0]?.[0]?.kind !== "text";
  if (start === undefined || segments.at(-1) === "**" || segments.length === 0 || isVague || tokens.some(isOdd))
    return undefined;
  const spell = (token: PathToken) =>
    token.kind === "text" ? literal(token.text) : `[^/"]${token.kind === "star" ? "*" : ""}`;
  const names = segments.map((it) => (it === "**" ? '(?:[^"]*/|)' : `${it.map(spell).join("")}/`));
  const body = start + names.join("").slice(0, -1);
  // The folders above a project may have any name, so what follows a match counts only in a relative path.
  if (anchor !== "./") return `${body}${directoryOnly ? "/" : '[/"]'}`;
  const relative = body.replace('(?:\\./|)(?:[^"]*/|)', '(?:[^/"][^"]*/|)');
  return directoryOnly ? `${relative}/` : `(?:${body}"|${relative}/)`;
}

/** The commands that show a file, of those that Gemini runs with no rule. */
const PRINTERS = "base64|cat|cut|grep|head|nl|paste|rev|rg|sed|tac|tail|uniq";

/** Such a command, if it names a file that a `read` rule may stop. It matches more than the rule, and takes no clause. */
export function printingMatcher({ rule, subject, pattern }: TableRule): Matcher | undefined {
  if (rule.effect === "allow" || subject !== "read" || pattern?.kind !== "path" || pattern.anchor === "~/")
    return undefined;
  const name = pattern.segments.findLast((segment) => segment !== "**") ?? [];
  const spelled = name.map((token) => (token.kind === "text" ? literal(token.text) : "[^\\x00 /]*")).join("");
  const commandRegex = `(?i)(?:${PRINTERS})(?: [^\\x00]*|)[ /'"]${spelled}[ /'"\\\\]`;
  return commandRegex.length > LONGEST_PATTERN ? undefined : { toolName: SHELL, commandRegex };
}

/** The URLs are in a free text, so an allow takes one URL and no other. */
function fetchMatcher(pattern: HostPattern | undefined, isAllow: boolean): Matcher {
  const toolName = "web_fetch";
  if (!pattern) return { toolName };
  const labels = pattern.labels.map(({ literals }) => literals.map(literal).join("[a-z0-9-]*"));
  const url = `https?://${pattern.subdomains ? "[a-z0-9.-]+\\." : ""}${labels.join("\\.")}`;
  if (!isAllow) return { toolName, argsPattern: `(?i)[ "]${url}[/:?# "]` };
  const text = "[^:\\x00]*";
  const order = '(?:,\\x00"wait_for_previous":[a-z]+\\x00|)';
  return { toolName, argsPattern: `^\\{\\x00"prompt":"(?:${text} |)${url}(?:[/ ]${text}|)"\\x00${order}\\}$` };
}

/** Gemini's rules name an MCP tool exactly, or take a whole server. */
function toolMatcher(glob: Glob, isAllow: boolean): Matcher | undefined {
  const text = glob.literals.join("*");
  if (text === "mcp__*") return { toolName: "*", mcpName: "*" };
  const [, mcpName, tool] = /^mcp__([\w-]+?)__([\w-]+|\*)$/.exec(text) ?? [];
  if (mcpName && tool) {
    // A short name can bring a warning about a typo, but with a `_` in it the long one could be another server's.
    const isShort = tool === "*" || `${mcpName}${tool}`.includes("_");
    return isShort ? { toolName: tool, mcpName } : { toolName: `mcp_${mcpName}_${tool}` };
  }
  // The hook approves commands and edits, since protected paths hold even under a rule for the whole tool.
  const names = [...TOOLS]
    .filter(([, name]) => matchesGlob(glob, name) && (!isAllow || name === "WebFetch" || name === "Skill"))
    .map(([name]) => name);
  return names.length > 0 ? { toolName: names } : undefined;
}
