import { type Check, deadSeverity, eachPattern, type Fault } from "./check.js";
import type { CheckContext } from "./context/context.js";
import { isProjectRule, patternOf, type WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { colonUseAfter } from "./specs/colons.js";
import { endsInPlainWord, hasPlainSubcommands } from "./specs/commands.js";

interface Mistake {
  readonly why: string;
  readonly meant: string;
  /** The colon may be part of a name, as in `rake db:* --trace`, and then the rule works. */
  readonly isDoubtful?: boolean;
}

export const misplacedColon: Check = {
  slug: "misplaced-colon",
  summary: "A colon in a command rule does not mean what it seems to.",
  isConclusive: true,
  run(context) {
    const guards = context.rules.filter(({ effect }) => effect !== "allow");
    const guarded = new Set(guards.map(({ content = "" }) => content.replace(/ ?\*$/, "")));
    return eachPattern((rule) => {
      const { content } = rule;
      if (!content?.includes(":") || !patternOf(rule, "command") || patternOf(rule, "input")) return undefined;
      const mistake = (rule.isNative ? badPrefix(content) : undefined) ?? literalColon(rule, content);
      if (mistake) return describe(rule, mistake);
      return rule.isNative ? undefined : nativeHabit(rule, content, guarded, context);
    })(context);
  },
};

function describe(rule: WrittenRule, { why, meant: content, isDoubtful }: Mistake): Fault {
  const meant = withContent(rule, content);
  if (isDoubtful) {
    const help = `unless the colon is part of a name, write ${code(meant)}`;
    return { severity: "warning", message: `${show(rule)} may miss what it was meant for: ${why}`, help };
  }
  const message = `${show(rule)} misses what it was meant for: ${why}`;
  return { severity: deadSeverity(rule), message, help: `write ${code(meant)}`, fix: repairGuard(rule, meant) };
}

/**
 * A policy's `:*` where a colon is not ruled out. `:**` matches the same, and says that the colon is meant. So does a
 * second guard for the command without the colon, which `guarded` holds.
 */
function nativeHabit(
  rule: WrittenRule,
  content: string,
  guarded: ReadonlySet<string>,
  { project }: CheckContext,
): Fault | undefined {
  const at = content.search(/:\*(?: |$)/);
  const [command, rest] = [content.slice(0, at), content.slice(at + ":*".length)];
  if (at < 0 || guarded.has(command)) return undefined;
  const use = colonUseAfter(command, (program) => (isProjectRule(rule) ? project.tasksOf(program) : []));
  if (use === "usual" || (use === "possible" && rule.effect === "allow")) return undefined;
  return {
    severity: use === "unlikely" ? deadSeverity(rule) : "warning",
    message: `${show(rule)} misses ${code(command)}: in a policy a colon is just a colon`,
    help: `write ${code(`${command} *${rest}`)} for that command, or ${code(`${command}:**${rest}`)} if the colon is meant`,
  };
}

/** The ending `:*` means that the text before it is literal, and that a space or nothing follows. */
function badPrefix(content: string): Mistake | undefined {
  if (!content.endsWith(":*")) return undefined;
  const prefix = content.slice(0, -2);
  const [last = "", before] = prefix.split(" ").reverse();
  if (prefix.includes("*")) {
    // The colon is likely part of the command in `git push * :*` and in `scp * me@host:*`.
    const isRemote = (before === "*" && /^\w*$/.test(last)) || last.includes("@");
    const meant = prefix.endsWith("*") ? prefix : `${isRemote ? content : prefix}*`;
    return { why: "before a final `:*`, a star is just a star", meant };
  }
  const isUnfinished = last.endsWith("=") || last.endsWith("://localhost") || (!before && last.endsWith("/"));
  return isUnfinished ? { why: `a final \`:*\` wants a space after ${code(prefix)}`, meant: `${prefix}*` } : undefined;
}

/** A colon where a space was meant. */
function literalColon({ isNative }: WrittenRule, content: string): Mistake | undefined {
  const [body, ending] = isNative && content.endsWith(":*") ? [content.slice(0, -2), ":*"] : [content, ""];
  const words = body.split(" ");
  const early = words.findIndex(cannotHoldColon);
  const certain = early < 0 && !isNative && endsInNativePrefix(content) ? words.length - 1 : early;
  const at = certain < 0 && isNative ? words.findIndex(looksLikePrefixEnd) : certain;
  if (at < 0 || /["']/.test(words.slice(0, at).join(""))) return undefined;
  const meant = words.with(at, words[at]?.replace(":", " ") ?? "").join(" ") + ending;
  const why = isNative
    ? "only a final `:*` is special, and any other colon is just a colon"
    : "in a policy a colon is just a colon";
  return { why, meant, isDoubtful: certain < 0 };
}

/** A program, a script, a plain subcommand or a flag, with a colon after it. */
function cannotHoldColon(word: string, at: number, [program = ""]: readonly string[]): boolean {
  const isName = at <= (hasPlainSubcommands(program) ? 1 : 0);
  const isScript = at === 0 && /^[\w./~+-]{2,}:\*$/.test(word);
  return isScript || (isName && /^[a-z][\w.-]+:./i.test(word)) || /^-[\w-]+:\*$/.test(word);
}

/** A policy's pattern ends in `:*`, where that can only have been meant as in a settings file. */
function endsInNativePrefix(content: string): boolean {
  return / [\w./~-]+:\*$/.test(content) && endsInPlainWord(content.slice(0, -":*".length));
}

/** After `run` such a word is a family of scripts. */
function looksLikePrefixEnd(word: string, at: number, words: readonly string[]): boolean {
  return /^[\w-]+:\*$/.test(word) && words[at - 1] !== "run";
}
