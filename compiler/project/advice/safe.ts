/*
 * What permc may offer to allow, in `adopt`, `replay --suggest` and `explain`. Everything here is an allow-list: what
 * is not known to be safe is not offered.
 */
import { containsSecret } from "../../../runtime/redact.js";
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { type ActivityRule, activityRuleForPrefix, isSafeAsWritten, isSafePrefix } from "./commands.js";

/** It starts with a named file or folder of the project, and names nothing hidden. */
const PROJECT_PATH = /^(?:\.?\/)?\w[^/*?[\]{}\\]*(?:\/[^./][^/]*)*\/?$/;
/** A word or an ending in a path that suggests keys or credentials. */
const PRIVATE_PATH =
  /(?<![a-z])(?:secrets?|credentials?|creds|passw(?:or)?ds?|private|(?:api)?keys|certs?|vault|id_[a-z\d*]+)(?![a-z])|\.(?:env|pem|key|p12|pfx|jks|keystore|kdbx|tfstate|tfvars)\b|(?:^|\/)tokens?(?:\.(?:txt|json))?$/i;
/** A folder of installed code. It runs with every build, and a review never sees a change to it. */
const INSTALLED = /(?:^|\/)(?:node_modules|bower_components|vendor|v?env|site-packages|__pypackages__|Pods)(?:\/|$)/i;
/** One Markdown file anywhere, with no hidden folder on the way to it. */
const DOCUMENT = /^[~/](?:\/[^./*][^/*]*)+\.md$/;
/** One host, by a public name: no wildcard, address or single label. */
const NAMED_HOST = /^domain:(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|rs|ai|edu|gov)$/;

/** Whether every call that this native allow rule approves is known to be safe. */
export function isSafeToOffer(native: string): boolean {
  const { tool = "", content } = splitRule(native) ?? {};
  if (content === undefined) return tool === "WebSearch";
  if (containsSecret(content)) return false;
  switch (tool) {
    case "Bash":
      return /[ :]\*$/.test(content) ? isSafePrefix(content.slice(0, -2)) : isSafeAsWritten(content);
    case "Read":
      return (PROJECT_PATH.test(content) || DOCUMENT.test(content)) && !PRIVATE_PATH.test(content);
    case "Edit":
      return PROJECT_PATH.test(content) && !PRIVATE_PATH.test(content) && !INSTALLED.test(content);
    case "WebFetch":
      return NAMED_HOST.test(content);
    default:
      return false;
  }
}

/** What a policy with the hook may have in place of a native allow rule that is not safe as it stands. */
export function saferRuleFor(native: string): ActivityRule | undefined {
  const { tool, content = "" } = splitRule(native) ?? {};
  const isPrefix = tool === "Bash" && /[ :]\*$/.test(content) && !containsSecret(content);
  return isPrefix ? activityRuleForPrefix(content.slice(0, -2)) : undefined;
}
