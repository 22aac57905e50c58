import type { CommandPattern } from "../../runtime/targets/claude/rules/pattern.js";
import { type Check, deadSeverity, eachRule, type Fault } from "./check.js";
import { engineOf } from "./context/context.js";
import { bash, bashPattern, exampleCommand } from "./context/examples.js";
import type { WrittenRule } from "./context/rules.js";
import { code, commandGuard, show } from "./findings/spelling.js";

/** Quoted and escaped text is matched only to be passed over. A pattern may end inside a quote. */
const TOKENS = /\\[^]|'[^']*'?|"(?:\\[^]|[^"\\])*"?|(&&|\|\||\d?[<>]+&?\d?|[|;&\n])/g;

/** A command that takes code as an argument, then a star, which may stand for the quote that opens that code. */
const IN_CODE =
  /^[^&|;<>]*?(?:(?<![\w-])(?:ssh|eval|psql|mysql|sqlite3|awk|sed|jq|grep|perl|ruby|node|python3?)| -[ce]| --eval)(?![\w-])[^&|;<>*]*\*/;

export const compoundRule: Check = {
  slug: "compound-rule",
  summary: "A command rule holds an operator or a redirect, but Claude Code matches one command at a time.",
  isConclusive: true,
  run: eachRule((rule) => {
    const pattern = bashPattern(rule);
    const operator = pattern && operatorOf(rule);
    if (!operator) return undefined;
    const { step } = engineOf([rule]).decide(bash(exampleCommand(pattern)));
    return describe(rule, pattern, operator, step === rule.effect);
  }),
};

export function operatorOf(rule: WrittenRule): string | undefined {
  const { content = "" } = rule;
  if (!/[&|;<>\n]/.test(content)) return undefined;
  return [...content.matchAll(TOKENS)].find((token) => token[1] !== undefined)?.[1];
}

function describe(rule: WrittenRule, pattern: CommandPattern, operator: string, canMatch: boolean): Fault {
  const isRedirect = /[<>]/.test(operator);
  const holds = `${show(rule)} holds ${operator === "\n" ? "a line break" : code(operator)}`;
  const help = isRedirect ? redirectHelp(rule) : operatorHelp(rule);
  if (!canMatch && rule.effect !== "allow" && mayBeQuoted(rule.content ?? "", operator)) {
    return { severity: "warning", message: `${holds}, so it matches only where that is inside quotes`, help };
  }
  if (canMatch) {
    const line = pattern.form === "exact" ? "that very line" : "a line of just that shape";
    return { severity: "warning", message: `${holds}, so it matches only ${line}`, help };
  }
  const why = isRedirect ? "takes redirects off before it matches" : "matches one command at a time";
  return { severity: deadSeverity(rule), message: `${holds} and does nothing, since Claude Code ${why}`, help };
}

/** An operator with spaces and a star before it, as in `node * && make *`, was meant to follow the command. */
function mayBeQuoted(content: string, operator: string): boolean {
  const followsCommand = content.includes(`* ${operator}`) && !/ -c /.test(content);
  return content.endsWith("*") && !followsCommand && IN_CODE.test(content);
}

function redirectHelp({ origin }: WrittenRule): string {
  return `write the rule for the command alone; where it writes to is up to ${origin ? "`edit`" : "`Edit(…)`"} rules`;
}

function operatorHelp(rule: WrittenRule): string {
  const shell = /\| ?(sh|bash|zsh)\b/.exec(rule.content ?? "")?.[1];
  if (rule.effect === "allow") return "allow each of its commands";
  return shell
    ? `${commandGuard(rule, rule.effect, shell)} stops any pipe into that shell`
    : "guard the one command that does the harm";
}
