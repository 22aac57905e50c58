/* The `allowed-tools` of skills and slash commands, which approve calls that no settings file allows. */
import type { Rule, Source } from "../../../runtime/core/index.js";
import { lineAt, readEntry, toolsIn } from "./front-matter.js";

/** The allow rules that a skill's or a command's Markdown file grants. */
export function readGrants(text: string, file: string, source: Source): Rule[] {
  const entry = readEntry(text, "allowed-tools");
  return (entry ? toolsIn(entry) : []).map(({ native, start }) => {
    return { effect: "allow", native, source, file, line: lineAt(text, start) };
  });
}
