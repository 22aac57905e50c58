// What may be shown of a setting's value. A variable can hold a secret under any name, so its value is hidden by default.
import { isRecord } from "../runtime/call.js";
import { isSecretName } from "../runtime/shell/languages/secret-name.js";

const MARK = "[redacted]";
/** A variable or a header, at any depth. */
const FREE_TEXT = /(?:^|\.)(?:env|headers)\./;
/** A switch, a small number, or a server with no user, path or query. A reviewer needs to see where traffic goes. */
const PLAIN_VALUE = /^(?:|true|false|\d{1,3}|https?:\/\/[\w.-]+(?::\d+)?\/?)$/i;
/** Settings that hold a command whose output is a credential. */
const HELPER = /^(?:apiKeyHelper|otelHeadersHelper|awsCredentialExport)$/;

/** A copy of a value to print. `key` is the setting's dotted path. */
export function maskSetting(key: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => maskSetting(key, item));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, maskSetting(`${key}.${name}`, it)]));
  if (typeof value !== "string" && typeof value !== "number") return value;
  if (HELPER.test(key)) return String(value).replaceAll(/\b(echo|printf) (?:"[^"]*"|'[^']*'|[^;&|])+/g, `$1 ${MARK}`);
  return FREE_TEXT.test(key) && (isSecretName(key) || !PLAIN_VALUE.test(String(value))) ? MARK : value;
}

/** The value as JSON, to print. */
export function showSetting(key: string, value: unknown): string {
  return JSON.stringify(maskSetting(key, value)) ?? "not set";
}

/**
 * A line of a policy or of a settings file, without what it gives to a variable or a helper. One line of JSON does not
 * say which object it is in, but only a variable's name is all capitals or has an underscore.
 */
export function maskSettingsIn(line: string): string {
  return line
    .replace(
      /(\bset\s+((?:[\w.-]{1,256}\.)?(?:env|headers)\.[\w.-]{1,256}|\w{1,32}(?:Helper|Export))\s*=\s*)(.+)/,
      (all, start: string, key: string, value: string) => (hides(key, value.trim()) ? start + MARK : all),
    )
    .replaceAll(/("(\w{1,256})"\s*:\s*)("[^"]*"?|\d+)/g, (all, start: string, name: string, value: string) =>
      hides(/^[A-Z\d]+$|_/.test(name) ? `env.${name}` : name, value) ? start + MARK : all,
    );
}

function hides(key: string, literal: string): boolean {
  const value = literal.replaceAll(/^["']|["']$/g, "");
  return maskSetting(key, value) !== value;
}
