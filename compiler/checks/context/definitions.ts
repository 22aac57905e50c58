/* A definition is the Markdown file of a skill, a slash command or a subagent. Its front matter can approve calls. */
import { isModeName, type ModeName } from "../../../runtime/call.js";
import type { Rule, Source } from "../../../runtime/core/index.js";
import { currentName } from "../../../runtime/patterns.js";
import { APPROVING_EVENTS } from "../../analysis/approvals/approval.js";
import { matcherOf, type RegisteredHook } from "./approving-hooks.js";
import { lineAt, readEntry, readWord, toolsIn } from "./front-matter.js";
import { readGrants } from "./grants.js";

export interface DefinitionFile {
  /** A `nested-skill` is in the `.claude` of a folder inside the project. */
  readonly kind: "skill" | "nested-skill" | "subagent";
  /** The name that reports give it. */
  readonly file: string;
  readonly source: Source;
}

export interface Definition extends DefinitionFile {
  readonly grants: readonly Rule[];
  readonly hooks: readonly RegisteredHook[];
  readonly subagent?: Subagent | undefined;
}

export interface Subagent {
  readonly name: string;
  readonly mode: ModeName | undefined;
  readonly hasTool: (tool: string) => boolean;
}

/** Undefined for one that approves nothing, as most do. */
export function readDefinition(text: string, about: DefinitionFile): Definition | undefined {
  const { kind, file, source } = about;
  const subagent = kind === "subagent" ? readSubagent(text) : undefined;
  // A subagent has no `allowed-tools`, and is not loaded without a name.
  if (kind === "subagent" && !subagent) return undefined;
  const grants = subagent ? [] : readGrants(text, file, source);
  const hooks = readHooks(text, file);
  return grants.length + hooks.length > 0 || subagent?.mode ? { ...about, grants, hooks, subagent } : undefined;
}

/** The allow rules of the skills and commands that every session here has. */
export function grantsOf(definitions: readonly Definition[]): Rule[] {
  return definitions.flatMap(({ kind, grants }) => (kind === "skill" ? grants : []));
}

function readSubagent(text: string): Subagent | undefined {
  const [name, mode] = [readWord(text, "name"), readWord(text, "permissionMode")];
  const listed = (key: string) => {
    const entry = readEntry(text, key);
    return entry ? toolsIn(entry).map(({ native }) => native) : [];
  };
  const [given, taken] = [listed("tools").map((native) => native.replace(/\(.*/s, "")), listed("disallowedTools")];
  // An entry with a star, or an MCP server's name, stands for several tools.
  const names = (tool: string) => (it: string) =>
    currentName(it) === tool || tool.startsWith(it.endsWith("*") ? it.slice(0, -1) : `${it}__`);
  const hasTool = (tool: string) => (given.length === 0 || given.some(names(tool))) && !taken.some(names(tool));
  return name === undefined
    ? undefined
    : { name, mode: mode !== undefined && isModeName(mode) ? mode : undefined, hasTool };
}

/** An event, a matcher or a list of hooks, in YAML's block or flow style. */
const HOOK_KEY = /(?<![\w-])(?:([A-Z][a-z]+[A-Z]\w*|Stop|Notification)|hooks|matcher)["']?[ \t]*:/g;
const MATCHER = /^[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,}#]+))/;

/** Each event's entries become one hook, which matches every tool unless each entry has a matcher. */
function readHooks(text: string, file: string): RegisteredHook[] {
  const { value = "", start = 0 } = readEntry(text, "hooks") ?? {};
  const events: { event: string; at: number; entries: number; matchers: string[] }[] = [];
  const uncommented = value.replaceAll(/^[ \t]*#.*/gm, (comment) => " ".repeat(comment.length));
  for (const { 0: key, 1: event, index } of uncommented.matchAll(HOOK_KEY)) {
    const current = events.at(-1);
    if (event) events.push({ event, at: start + index, entries: 0, matchers: [] });
    else if (current && key.startsWith("hooks")) current.entries++;
    else
      current?.matchers.push(
        MATCHER.exec(value.slice(index + key.length))
          ?.slice(1)
          .join("") ?? "",
      );
  }
  return APPROVING_EVENTS.flatMap((event) => {
    const own = events.filter((it) => it.event === event);
    const [first] = own;
    const tests = own
      .flatMap(({ entries, matchers }) => (matchers.length < Math.max(1, entries) ? [""] : matchers))
      .map(matcherOf);
    const matches = (tool: string) => tests.some((test) => test(tool));
    return first ? { event, matches, location: { file, line: lineAt(text, first.at) } } : [];
  });
}
