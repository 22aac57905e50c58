import { findFlaw } from "../resolve/flaws.js";
import { type Check, deadSeverity, eachRule } from "./check.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { patternOf } from "./scene/rules.js";

export const invalidDomain: Check = {
  slug: "invalid-domain",
  summary: "A `WebFetch` rule lacks `domain:`, or holds more than a host name.",
  isConclusive: true,
  run: eachRule((rule) => {
    const { tool, content, isNative } = rule;
    if (tool !== "WebFetch" || !isNative || content === undefined) return undefined;
    if (patternOf(rule, "tool")) return undefined;
    const written = content.replace(/^\s*(?:domain|url|host)\s*:\s*/i, "").trim();
    const flaw = findFlaw("fetch", written);
    if (!flaw && content === `domain:${written}`) return undefined;
    const host = flaw ? /^(?:[a-z*]+:\/\/)?([\w*.-]+)/i.exec(written)?.[1] : written;
    const meant = withContent(rule, `domain:${host ?? "example.com"}`);
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} never matches: the client takes \`domain:\` and a host name, with no scheme, port or path`,
      help: `write ${code(meant)}`,
      // Dropping a port or a path makes the rule about the whole host, which is the author's call.
      fix: !flaw || flaw.meant === host ? repairGuard(rule, meant) : undefined,
    };
  }),
};
