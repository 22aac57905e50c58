import { EFFECTS } from "../../runtime/call.js";
import { LAUNCHERS } from "../../runtime/hook/command/launches.js";
import { launcherKeys, respellingGroups } from "../../runtime/hook/knowledge/index.js";
import { SHELLS } from "../../runtime/hook/knowledge/runners.js";
import { PROGRAM_NAMES } from "../../runtime/hook/knowledge/spellings.js";
import { builtinNames } from "../../runtime/hook/line/builtins.js";
import type { HookProgram } from "../../runtime/hook/program.js";
import { words } from "../../runtime/shell/commands/words.js";
import { type Table, WHOLE_TOOLS } from "../../runtime/table/format.js";
import { groupBy } from "../collections.js";
import type { Pattern } from "../native/pattern.js";
import { readRule } from "../native/rule.js";
import { globRegex } from "../table/regex.js";
import type { Screen } from "./screen.js";
import { toolsOf } from "./withhold.js";

const KEYWORDS = "if then elif else fi case esac for select while until do done in function coproc";
const FILE_TOOLS = "^(?:Read|Grep|Glob|Edit|Write|NotebookEdit)$";

/** Undefined if every call has to reach the engine, to be logged. */
export function buildScreen({ rules, hook }: Table): Screen | undefined {
  if (!hook || hook.observe || hook.log !== undefined) return undefined;
  const restrictions = rules.filter(({ effect }) => effect !== "allow");
  const explained = restrictions.filter(({ reason }) => reason !== undefined).flatMap((rule) => readRule(rule));
  const worded = explained
    .filter(({ kind }) => kind !== "path" && kind !== "command")
    .flatMap(toolsOf)
    .map(globRegex);
  const guardsFiles = ["Read", "Edit"].some((name) => hook.buckets[name]?.deny ?? hook.buckets[name]?.ask);
  const paths = restrictions.flatMap((rule) => readRule(rule)).flatMap(needleOf);
  return {
    tools: [...new Set(["^(?:Monitor|PowerShell)$", ...hookedTools(hook), ...worded])].map(withoutGroups).join("|"),
    needles: guardsFiles ? [""] : [...new Set(paths)],
    triggers: buildTriggers(hook),
  };
}

/** Back references do not survive joining, so a glob with inner stars stands for every tool. */
function withoutGroups(regex: string): string {
  return regex.includes("(?=") ? "^" : regex;
}

function hookedTools({ buckets }: HookProgram): string[] {
  return Object.entries(buckets).flatMap(([name, bucket]) => {
    if (name === "Read" || name === "Edit") return [FILE_TOOLS];
    if (name !== WHOLE_TOOLS) return name === "Bash" ? [] : [`^${name}$`];
    return EFFECTS.flatMap((effect) =>
      Object.values(bucket[effect] ?? {}).flatMap((rows) => rows.map(({ regex }) => regex)),
    );
  });
}

/** The longest text within one segment, since a path may have `//` or `/./` between its segments. */
function needleOf(pattern: Pattern): string[] {
  if (pattern.kind !== "path" || pattern.negated) return [];
  const tokens = pattern.segments.flatMap((segment) => (segment === "**" ? [] : segment));
  const texts = tokens.flatMap((token) => (token.kind === "text" && /^[\w.-]+$/.test(token.text) ? [token.text] : []));
  return [texts.reduce((longest, text) => (text.length > longest.length ? text : longest), "")];
}

function buildTriggers({ buckets, runners }: HookProgram): Screen["triggers"] {
  const ruled = EFFECTS.flatMap((effect) => Object.entries(buckets["Bash"]?.[effect] ?? {})).map(([prefix, rows]) => {
    const endsInWord = rows.every(({ tail }) => tail === "none" || tail === "words");
    return endsInWord ? prefix : prefix.slice(0, Math.max(0, prefix.lastIndexOf(" ")));
  });
  const related = (a: string, b: string) => `${a} `.startsWith(`${b} `) || `${b} `.startsWith(`${a} `);
  const respelled = respellingGroups().filter((group) => group.some((start) => ruled.some((it) => related(start, it))));
  const special = [
    ...words(`${KEYWORDS} ${SHELLS}`),
    ...Object.keys(LAUNCHERS),
    ...builtinNames(),
    ...PROGRAM_NAMES.keys(),
    "git config",
    "* --",
  ];
  const commands = new Set([...ruled, ...respelled.flat(), ...launcherKeys(), ...runners, ...special]);
  const byName = groupBy(
    [...commands].map((command) => words(command)),
    ([name = "*"]) => name,
  );
  const plain = (set: readonly string[]) => set.slice(1).filter((word) => /^[\w.:-]+$/.test(word));
  return Object.fromEntries([...byName].map(([name, sets]) => [name, sets.map(plain)]));
}
