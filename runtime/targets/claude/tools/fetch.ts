import type { Input, Rule } from "../../../core/index.js";
import { plainHost } from "../../../patterns.js";
import { hostOf, readUrl } from "../../url.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import type { Matcher } from "../matcher.js";
import { isDocumentation } from "./documentation.js";

const NO_URL: Finding = { kind: "confirm", reason: "the call has no valid URL" };

export function assessFetch(input: Input, { rules }: Context): Finding {
  const url = readUrl(input["url"]);
  if (!url) return NO_URL;
  const host = plainHost(url.hostname);
  const rule = restrictHost(host, rules) ?? rules.host("allow", host);
  if (rule) return ruleFinding(rule);
  if (isDocumentation(url)) return { kind: "built-in", reason: "Claude Code trusts this documentation site" };
  return { kind: "unapproved", reason: `no rule allows fetching from \`${host}\`` };
}

/** The deny and ask rules for domains reach a monitor's WebSocket too, and the allow rules do not. */
export function assessSocket(socket: Input, { rules }: Context): Finding {
  const host = hostOf(socket["url"]);
  if (!host) return NO_URL;
  const rule = restrictHost(host, rules);
  return rule ? ruleFinding(rule) : { kind: "unapproved", reason: `no rule allows a connection to \`${host}\`` };
}

function restrictHost(host: string, rules: Matcher): Rule | undefined {
  return rules.host("deny", host) ?? rules.host("ask", host);
}
