// A policy's denies as opencode's own rules. The plugin cannot undo one, so none may be broader than the policy's.
import type { PathPattern, PathSegment, TableRule } from "../../../runtime/core/index.js";
import { plainHostOf, prefixWords, usesOnly } from "../export.js";

/** A key of `permission`, with a pattern under it unless the whole tool is denied. */
export type Denial = readonly [key: string, pattern?: string];

/**
 * Version 1 merges its files key by key, so a `bash` of ours would replace the user's `"bash": "deny"`, or take its
 * place in the order. A key is a pattern too, and these match the same tools without being the user's keys.
 */
const KEYS = {
  bash: ["bas?", "shel?"],
  read: ["rea?", "edi?"],
  edit: ["edi?"],
  fetch: ["webfetc?"],
  agent: ["tas?", "subagen?"],
  skill: ["skil?"],
};

/** `isAtTop` if opencode's paths start where the policy's do. */
export function denialsOf(rule: TableRule, isAtTop: boolean): Denial[] {
  const { subject, pattern } = rule;
  if (rule.rule.effect !== "deny" || subject === "powershell" || !usesOnly(rule, "with")) return [];
  if (subject === "tool") return mcpDenials(rule);
  const patterns = rule.with ? commandsWith(rule) : patternsOf(rule, isAtTop);
  // Version 1 matches a file outside the project only by its folder, and neither takes a `~` under the other keys.
  const isOutside = subject === "read" && pattern?.kind === "path" && patterns.some((it) => /^~?\//.test(it));
  const folders = isOutside ? patterns.filter((it) => it.endsWith("/*")) : [];
  return [
    ...KEYS[subject].flatMap((key) => patterns.flatMap((it): Denial[] => (it.startsWith("~") ? [] : [[key, it]]))),
    ...folders.map((it): Denial => ["external_director?", it]),
  ];
}

/** Whether the denials of a rule miss many of its calls, or all of them in one version. */
export function holdsInPart({ with: words, pattern }: TableRule): boolean {
  return words !== undefined || (pattern?.kind === "path" && (pattern.anchor === "~/" || pattern.anchor === "//"));
}

/** No pattern has an escape, and opencode fills in `{env:…}` and `{file:…}`, and a leading `~` or `$HOME`. */
function isLiteral(text: string): boolean {
  return !/[?*\\{]|^[~$]/.test(text);
}

function patternsOf(rule: TableRule, isAtTop: boolean): string[] {
  const { pattern } = rule;
  if (!pattern) return ["*"];
  if (pattern.kind === "path") return paths(pattern, rule, isAtTop);
  if (pattern.kind === "text") return pattern.glob.literals.every(isLiteral) ? [pattern.glob.literals.join("*")] : [];
  const host = plainHostOf(rule);
  return host ? ["https", "http"].flatMap((scheme) => [`${scheme}://${host}`, `${scheme}://${host}/*`]) : [];
}

/** The match is on raw text, and a word in the middle could be inside quotes, so only the first and last are caught. */
function commandsWith(rule: TableRule): string[] {
  const [words = [], ...more] = rule.with ?? [];
  const command = prefixWords(rule)?.join(" ");
  if (command === undefined || more.length > 0) return [];
  return words.filter((it) => /^-[\w=-]+$/.test(it)).flatMap((it) => [`${command} ${it} *`, `${command} * ${it}`]);
}

/** opencode's star crosses `/`. That does no harm at the start of a name at any depth, or at the end of the path. */
function paths({ anchor, segments, directoryOnly }: PathPattern, { rule }: TableRule, isAtTop: boolean): string[] {
  const isInProject = anchor === "/" || anchor === "./";
  const isAnywhere = anchor === "./" && segments[0] === "**";
  const path = segments
    .slice(isAnywhere ? 1 : 0)
    .map(textOf)
    .join("/");
  const [, start = "", middle = "", end = ""] = /^(\*?)(.*?)(\*?)$/s.exec(path) ?? [];
  const isSound = isLiteral(middle) && middle !== "" && (!start || (isAnywhere && !middle.includes("/")));
  if (!isSound || (isInProject && !isAnywhere && !isAtTop) || rule.base !== undefined) return [];
  // A pattern has lost its case, which opencode heeds. Any spelling is within the rule, and the author's is likeliest.
  const at = rule.native.toLowerCase().lastIndexOf(middle);
  const spelled = rule.native.slice(at, at + middle.length);
  const name = start + (spelled.toLowerCase() === middle ? spelled : middle) + end;
  const starts = isAnywhere && !start ? ["", "*/"] : [anchor === "~/" ? "~/" : anchor === "//" ? "/" : ""];
  const ends = directoryOnly ? ["/*"] : end ? [""] : ["", "/*"];
  return starts.flatMap((first) => ends.map((last) => first + name + last));
}

/** What opencode cannot say becomes a `?`, which `isLiteral` rejects. */
function textOf(segment: PathSegment): string {
  if (segment === "**") return "?";
  return segment
    .map((it) => (it.kind === "star" ? "*" : it.kind === "text" && isLiteral(it.text) ? it.text : "?"))
    .join("");
}

/** Nothing marks where a server's name ends, so `db_*` would deny the tools of `db_admin` too. */
function mcpDenials({ pattern }: TableRule): Denial[] {
  const [, server, tool] =
    /^mcp__([\w-]+?)__([\w-]+\*?)$/.exec(pattern?.kind === "text" ? pattern.glob.literals.join("*") : "") ?? [];
  return tool === undefined ? [] : [[`${server}_${tool}`]];
}
