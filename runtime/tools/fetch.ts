import type { Input, Rule } from "../call.js";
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
  if (isDocumentation(url)) return { kind: "built-in", reason: "the client trusts this documentation site" };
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

export function hostOf(url: unknown): string | undefined {
  const parsed = readUrl(url);
  return parsed && plainHost(parsed.hostname);
}

function readUrl(text: unknown): URL | undefined {
  try {
    const url = typeof text === "string" ? new URL(text) : undefined;
    return url?.hostname ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Lowercase, and without trailing dots. */
export function plainHost(host: string): string {
  let end = host.length;
  while (host[end - 1] === ".") end--;
  return host.slice(0, end).toLowerCase();
}
