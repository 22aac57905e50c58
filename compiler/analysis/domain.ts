/* A domain is one kind of text that rules match: commands, paths, hosts, names. It is named as the table's bucket is. */
import type { Effect } from "../../runtime/call.js";
import { inputBucket, WHOLE_TOOLS } from "../../runtime/table/format.js";
import type { Glob, HostPattern, PathPattern, Pattern } from "../native/pattern.js";
import { allBut, ANY, ANYTHING, choice, END, glob, plus, repeat, star, text } from "./languages/build.js";
import type { Language } from "./languages/language.js";
import { NORMAL_PATHS, pathLanguages } from "./path-language.js";
import type { World, Worlds } from "./world.js";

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

/** Only paths differ from one world to another. */
export function worldsOf(domain: Domain, worlds: Worlds): readonly World[] {
  return isPathDomain(domain) ? worlds : [worlds[0]];
}

/** The texts of a domain in their usual spelling. */
export function universeOf(domain: Domain): Language {
  if (isPathDomain(domain)) return NORMAL_PATHS;
  if (isShellDomain(domain)) return WORDS;
  return domain.includes(":") ? ANYTHING : SOME_TEXT;
}

/** Languages whose union is what the pattern matches. */
export function languagesOf(pattern: Pattern, effect: Effect, world: World, negations?: readonly PathPattern[]) {
  if (pattern.kind === "path") return pathLanguages(pattern, effect, world, negations);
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
