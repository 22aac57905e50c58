// The deny list of Cursor's CLI. It has no ask list, so an allow there would pass what only the hook stops: none is written.
import type { PathPattern, PathToken, TableRule } from "../../../runtime/core/index.js";
import { prefixWords, usesOnly } from "../export.js";
import type { ExportContext } from "../target.js";

/** The entries for a rule, or none if it has no documented form. */
export function deniesOf(rule: TableRule, context: ExportContext): string[] {
  if (rule.rule.effect !== "deny" || !usesOnly(rule)) return [];
  const { subject, pattern } = rule;
  if (subject === "bash") {
    const [program, ...words] = prefixWords(rule) ?? [];
    if (program === undefined || program.includes(":")) return [];
    const start = `${program}:${words.join(" ")}`;
    return words.length === 0 ? [`Shell(${program})`] : [`Shell(${start})`, `Shell(${start} *)`];
  }
  if (subject === "read" || subject === "edit") {
    const globs = pattern?.kind === "path" ? globsOf(pattern, context) : ["**"];
    // A `read` deny stops edits too.
    return (subject === "read" ? ["Read", "Write"] : ["Write"]).flatMap((tool) => globs.map((it) => `${tool}(${it})`));
  }
  if (subject === "fetch") {
    if (pattern?.kind !== "host") return ["WebFetch(*)"];
    if (pattern.labels.some(({ literals }) => literals.length > 1)) return [];
    return [
      `WebFetch(${pattern.subdomains ? "*." : ""}${pattern.labels.map(({ literals }) => literals[0]).join(".")})`,
    ];
  }
  const name = subject === "tool" && pattern?.kind === "text" ? pattern.glob.literals.join("*") : "";
  const [, server, tool] = /^mcp__([\w*-]+?)__([\w*-]+)$/.exec(name === "mcp__*" ? "mcp__*__*" : name) ?? [];
  return server ? [`Mcp(${server}:${tool})`] : [];
}

/** A relative glob starts at the workspace, and `~` is not documented. */
function globsOf({ anchor, segments, directoryOnly }: PathPattern, { scope, host }: ExportContext): string[] {
  const isUsers = scope === "user";
  const start = { "//": "/", "~/": isUsers ? `${host.home()}/` : undefined, "/": isUsers ? undefined : "", "./": "" }[
    anchor
  ];
  const spell = (token: PathToken) =>
    token.kind === "star" ? "*" : token.kind === "text" && /^[\w .@+-]+$/.test(token.text) ? token.text : undefined;
  const names = segments.map((segment) => (segment === "**" ? [segment] : segment.map(spell)));
  if (start === undefined || names.length === 0 || names.flat().includes(undefined)) return [];
  const glob = start + names.map((it) => it.join("")).join("/");
  return [...(directoryOnly ? [] : [glob]), `${glob}/**`];
}
