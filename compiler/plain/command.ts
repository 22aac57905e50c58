import type { CommandForm } from "../../runtime/matcher.js";
import { STAR, tokensMatch } from "./wildcard.js";

export function commandForm(content: string): CommandForm {
  if (/.:\*$/s.test(content)) return "prefix";
  return content.replaceAll(/\\[*\\]/g, "").includes("*") ? "wildcard" : "exact";
}

export function commandMatches(content: string, text: string): boolean {
  const form = commandForm(content);
  if (form === "exact") return text === content;
  const pattern = (form === "prefix" ? content.slice(0, -2) : content.trim()).replaceAll(/[ \t]+/g, " ");
  if (form === "prefix") return text === pattern || text.startsWith(`${pattern} `);
  const tokens = (pattern.match(/\\[*\\]|./gs) ?? []).map((token) => (token === "*" ? STAR : token.slice(-1)));
  const isSoleTail = pattern.endsWith(" *") && tokens.indexOf(STAR) === tokens.length - 1;
  return tokensMatch(tokens, text) || (isSoleTail && tokensMatch(tokens.slice(0, -2), text));
}
