import { findFlaw } from "../policy/flaws.js";
import { type Check, deadSeverity, eachPattern, type Fault } from "./check.js";
import { patternOf, type WrittenRule } from "./context/rules.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";

export const invalidDomain: Check = {
  slug: "invalid-domain",
  summary: "A `WebFetch` rule lacks `domain:`, or holds more than a host name.",
  isConclusive: true,
  run: eachPattern((rule) => {
    const { tool, content, isNative } = rule;
    if (tool !== "WebFetch" || content === undefined) return undefined;
    if (/^(?:domain:)?\.\w|\.\./.test(content) && patternOf(rule, "host")) return emptyLabel(rule, content);
    if (!isNative) return undefined;
    if (patternOf(rule, "tool")) return undefined;
    const written = content.replace(/^\s*(?:domain|url|host)\s*[:=]\s*/i, "").trim();
    const flaw = findFlaw("fetch", written);
    if (!flaw && content === `domain:${written}`) return undefined;
    const host = flaw ? /^(?:[a-z*]+:\/\/)?([\w*.-]+)/i.exec(written)?.[1] : written;
    const meant = withContent(rule, `domain:${host ?? "example.com"}`);
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} never matches: Claude Code takes \`domain:\` and a host name, with no scheme, port or path`,
      help: `write ${code(meant)}`,
      // Dropping a port or a path makes the rule about the whole host, which is the author's call.
      fix: !flaw || flaw.meant === host ? repairGuard(rule, meant) : undefined,
    };
  }),
};

/** `.example.com` is how cookies and `NO_PROXY` spell a domain with its subdomains. */
function emptyLabel(rule: WrittenRule, content: string): Fault {
  const host = content.replace(/^domain:/, "").replaceAll(/\.+/g, ".");
  const hosts = host.startsWith(".") ? [host.slice(1), `*${host}`] : [host];
  const meant = hosts.map((it) => withContent(rule, rule.isNative ? `domain:${it}` : it));
  return {
    severity: deadSeverity(rule),
    message: `${show(rule)} never matches: no host name starts with a dot or has two in a row`,
    help: `write ${meant.map(code).join(" and ")}`,
    fix: repairGuard(rule, ...meant),
  };
}
