import type { Subject } from "../../grammar/ast.js";
import { parseGitignore } from "../../runtime/patterns.js";
import { splitRule } from "../../runtime/targets/claude/rules/rule-text.js";
import type { Problem } from "../diagnostics/diagnostic.js";
import { problems } from "./problems.js";

/** Why a pattern could never match, and the pattern that was meant where that is plain. */
export interface Flaw {
  readonly problem: Problem;
  readonly meant?: string;
}

const NAME_OR_GLOB = /^[\w*-]+$/;

export function findFlaw(subject: Subject, pattern: string): Flaw | undefined {
  if (pattern === "") return { problem: problems.emptyPattern(subject) };
  switch (subject) {
    case "read":
    case "edit":
      return pathFlaw(pattern);
    case "fetch":
      return hostFlaw(pattern);
    case "mcp":
      return mcpFlaw(pattern);
    case "tool":
      return NAME_OR_GLOB.test(pattern) ? undefined : invalid(`\`${pattern}\` is not a tool's name`, TOOL_HELP);
    case "native":
      return splitRule(pattern)
        ? undefined
        : invalid(`Claude Code would skip \`${pattern}\` as malformed`, NATIVE_HELP);
    default:
      return undefined;
  }
}

const TOOL_HELP = "a name is letters, digits, `-` and `_`; for a rule in Claude Code's own syntax, use `native`";
const NATIVE_HELP = "a native rule is `Tool` or `Tool(pattern)`";

function invalid(message: string, help: string, meant?: string): Flaw {
  return { problem: problems.invalidPattern(message, help), meant };
}

function pathFlaw(path: string): Flaw | undefined {
  const never = (why: string, help: string, meant?: string) => ({
    problem: problems.invalidPath(`\`${path}\` would never match, since ${why}`, meant ? `write \`${meant}\`` : help),
    meant,
  });
  if (/^[a-z]:[\\/]/i.test(path)) {
    return never(
      "Claude Code spells drives as folders",
      "",
      `/${path.charAt(0).toLowerCase()}${forward(path.slice(2))}`,
    );
  }
  const variable = /^(?:\$\{?([A-Z_]+)\}?|%([A-Z_]+)%)(?=[\\/]|$)/.exec(path);
  if (variable) {
    const start = VARIABLES.get(variable[1] ?? variable[2] ?? "");
    return never(
      "variables are not expanded",
      "write the path out",
      start && start + forward(path.slice(variable[0].length)),
    );
  }
  if (/\\[\w.]/.test(path)) return never("a backslash only escapes", "", forward(path));
  if (path.split("/").includes("..")) {
    return never("a rule cannot reach above its start", "write the path from home (`~/…`) or from the root (`/…`)");
  }
  if (/^~[\w-]+\//.test(path)) return never("only `~/` is expanded", "write the path from the root (`/…`)");
  if (/^(?:\.\/)?!/.test(path))
    return never("`!` is not part of a policy's paths", "use `except` on the rule to narrow");
  const gitignore = `/${path.replace(/^(?:\.|~)?(?:\/+|$)/, "") || "*"}`;
  if (parseGitignore("./", gitignore)) return undefined;
  return never(
    "it is not a valid glob",
    "close each `[`, or write `\\[` for a bracket; leave out empty and `.` segments",
  );
}

const VARIABLES = new Map([
  ["HOME", "~"],
  ["USERPROFILE", "~"],
  ["PWD", "."],
  ["CLAUDE_PROJECT_DIR", "."],
]);

function forward(path: string): string {
  return path.replaceAll("\\", "/");
}

function hostFlaw(host: string): Flaw | undefined {
  if (/^(?:[\p{L}\p{M}\d_*.-]+|\[[\da-f:]+\])$/iu.test(host)) return undefined;
  const [, name, rest] = /^(?:domain:|[a-z*]+:\/\/)?([\w*.-]+)(.*)$/is.exec(host) ?? [];
  const help = `\`fetch\` matches a host name alone, with no scheme, port or path${name ? `: write \`${name}\`` : ""}`;
  // Dropping a port or a path would widen the rule, which is the author's call.
  return invalid(`\`${host}\` is not a host name`, help, /^(?:\/\**)?$/.test(rest ?? "") ? name : undefined);
}

function mcpFlaw(name: string): Flaw | undefined {
  if (name.startsWith("mcp__")) {
    return invalid(`\`${name}\` is a whole native name`, 'give the server, then the tools: `mcp "tracker" ["get_*"]`');
  }
  if (NAME_OR_GLOB.test(name)) return undefined;
  const meant = name.replaceAll(/[^\w*-]/g, "_");
  return invalid(
    `\`${name}\` is not an MCP name`,
    `Claude Code turns other characters into \`_\`: write \`${meant}\``,
    meant,
  );
}
