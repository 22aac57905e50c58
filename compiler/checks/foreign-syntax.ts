import { quote } from "../../grammar/quote.js";
import { splitRule } from "../../runtime/targets/claude/rules/rule-text.js";
import { type Check, deadSeverity, eachPattern } from "./check.js";
import type { WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { hasPlainSubcommands } from "./specs/commands.js";
import { KNOWN_TOOLS, PATH_TOOLS } from "./tables/tools.js";

interface Mistake {
  readonly why: string;
  readonly help: string;
  /** The pattern to write, where that is certain. */
  readonly meant?: string;
}

export const foreignSyntax: Check = {
  slug: "foreign-syntax",
  summary: "A pattern is written as a whole native rule, a regular expression or a list.",
  isConclusive: true,
  run: eachPattern((rule) => {
    const { tool, content } = rule;
    if (content === undefined) return undefined;
    const isCommand = tool === "Bash" || tool === "PowerShell";
    const isPath = tool === "Read" || tool === "Edit";
    const mistake =
      wholeRule(rule, content) ?? (isCommand ? inCommand(content) : isPath ? inPath(rule, content) : undefined);
    if (!mistake) return undefined;
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} never matches: ${mistake.why}`,
      help: mistake.help,
      fix: mistake.meant === undefined ? undefined : repairGuard(rule, withContent(rule, mistake.meant)),
    };
  }),
};

/** `bash "Bash(git reset *)"`, as pasted from a settings file. */
function wholeRule(rule: WrittenRule, content: string): Mistake | undefined {
  const inner = splitRule(content);
  if (inner?.content === undefined) return undefined;
  const isSameTool = (PATH_TOOLS.get(inner.tool) ?? inner.tool).toLowerCase() === rule.tool.toLowerCase();
  if (!isSameTool && !KNOWN_TOOLS.has(inner.tool)) return undefined;
  const why = `${code(`${inner.tool}(…)`)} is taken as part of the pattern`;
  // A leading slash means something else in a policy's paths.
  if (!isSameTool || (!rule.isNative && inner.content.startsWith("/"))) {
    return { why, help: `write ${code(rule.origin ? `${rule.effect} native ${quote(content)}` : content)}` };
  }
  const meant = rule.isNative ? inner.content : inner.content.replace(/:\*$/, " *");
  return { why, help: `write ${code(withContent(rule, meant))}`, meant };
}

const REGEX: Mistake = { why: "a pattern is not a regular expression", help: "use `*` for any text" };
const LIST: Mistake = { why: "a pattern is not a list", help: "write a string of its own for each" };
const BRACES: Mistake = {
  why: "these braces are not expanded",
  help: "write a rule for each; a policy expands braces in double quotes",
};

/** Only the program and a subcommand are judged, since an argument may be any text. */
function inCommand(content: string): Mistake | undefined {
  const [program = "", subcommand = ""] = content.split(" ");
  const isPlain = hasPlainSubcommands(program) && !subcommand.startsWith("*");
  if (/^\^|^\.\*|^[\w-]+\\s[+*]/.test(program) || (isPlain && /^[a-z]*\.[*+]/.test(subcommand))) return REGEX;
  const names = isPlain ? [program, subcommand] : [program];
  if (names.some((name) => /^[\w-]*\{[\w-]*,/.test(name))) return BRACES;
  return names.some((name) => /^[a-z][\w-]*,/.test(name)) ? LIST : undefined;
}

function inPath({ isNative }: WrittenRule, content: string): Mistake | undefined {
  if (content.startsWith("^") || /\([^()|]*\|[^()]*\)/.test(content)) return REGEX;
  if (!content.includes("{") && /, ?(?:\*+[./]|\.[\w/]|~\/)/.test(content)) return LIST;
  if (isNative || !content.endsWith(":*")) return undefined;
  const meant = content.slice(0, -":*".length);
  return { why: "`:*` belongs in native Bash rules only", help: `write ${code(meant)}`, meant };
}
