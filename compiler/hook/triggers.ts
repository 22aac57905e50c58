import { EFFECTS } from "../../runtime/call.js";
import { LAUNCHERS } from "../../runtime/hook/command/launches.js";
import { keysWhere } from "../../runtime/hook/knowledge/index.js";
import { respellWord, synonymGroups } from "../../runtime/hook/knowledge/respell.js";
import type { Program } from "../../runtime/hook/knowledge/program.js";
import { SHELLS } from "../../runtime/hook/knowledge/runners.js";
import { IMPLIED_COMMANDS, OPERAND_PREFIXES, PROGRAM_NAMES } from "../../runtime/hook/knowledge/spellings.js";
import { builtinNames } from "../../runtime/hook/line/builtins.js";
import type { HookProgram } from "../../runtime/hook/program.js";
import { words } from "../../runtime/shell/commands/words.js";
import type { Row } from "../../runtime/table/format.js";
import { groupBy } from "../collections.js";
import type { Screen } from "./screen.js";

const KEYWORDS = "if then elif else fi case esac for select while until do done in function coproc";

/** The whole words that every match of a row starts with, and those that it holds further on. */
interface Required {
  readonly start: string;
  readonly later: readonly string[];
}

/** The commands on which the engine may have something to say. */
export function buildTriggers({ buckets, runners }: HookProgram, guardsFiles: boolean): Screen["triggers"] {
  const ruled = EFFECTS.flatMap((effect) => Object.entries(buckets["Bash"]?.[effect] ?? {}))
    .flatMap(([prefix, rows]) => rows.map((row) => requiredBy(prefix, row)))
    .flatMap((required) => [required, ...respelled(required)])
    .map(({ start, later }) => [start || "*", ...later].join(" "));
  const opaque = keysWhere((program) => launches(program) || (guardsFiles && reachesOtherFiles(program)));
  const special = [...words(`${KEYWORDS} ${SHELLS}`), ...Object.keys(LAUNCHERS), ...builtinNames(), "git config"];
  const commands = new Set([...ruled, ...opaque, ...runners, ...special, ...PROGRAM_NAMES.keys(), "* --"]);
  const byName = groupBy(
    [...commands].map((command) => words(command)),
    ([name = "*"]) => name,
  );
  const plain = ([name = "", ...rest]: readonly string[]) =>
    rest.filter((word) => /^[\w.:-]+$/.test(word) && respellWord(name, word).length === 0);
  return Object.fromEntries([...byName].map(([name, sets]) => [name, sets.map(plain)]));
}

function requiredBy(prefix: string, { tail, around, needle = "" }: Row): Required {
  const start = tail === "none" || tail === "words" ? prefix : prefix.slice(0, Math.max(0, prefix.lastIndexOf(" ")));
  const later = (around?.[1] === "none" ? `${needle} ` : needle).split(" ").slice(1, -1);
  return { start, later: later.filter((word) => !word.startsWith("-")) };
}

/** What a command that is written another way holds instead. */
function respelled({ start, later }: Required): Required[] {
  const startsWith = (a: string, b: string) => b === "" || `${a} `.startsWith(`${b} `);
  const isRelated = (command: string) => startsWith(start, command) || startsWith(command, start);
  const bySynonym = synonymGroups().flatMap((group) =>
    group.filter(isRelated).flatMap((found) => {
      const rest = [...words(start.slice(found.length)), ...later].filter((word) => !words(found).includes(word));
      return group.map((other) => ({ start: other, later: rest }));
    }),
  );
  const whole = [
    ...IMPLIED_COMMANDS.flatMap(([command, , other]) => (isRelated(other) ? command : [])),
    ...[...OPERAND_PREFIXES.keys()].filter(isRelated),
  ];
  return [...bySynonym, ...whole.map((command) => ({ start: command, later: [] }))];
}

function launches({ runs, options = "" }: Program): boolean {
  return runs !== undefined || /=(?:code|command)/.test(options);
}

/** It may open a file that none of its arguments spells. */
function reachesOtherFiles({ files = "none", options = "" }: Program): boolean {
  return /^(?:copy|move|write)$/.test(files) || options.includes("=program");
}
