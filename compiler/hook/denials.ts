// A plain command that a native rule denies is denied whatever else the engine would find, so the hook's output for it
// is made at build time.
import { answerWith } from "../../runtime/hook/answer.js";
import { quote } from "../../runtime/shell/syntax/reading.js";
import type { Table } from "../../runtime/table/format.js";
import { readRule } from "../native/rule.js";
import { hookOutput } from "./respond.js";

/** By a rule's pattern, which has no star but a last ` *`. */
type Denials = Readonly<Record<string, string>>;

export function buildDenials({ rules }: Table): Denials {
  const entries = rules.flatMap((rule) => {
    const [pattern] = rule.effect === "deny" ? readRule(rule) : [];
    const text = pattern?.kind === "command" && pattern.shell === "Bash" ? pattern.glob.literals.join("*") : "";
    const command = /^([^*]+?)(?: \*)?$/.exec(text)?.[1];
    if (command === undefined) return [];
    const reason = `${quote(command)} matches the deny rule \`${rule.native}\``;
    return [[text, hookOutput(answerWith("deny", { reason, rule }, []))] as const];
  });
  // The earliest of two equal patterns is the one that is reported.
  return Object.fromEntries(entries.toReversed());
}

/** `renderHook` copies the text of this function into the generated file, so it can use nothing from outside itself. */
export function denialOf(
  { tool_name: tool, tool_input: { command } }: { tool_name: unknown; tool_input: Readonly<Record<string, unknown>> },
  denials: Denials,
): string | undefined {
  if (tool !== "Bash" || typeof command !== "string" || !/^[\w ./:=@%+,-]{1,1000}$/.test(command)) return undefined;
  const starts = command.split(" ").map((_, at, words) => `${words.slice(0, at + 1).join(" ")} *`);
  const pattern = [command, ...starts].find((it) => Object.hasOwn(denials, it));
  return pattern && denials[pattern];
}
