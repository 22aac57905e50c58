import { type Check, deadSeverity, eachRule } from "./check.js";
import { bashPattern } from "./context/examples.js";
import type { WrittenRule } from "./context/rules.js";
import { remove } from "./findings/fixes.js";
import { show } from "./findings/spelling.js";

const CONTINUATION = /^(?:do|done|then|else|elif|fi|esac|EOF|[})])(?![\w./=-])/;
const OPENING = /^(?:for|while|until|if|case|select)(?![\w./=-])/;
const CLOSING = /[;\n]\s?(?:done|fi|esac)\b/;

export const shellFragment: Check = {
  slug: "shell-fragment",
  summary: "A rule holds a piece of a loop or a condition, which is never a command.",
  isConclusive: true,
  run: eachRule((rule) => {
    if (!isFragment(rule)) return undefined;
    const message = `${show(rule)} does nothing: it is a piece of a loop or a condition, not a command`;
    const help = "remove it, and write rules for the commands inside";
    return { severity: deadSeverity(rule), message, help, fix: rule.effect === "allow" ? remove(rule) : undefined };
  }),
};

function isFragment(rule: WrittenRule): boolean {
  const { content = "" } = rule;
  return (
    bashPattern(rule) !== undefined && (CONTINUATION.test(content) || (OPENING.test(content) && !CLOSING.test(content)))
  );
}
