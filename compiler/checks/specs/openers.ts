// An opener is how a command starts when the rest of it is code, or a command of the caller's choice: `python -c`, `sudo`.
import { allPrograms } from "../../../runtime/shell/command/programs.js";
import { programName, roleOf, spellingsOf } from "../../../runtime/shell/command/specs.js";
import type { CommandSpec, OptionSpec, Role } from "../../../std/commands/spec.js";
import { commandsIn } from "./commands.js";

/** Stands for the code in an example. */
export const ANYTHING = "ANYTHING";

const RUNNING: readonly Role[] = ["shell", "code", "command", "joined", "package", "image"];
/** The ones that a reader knows best make the best examples. */
const FAMILIAR = /^(?:bash|python|node) /;

let openers: readonly string[] | undefined;

function allOpeners(): readonly string[] {
  const rank = (opener: string) => (opener.startsWith("bash ") ? 0 : FAMILIAR.test(opener) ? 1 : 2);
  return (openers ??= allPrograms()
    .flatMap((spec) => openersOf(spec, ""))
    .sort((a, b) => rank(a) - rank(b)));
}

function openersOf(spec: CommandSpec, parent: string): string[] {
  const roles = spec.operands?.map(roleOf) ?? [];
  const running = roles.findIndex((role) => RUNNING.includes(role));
  // Many programs have some option that runs a command. Only an interpreter's is what the program is for.
  const isInterpreter = spec.stdin === "shell" || spec.stdin === "code";
  const endings = [
    ...(isInterpreter
      ? (spec.options ?? []).filter(takesCode).flatMap(({ names }) => names.map((it) => ` ${it}`))
      : []),
    ...(running < 0
      ? []
      : [
          roles
            .slice(0, running)
            .map((role) => (role === "url" ? " host" : parent ? " x" : " 5"))
            .join(""),
        ]),
  ];
  const names = spec.names.flatMap(spellingsOf).filter((name) => !name.includes("*"));
  return names.flatMap((name) => [
    ...endings.map((ending) => parent + name + ending),
    ...(spec.subcommands ?? []).flatMap((it) => openersOf(it, `${parent}${name} `)),
  ]);
}

function takesCode({ value = [], roles = {} }: OptionSpec): boolean {
  return [value, Object.values(roles)].flat().some((role) => RUNNING.includes(role));
}

/** The ways to go on from `head`, the text before a pattern's star, so that any code is run. */
export function openedBy(head: string): string[] {
  const [, start = head, quote = ""] = /^(.*?)(["']) ?$/s.exec(head) ?? [];
  if (!mayOpen(start)) return [];
  const plain = plainStart(start);
  if (quote) return allOpeners().some((opener) => `${opener} ` === plain) ? [`${head}${ANYTHING}${quote}`] : [];
  const fitting = plain === "" && start !== "" ? [] : allOpeners().filter((opener) => `${opener} `.startsWith(plain));
  return fitting.map((opener) => `${start}${`${opener} `.slice(plain.length)}${ANYTHING}`);
}

/** The last command that the text starts, under its plain name: `python ` for `timeout 2 .venv/bin/python3.12 `. */
function plainStart(start: string): string {
  const words = start.split(" ");
  const started = commandsIn(`${start} ${ANYTHING}`).filter(({ startedBy }) => startedBy !== "script");
  const at = Math.max(0, ...started.map(({ words: [name] }) => words.indexOf(name?.text ?? ANYTHING)));
  return plainly(words.slice(at));
}

let openerStarts: ReadonlySet<string> | undefined;

/** Whether the words from some point on start an opener. Few do, and the others need not be read as a shell line. */
function mayOpen(start: string): boolean {
  openerStarts ??= new Set(
    allOpeners().flatMap((it) => Array.from({ length: it.length + 2 }, (_, end) => `${it} `.slice(0, end))),
  );
  return start
    .split(" ")
    .some((word, at, words) => (word !== "" || at === 0) && openerStarts?.has(plainly(words.slice(at))));
}

function plainly([program = "", ...rest]: readonly string[]): string {
  return program.endsWith("/") ? "" : [programName(program), ...rest].join(" ");
}
