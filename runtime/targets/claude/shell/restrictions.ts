/* Deny and ask rules. They are tried on more variants of a command than allow rules are. */
import { baseName, type Rule } from "../../../core/index.js";
import type { CommandForm, Matcher } from "../matcher.js";
import { MAX_WRAPPERS } from "./limits.js";
import { type Command, joined, type Line, NONE, wholeText } from "./syntax/line.js";
import { commandText, EXACT, matchText } from "./text.js";
import { ALLOW_RULES, DENY_RULES, unwrap, unwrapOnce, wrapperNamed } from "./wrappers.js";

/** The deny rule, or else the ask rule, that holds for one command. */
export function restrictCommand(command: Command, line: Line, rules: Matcher): Rule | undefined {
  if (!rules.has("deny", "Bash") && !rules.has("ask", "Bash")) return undefined;
  const name = command.args[0]?.text ?? "";
  if (command.verbatim && !line.cannotApprove && !name.includes("/") && !wrapperNamed(name, DENY_RULES)) {
    return rules.command("deny", "Bash", command.text) ?? rules.command("ask", "Bash", command.text);
  }
  const texts = commandVariants(command, line);
  return firstMatch("deny", texts, rules) ?? firstMatch("ask", texts, rules);
}

/** A rule that spans several commands. Its stars count only on a line with a pipe, or one that is too complex. */
export function restrictLine(effect: "deny" | "ask", line: Line, rules: Matcher): Rule | undefined {
  const { text, commands, segments, cannotApprove } = line;
  const first = commands[0];
  if ((first?.verbatim && first.text.length === text.length) || !rules.has(effect, "Bash")) return undefined;
  if (cannotApprove || segments.length > 1) {
    const compound = commands.length > segments.length ? segments : NONE;
    const exact = effect === "deny" ? [text.trim(), ...compound] : compound;
    return firstMatch(effect, wholeTexts(line), rules) ?? firstMatch(effect, exact, rules, EXACT);
  }
  if (effect === "ask") return undefined;
  const isBare = line.plain && commands.every(({ end, tail }) => end === tail);
  return firstMatch(effect, isBare ? segments : [...segments, wholeText(line, 0)], rules, EXACT);
}

/** The line, and the line without the harmless wrappers and the assignments that it starts with. */
function wholeTexts(line: Line): string[] {
  const first = line.commands[0];
  const leads = first && line.text.slice(0, first.start).trim() === "";
  const start = leads ? first.args[unwrap(first.args, ALLOW_RULES)]?.start : undefined;
  return start ? [wholeText(line, 0), wholeText(line, start)] : [wholeText(line, 0)];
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

function commandVariants(command: Command, line: Line): string[] {
  const { args } = command;
  const texts = [line.cannotApprove ? command.text : commandText(command)];
  // Claude Code also takes a line continuation for a space.
  if (line.cannotApprove && command.text.includes("\\\n")) texts.push(command.text.replaceAll("\\\n", " "));
  const add = (text: string) => texts.includes(text) || texts.push(text);
  for (const at of layers(command)) {
    const name = args[at]?.text ?? "";
    const words = joined(args, at);
    add(commandText(command, at));
    add(words);
    if (name.includes("/")) add(baseName(name) + words.slice(name.length));
    // What Claude Code cannot read might expand to nothing.
    if (line.cannotApprove)
      add(
        [
          baseName(name),
          ...args
            .slice(at + 1)
            .filter((arg) => !arg.unknown)
            .map((arg) => arg.text),
        ].join(" "),
      );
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
