import { type Check, deadSeverity, eachRule } from "./check.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { patternOf, type WrittenRule } from "./scene/rules.js";
import { PLAIN_SUBCOMMANDS } from "./tables/commands.js";

interface Mistake {
  readonly why: string;
  readonly meant: string;
}

export const misplacedColon: Check = {
  slug: "misplaced-colon",
  summary: "A colon in a command rule does not mean what it seems to.",
  isConclusive: true,
  run: eachRule((rule) => {
    const { content } = rule;
    if (content === undefined || !patternOf(rule, "command") || patternOf(rule, "input")) return undefined;
    const mistake = (rule.isNative ? badPrefix(content) : undefined) ?? literalColon(rule, content);
    if (!mistake) return undefined;
    const meant = withContent(rule, mistake.meant);
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} misses what it was meant for: ${mistake.why}`,
      help: `write ${code(meant)}`,
      fix: repairGuard(rule, meant),
    };
  }),
};

/** The ending `:*` means that the text before it is literal, and that a space or nothing follows. */
function badPrefix(content: string): Mistake | undefined {
  if (!content.endsWith(":*")) return undefined;
  const prefix = content.slice(0, -2);
  if (prefix.includes("*")) {
    // The colon is likely part of the command in `git push * :*` and in `scp * me@host:*`.
    const meant = prefix.endsWith("*") ? prefix : /\* \w*$|@\S+$/.test(prefix) ? `${content}*` : `${prefix}*`;
    return { why: "before a final `:*`, a star is just a star", meant };
  }
  const isUnfinished = /(?:=|^\S+\/|[ =]-\S*:)$/.test(prefix);
  const why = `a final \`:*\` wants a space after ${code(prefix)}`;
  if (isUnfinished) return { why, meant: `${prefix}*` };
  return /:\/\/localhost$/.test(prefix) ? { why: `${why}, and so matches no port`, meant: `${content}*` } : undefined;
}

/** A colon where a space was meant: after a program, after a subcommand or a flag, or before a star that more words follow. */
function literalColon({ isNative }: WrittenRule, content: string): Mistake | undefined {
  const [body, ending] = isNative && content.endsWith(":*") ? [content.slice(0, -2), ":*"] : [content, ""];
  const words = body.split(" ");
  const at = words.findIndex((word, index) => {
    if (/^[a-z][\w.-]+:./.test(word) && index <= (PLAIN_SUBCOMMANDS.has(words[0] ?? "") ? 1 : 0)) return true;
    const isName = /^(?:run|run-script)$/.test(words[index - 1] ?? "") || /[/=*@"']/.test(word.slice(0, -1));
    return word.endsWith(":*") && !isName && (word.startsWith("-") || (isNative && index < words.length - 1));
  });
  if (at < 0 || /["']/.test(words.slice(0, at).join(""))) return undefined;
  const meant = words.with(at, words[at]?.replace(":", " ") ?? "").join(" ") + ending;
  return {
    why: isNative
      ? "only a final `:*` is special, and any other colon is just a colon"
      : "in a policy a colon is just a colon",
    meant,
  };
}
