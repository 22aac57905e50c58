// Which rules a waiver is about. It becomes an exception to those alone, so that the others keep their native form.
// To miss a rule is safe, since the rule then holds.
import {
  matchCommand,
  matchesPath,
  matchGlob,
  matchHost,
  NO,
  OTHER,
  type PathPattern,
  type Selector,
  TEXT,
  WORDS,
} from "../../runtime/core/index.js";
import { memoryHost, placesOn, workspaceAt } from "../../runtime/host.js";
import { analyzeShell } from "../../runtime/shell/analyze.js";
import { commandPattern, widenCommand } from "../../runtime/shell/command/variants.js";
import { parsePattern } from "./patterns.js";
import type { PolicyRule, Waiver } from "./policy.js";

const family = (subject: string) => (subject === "mcp" ? "tool" : subject);

/** A test of whether a rule stops some of the waiver's calls. */
export function reachOf(waiver: Waiver): (rule: PolicyRule) => boolean {
  const { subject } = waiver;
  const overlaps = subject === "bash" ? commandReach(waiver.pattern) : patternReach(waiver);
  return (rule) => rule.effect !== "allow" && family(rule.subject) === family(subject) && overlaps(rule);
}

/** Whether the waiver plainly leaves nothing of the rule. */
export function waivesWhole({ subject, pattern }: Waiver, rule: PolicyRule): boolean {
  const [, start] = /^([^*]* |[~.]?\/[^*?[]*\/|mcp__[^*]*)\*+$/.exec(pattern) ?? [];
  const server = subject === "mcp" && pattern.split("__").length === 2 ? `${pattern}__` : undefined;
  return rule.pattern === pattern || [start, server].some((it) => it !== undefined && rule.pattern?.startsWith(it));
}

function patternReach({ subject, pattern: text }: Waiver): (rule: PolicyRule) => boolean {
  if (subject === "native") return () => false;
  const own = parsePattern(subject, text, "deny");
  return (rule) => {
    if (rule.pattern === undefined) return rule.subject !== "mcp" || /^(?:mcp__|\*)/.test(text);
    const pattern = parsePattern(subject, rule.pattern, rule.effect);
    if (pattern?.kind === "host" && own?.kind === "host") {
      const labels = own.labels.map(({ literals }) => literals.join(TEXT));
      return matchHost(pattern, [...(own.subdomains ? [TEXT] : []), ...labels].join(".")) !== NO;
    }
    if (pattern?.kind === "text" && own?.kind === "text")
      return matchGlob(pattern.glob, own.glob.literals.join(WORDS)) !== NO;
    return pattern?.kind === "path" && own?.kind === "path" && pathsMeet(pattern, own, text);
  };
}

/** A rule is read broadly, so `git reset --hard *` is also about `git -C api reset --hard`. */
function commandReach(text: string): (rule: PolicyRule) => boolean {
  const workspace = workspaceAt(placesOn(memoryHost(), { cwd: "." }));
  const line = text.replace(/ \*$/, "").replaceAll("*", "x");
  const run = analyzeShell(line, { workspace, cwd: workspace.cwd, runners: [] }).actions.find(
    (it) => it.kind === "run",
  );
  const isOpen = text.endsWith(" *") || text === "*";
  const meets = (selector: Selector) => {
    if (run?.kind === "run" && matchCommand(selector, run) !== NO) return true;
    if (selector.pattern?.kind !== "text" || (selector.with?.length && !isOpen)) return false;
    return matchGlob(selector.pattern.glob, text.replaceAll("*", isOpen ? WORDS : TEXT)) !== NO;
  };
  return ({ pattern: written = "*", with: words }) => {
    const pattern = commandPattern(words.length > 0 && !written.endsWith("*") ? `${written} *` : written);
    return [{ pattern }, ...widenCommand(pattern.glob)].some((it: Selector) =>
      meets({ ...it, with: [...(it.with ?? []), ...words] }),
    );
  };
}

function pathsMeet(rule: PathPattern, waiver: PathPattern, text: string): boolean {
  const floats = rule.segments[0] === "**";
  const place = ({ anchor }: PathPattern) => (anchor === "./" ? "/" : anchor);
  if (place(rule) !== place(waiver)) return floats && rule.anchor === "//";
  // A name with no dot is taken for a folder, in which a rule that holds at any depth may match.
  if (floats && /\/\**$|(?:^|\/)[^./]+$/.test(text)) return true;
  const samples = (pattern: PathPattern, other: PathPattern) =>
    [OTHER, sampleOf(other, "").at(-1) ?? ""].map((filler) => sampleOf(pattern, filler));
  const covers = (a: PathPattern, b: PathPattern) =>
    samples(b, a).some((names) => matchesPath({ ...a, directoryOnly: false }, names));
  return covers(rule, waiver) || covers(waiver, rule);
}

/** The names of one path that a pattern matches. */
function sampleOf({ segments }: PathPattern, filler: string): string[] {
  return segments.flatMap((segment) =>
    segment === "**"
      ? []
      : segment.map((it) => (it.kind === "text" ? it.text : it.kind === "one" ? "x" : filler)).join(""),
  );
}
