/* A domain is one kind of text that rules match: commands, paths, hosts, names. It is named as the table's bucket is. */
import type { Effect, Glob, HostPattern } from "../../runtime/core/index.js";
import { inputBucket, WHOLE_TOOLS } from "../../runtime/targets/claude/rows/format.js";
import type { PathPattern, Pattern } from "../../runtime/targets/claude/rules/pattern.js";
import { allBut, ANY, ANYTHING, choice, END, glob, plus, repeat, star, text } from "./languages/build.js";
import type { Language } from "./languages/language.js";
import type { DirectoryLayout, Layouts } from "./layout.js";
import { NORMAL_PATHS, pathLanguages } from "./path-language.js";

export type Domain = string;

const IN_LABEL = allBut(".:");
export const IN_WORD = allBut(" ");
export const ANY_ARGUMENTS = choice(END, text(" ", ANYTHING));

const SOME_TEXT = plus(ANY, END);
const WORDS = plus(
  IN_WORD,
  repeat((loop) => text(" ", plus(IN_WORD, loop)), END),
);

export function domainOf(pattern: Pattern): Domain {
  switch (pattern.kind) {
    case "tool":
      return WHOLE_TOOLS;
    case "input":
      return inputBucket(pattern.tool, pattern.field);
    case "name":
      return pattern.tool;
    case "command":
      return pattern.shell;
    case "host":
      return "WebFetch";
    case "path":
      return pattern.access;
  }
}

export function isPathDomain(domain: Domain): boolean {
  return domain === "Read" || domain === "Edit";
}

export function isShellDomain(domain: Domain): boolean {
  return domain === "Bash" || domain === "PowerShell";
}

/** The tool whose bare name covers all of the domain. Paths have none, since several tools share them. */
export function soleToolOf(domain: Domain): string | undefined {
  return domain === WHOLE_TOOLS || isPathDomain(domain) ? undefined : domain.split(":")[0];
}

/** Only paths differ from one layout to another. */
export function layoutsOf(domain: Domain, layouts: Layouts): readonly DirectoryLayout[] {
  return isPathDomain(domain) ? layouts : [layouts[0]];
}

/** The texts of a domain in their usual spelling. */
export function universeOf(domain: Domain): Language {
  if (isPathDomain(domain)) return NORMAL_PATHS;
  if (isShellDomain(domain)) return WORDS;
  return domain.includes(":") ? ANYTHING : SOME_TEXT;
}

/** Languages whose union is what the pattern matches. */
export function languagesOf(
  pattern: Pattern,
  effect: Effect,
  layout: DirectoryLayout,
  negations?: readonly PathPattern[],
) {
  if (pattern.kind === "path") return pathLanguages(pattern, effect, layout, negations);
  return [pattern.kind === "host" ? hostLanguage(pattern) : globLanguage(pattern.glob)];
}

export function globLanguage({ literals, optionalTail }: Glob): Language {
  if (!optionalTail) return glob(literals);
  return glob([...literals.slice(0, -2), (literals.at(-2) ?? "").slice(0, -1)], ANY_ARGUMENTS);
}

function hostLanguage({ subdomains, labels }: HostPattern): Language {
  if (labels.length === 0) return ANYTHING;
  const label = (next: Language, { literals }: Glob, at: number) =>
    glob(literals, at === labels.length - 1 ? next : text(".", next), (rest) => star(IN_LABEL, rest));
  const host = labels.reduceRight(label, END);
  return subdomains ? plus(ANY, text(".", host)) : host;
}
