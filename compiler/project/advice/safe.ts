/*
 * What permc may offer to allow, in `adopt`, `replay --suggest` and `explain`. Everything here is an allow-list: what
 * is not known to be safe is not offered.
 */
import { containsSecret } from "../../../runtime/redact.js";
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { isSafeAsWritten, isSafePrefix } from "./commands.js";

/** It starts with a named file or folder of the project, and names nothing hidden. */
const PROJECT_PATH = /^(?:\.?\/)?\w[^/]*(?:\/[^./][^/]*)*\/?$/;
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
      return PROJECT_PATH.test(content) || DOCUMENT.test(content);
    case "Edit":
      return PROJECT_PATH.test(content);
    case "WebFetch":
      return NAMED_HOST.test(content);
    default:
      return false;
  }
}
