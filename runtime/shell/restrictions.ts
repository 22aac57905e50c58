/* Deny and ask rules. They are tried on more spellings of a command than allow rules are. */
import type { Rule } from "../call.js";
import type { CommandForm, Matcher } from "../matcher.js";
import { MAX_WRAPPERS } from "./limits.js";
import { type Command, type Line, NONE, wholeText } from "./syntax/line.js";
import { EXACT, matchText, PATTERNS, spelling } from "./text.js";
import { ALLOW_RULES, baseName, DENY_RULES, unwrap, unwrapOnce, wrapperNamed } from "./wrappers.js";

/** The deny rule, or else the ask rule, that holds for one command. */
export function restrictCommand(command: Command, line: Line, rules: Matcher): Rule | undefined {
  if (!hasRestrictions(rules)) return undefined;
  const name = command.args[0]?.text ?? "";
  if (command.verbatim && !line.obstacle && !name.includes("/") && !wrapperNamed(name, DENY_RULES)) {
    return rules.command("deny", "Bash", command.text) ?? rules.command("ask", "Bash", command.text);
  }
  const texts = [...spellings(command, line)];
  return firstMatch("deny", texts, rules) ?? firstMatch("ask", texts, rules);
}

/** A rule that spans several commands. Its stars count only on a line with a pipe, or one that is too complex. */
export function restrictLine(line: Line, rules: Matcher): Rule | undefined {
  const { text, commands, segments, obstacle } = line;
  const first = commands[0];
  if (first?.verbatim && first.text.length === text.length) return undefined;
  const written = text.trim();
  if (!obstacle && segments.length === 1) {
    return firstMatch("deny", [written, wholeText(line, 0)], rules, EXACT);
  }
  if (!hasRestrictions(rules)) return undefined;
  const unwrapped =
    first && text.slice(0, first.start).trim() === "" ? first.args[unwrap(first.args, ALLOW_RULES)]?.start : 0;
  const wholes = unwrapped ? [wholeText(line, 0), wholeText(line, unwrapped)] : [wholeText(line, 0)];
  const compound = commands.length > segments.length ? segments : NONE;
  return (
    firstMatch("deny", wholes, rules) ??
    firstMatch("deny", [written, ...compound], rules, EXACT) ??
    firstMatch("ask", wholes, rules, obstacle ? undefined : PATTERNS) ??
    firstMatch("ask", compound, rules, EXACT)
  );
}

function hasRestrictions(rules: Matcher): boolean {
  return rules.has("deny", "Bash") || rules.has("ask", "Bash");
}

function firstMatch(
  effect: "deny" | "ask",
  texts: readonly string[],
  rules: Matcher,
  forms?: readonly CommandForm[],
): Rule | undefined {
  if (!rules.has(effect, "Bash")) return undefined;
  for (const text of texts) {
    const rule = forms ? rules.command(effect, "Bash", text, forms) : matchText(effect, text, rules);
    if (rule) return rule;
  }
  return undefined;
}

function spellings(command: Command, line: Line): Set<string> {
  const { args } = command;
  const texts = new Set([line.obstacle ? command.text : spelling(command)]);
  for (const at of layers(command)) {
    const [name = "", ...rest] = args.slice(at).map((arg) => arg.text);
    texts.add(spelling(command, at));
    texts.add([name, ...rest].join(" ")).add([baseName(name), ...rest].join(" "));
    if (!line.obstacle) continue;
    // What the client cannot read might expand to nothing.
    const known = args.slice(at + 1).filter((arg) => !arg.unknown);
    texts.add([baseName(name), ...known.map((arg) => arg.text)].join(" "));
  }
  return texts;
}

/** Where each command begins, from the outermost wrapper inwards. A run of harmless wrappers comes off in one go. */
function layers({ args }: Command): number[] {
  const starts = args.length > 0 ? [0] : [];
  for (let at = 0; starts.length <= MAX_WRAPPERS;) {
    const inner = Math.max(unwrap(args, ALLOW_RULES, at), unwrapOnce(args, at, DENY_RULES));
    if (inner === at) return starts;
    starts.push((at = inner));
  }
  return [...starts, unwrap(args, DENY_RULES)];
}
