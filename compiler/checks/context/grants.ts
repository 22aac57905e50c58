/* The `allowed-tools` of skills and slash commands, which approve calls that no settings file allows. */
import type { Rule, Source } from "../../../runtime/core/index.js";

/** Claude Code accepts front matter that is not valid YAML, so only this key is read: its line and those under it. */
const ALLOWED_TOOLS = /^["']?allowed-tools["']?[ \t]*:.*(?:\r?\n(?:[ \t#-].*)?$)*/m;
const FRONT_MATTER = /^\s*---[ \t]*\r?\n.*?(?=^---)/ms;

/** A comment or a rule. Whether the rules are a list or one string, what lies between them means nothing. */
const TOKEN = /(?<=\s)#.*|[A-Za-z*][\w*-]*(?:\([^)]*\))?/g;

/** The allow rules that a skill's or a command's Markdown file grants. */
export function readGrants(text: string, file: string, source: Source): Rule[] {
  const head = FRONT_MATTER.exec(text);
  const entry = head?.index === 0 ? ALLOWED_TOOLS.exec(head[0]) : null;
  if (!entry) return [];
  const [, ...tokens] = entry[0].matchAll(TOKEN);
  return tokens
    .filter(([token]) => !token.startsWith("#"))
    .map(({ 0: native, index }) => {
      const line = text.slice(0, entry.index + index).split("\n").length;
      return { effect: "allow", native: native.replaceAll('\\"', '"'), source, file, line };
    });
}
