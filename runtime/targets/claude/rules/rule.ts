import { type Effect, readGlob, type Rule } from "../../../core/index.js";
import { parseHost, parseToolName } from "../../../patterns.js";
import type { Shell } from "../matcher.js";
import { readPathPattern, readPathRule } from "./path-rule.js";
import type { CommandPattern, Pattern } from "./pattern.js";
import { rejection, splitRule } from "./rule-text.js";
import { readInputTest } from "./tools.js";

export type NativeRule = Pick<Rule, "native" | "effect" | "base"> & Partial<Pick<Rule, "source">>;

/** What Claude Code makes of a rule. It has no patterns if it is malformed or does nothing. */
export function readRule(rule: NativeRule): Pattern[] {
  const text = splitRule(rule.native);
  if (!text || rejection(rule.native, rule.source)) return [];
  const { tool, content } = text;
  if (content === undefined || content === "*") return readToolName(tool, rule.effect, content === "*");
  const main = readContent(tool, content, rule);
  const test = rule.effect === "allow" ? undefined : readInputTest(tool, content);
  const input: Pattern | undefined = test && { kind: "input", tool, field: test.field, glob: readGlob(test.value) };
  return [main, input].filter((pattern) => pattern !== undefined);
}

function readToolName(name: string, effect: Effect, starred: boolean): Pattern[] {
  if (effect === "allow" && name.includes("*") && !/^mcp__[^*]+?__/.test(name)) return [];
  return [{ kind: "tool", glob: parseToolName(name), ...(starred && effect === "allow" && { starred }) }];
}

function readContent(tool: string, content: string, { effect, base }: NativeRule): Pattern | undefined {
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return readCommandPattern(tool, content);
    case "Read":
    case "Edit":
      return readPathPattern(tool, readPathRule(content, effect, base));
    case "WebFetch":
      return content.startsWith("domain:") ? parseHost(content.slice("domain:".length)) : undefined;
    case "Agent":
      return effect === "deny" ? { kind: "name", tool, glob: { literals: [content] } } : undefined;
    case "Skill":
      return effect === "ask" ? undefined : readSkill(content.replace(/^\//, ""));
    default:
      return undefined;
  }
}

function readSkill(name: string): Pattern {
  return { kind: "name", tool: "Skill", glob: { literals: /[ :]\*$/.test(name) ? [name.slice(0, -2), ""] : [name] } };
}

/** Reads what stands between the parentheses of `Bash(…)` or `PowerShell(…)`. */
export function readCommandPattern(shell: Shell, written: string): CommandPattern {
  const content = shell === "Bash" ? written : written.toLowerCase();
  if (content.length > 2 && content.endsWith(":*")) {
    const prefix = content.slice(0, -2).replaceAll(/[ \t]+/g, " ");
    return { kind: "command", shell, form: "prefix", glob: { literals: [`${prefix} `, ""], optionalTail: true } };
  }
  const literals = splitAtStars(content.trim().replaceAll(/[ \t]+/g, " "));
  if (literals.length === 1) return { kind: "command", shell, form: "exact", glob: { literals: [content] } };
  const optionalTail = literals.length === 2 && literals[1] === "" && literals[0]?.endsWith(" ");
  return { kind: "command", shell, form: "wildcard", glob: optionalTail ? { literals, optionalTail } : { literals } };
}

function splitAtStars(pattern: string): string[] {
  const literals = [""];
  for (const [token] of pattern.matchAll(/\\[*\\]|\*|[^*\\]+|\\/g)) {
    if (token === "*") literals.push("");
    else literals[literals.length - 1] += /^\\./.test(token) ? token.slice(1) : token;
  }
  return literals;
}

const WHOLE_TOOLS = new Set(["Bash", "PowerShell", "Agent", "Monitor"]);

const RUNS_ANYTHING = new Set(
  `python,python2,python3,node,deno,tsx,ruby,perl,php,lua,bash,sh,zsh,fish,pwsh,powershell,eval,exec,env,xargs,sudo,ssh,
  npx,bunx,npm run,yarn run,pnpm run,bun run`.split(/,\s*/),
);

/** Whether an allow rule grants so much that `auto` mode drops it. */
export function isBroad(pattern: Pattern): boolean {
  if (pattern.kind === "tool") return WHOLE_TOOLS.has(pattern.glob.literals.join("*"));
  if (pattern.kind !== "command" || pattern.glob.literals.at(-1) !== "") return false;
  const command = (pattern.glob.literals[0] ?? "").trim();
  return command === "" || RUNS_ANYTHING.has(command.replace(/ -.*/s, ""));
}
