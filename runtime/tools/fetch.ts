import type { Input } from "../call.js";
import type { Context } from "../context.js";
import { type Finding, ruleFinding } from "../finding.js";
import { stringField } from "./input.js";

export function assessFetch(input: Input, { rules }: Context): Finding {
  const host = hostOf(stringField(input, "url") ?? "");
  if (!host) return { kind: "confirm", reason: "the call has no valid URL" };
  const rule = rules.host("deny", host) ?? rules.host("ask", host) ?? rules.host("allow", host);
  return rule ? ruleFinding(rule) : { kind: "unapproved", reason: `no rule allows fetching from \`${host}\`` };
}

export function hostOf(url: string): string | undefined {
  try {
    return new URL(url).hostname.replace(/\.$/, "");
  } catch {
    return undefined;
  }
}
