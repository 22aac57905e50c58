// Gemini's rules file. The highest priority wins, and then the earlier rule. These rank with the user's own rules, so
// denies have the highest priority and all else the lowest, where they outrank nothing of the user's.
import { stringify } from "smol-toml";
import { matchesGlob, type TableRule } from "../../../runtime/core/index.js";
import { LINKS } from "../../../runtime/targets/gemini/approval.js";
import { SHELL } from "../../../runtime/targets/gemini/tools.js";
import { type ExportContext, GENERATED } from "../target.js";
import { EDIT_TOOLS, literal, type Matcher, matcherOf, printingMatcher } from "./patterns.js";

/** Plan mode's own denies would lose to any allow here. */
const ALLOW = { decision: "allow", priority: 0, modes: ["default", "autoEdit"] };
const ASK = { decision: "ask_user", priority: 0 };

export function rulesFile(context: ExportContext): { text: string; native: TableRule[] } {
  const formed = context.rules.flatMap((rule) => {
    const matcher = matcherOf(rule, context);
    return matcher ? { rule, matcher } : [];
  });
  const withEffect = (effect: string) => formed.filter(({ rule }) => rule.rule.effect === effect);
  const stops = [...withEffect("deny"), ...withEffect("ask")];
  const hookOnly = context.rules.filter((it) => it.rule.effect !== "allow" && !stops.some(({ rule }) => rule === it));
  const written = [...stops, ...withEffect("allow").filter(({ rule }) => !hookOnly.some((it) => mayStop(it, rule)))];
  const rules = written.map(({ rule, matcher }) => ({ ...matcher, ...decisionOf(rule) }));
  const approvals = `# The hook approves a call by sending it through a link in ~/${LINKS}. Without the hook there is none.`;
  // These come last, so that they ask about nothing that the hook has approved.
  const printing = context.rules.flatMap((rule) => printingMatcher(rule) ?? []).map((it) => ({ ...it, ...ASK }));
  const sections = [
    `# ${GENERATED}`,
    ...new Set(rules.map(print)),
    approvals,
    ...approvalRules(context).map(print),
    ...(printing.length > 0 ? ["# Without the hook, Gemini would show these files unasked."] : []),
    ...new Set(printing.map(print)),
  ];
  return { text: `${sections.join("\n\n")}\n`, native: written.map(({ rule }) => rule) };
}

function print(rule: Matcher): string {
  return stringify({ rule: [rule] }).trim();
}

function decisionOf({ rule: { effect, reason, file } }: TableRule): object {
  if (effect === "allow") return ALLOW;
  if (effect === "ask") return ASK;
  const denyMessage = reason?.replaceAll(/[\p{C}\p{Z}]+/gu, " ").trim() || `The policy in ${file} says so.`;
  return { decision: "deny", priority: 999, denyMessage };
}

/** Whether a deny or ask could hold for some call that an allow covers. */
function mayStop(stop: TableRule, allow: TableRule): boolean {
  const [a, b] = [toolsOf(stop), toolsOf(allow)];
  if (!a || !b) return false;
  const [startA = "", startB = ""] = [a[0], b[0]];
  if (b.length === 1) return matchesGlob({ literals: a }, startB);
  return startA.startsWith(startB) || (a.length > 1 && startB.startsWith(startA));
}

/** The tools that a rule is about, as the literals of a glob, if any of them can have an allow here. */
function toolsOf({ subject, pattern }: TableRule): readonly string[] | undefined {
  if (subject === "tool") return pattern?.kind === "text" ? pattern.glob.literals : ["", ""];
  return subject === "fetch" ? ["WebFetch"] : subject === "skill" ? ["Skill"] : undefined;
}

/**
 * A project's file cannot name the home folder, so any absolute path with no hidden folder stands for it. An edit that
 * imitates one then cannot create a folder which passes for a command's link.
 */
function approvalRules({ scope, host }: ExportContext): Matcher[] {
  const home = scope === "user" ? literal(host.home()) : '/[^./"\\\\%](/[^./"\\\\%]|[^/"\\\\%])*';
  const link = (kind: string) => `${home}/${literal(LINKS)}/${kind}/[\\w-]+`;
  const whole = { allowRedirection: true, allowCommandSubstitution: true };
  return [
    { toolName: SHELL, argsPattern: `\\x00"dir_path":"${link("run")}"\\x00`, ...ALLOW, ...whole },
    { toolName: EDIT_TOOLS, argsPattern: `\\x00"file_path":"${link("edit")}/[^/"\\\\%]+"\\x00`, ...ALLOW },
  ];
}
