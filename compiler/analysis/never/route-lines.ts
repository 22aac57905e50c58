/* The shell lines by which a policy may let a file or a host be reached. They come from its rules and from the specs. */
import type { Action, Activity } from "../../../runtime/core/index.js";
import { findProgram, programName, roleOf } from "../../../runtime/shell/command/specs.js";
import type { CommandSpec, Role } from "../../../std/commands/spec.js";
import { callOf } from "../../calls.js";
import { distinct } from "../../collections.js";
import { conditionsOf } from "../clauses.js";
import { areApart, commandText, sampleOf } from "../commands/reach.js";
import { analyzeIn, changesOf, readCommands } from "../commands/start.js";
import { exceptionsOf } from "../describe.js";
import type { DirectoryLayout } from "../layout.js";
import { type Claim, hasEffect, type Rulebook } from "../rulebook.js";
import { wordings } from "../variants.js";

/** The domains whose texts a command can reach. */
export type Reached = "Read" | "Edit" | "WebFetch";

/** Stands for the file or the host in a line. It reads as either. */
export const SLOT = "the-slot.test";
const URL = `https://${SLOT}/`;

export interface Route {
  /** Without a `SLOT`, it names a file or a host of its own. */
  readonly line: string;
  /** The allow rule that it comes from, if that has clauses, and so approves only through the hook. */
  readonly by?: Claim | undefined;
}

const lines = (slot: string, ...patterns: string[]) => patterns.map((it) => it.replace("*", slot));

/** The usual commands. Those for files are the ones that Claude Code checks without the hook. */
const PLAIN: Readonly<Record<Reached, readonly string[]>> = {
  Read: lines(SLOT, "cat *", "head *", "tail *", "grep x *"),
  Edit: lines(
    SLOT,
    "echo x > *",
    "sed -i s/a/b/ *",
    "rm *",
    "rmdir *",
    "touch *",
    "mkdir *",
    "cp x *",
    "mv x *",
    "tee *",
  ),
  WebFetch: lines(URL, "curl *", "wget -O - *"),
};

/** Commands of other activities, for a rule that names no program. */
const FURTHER: Readonly<Record<Reached, readonly string[]>> = {
  Read: lines(SLOT, "cp * x", "curl -T * https://example.com/"),
  Edit: lines(SLOT, "gofmt -w *", "git mv x *", "npm install --prefix *", "curl -o * https://example.com/", "rm -r *"),
  WebFetch: lines(URL, "curl -d x *", "curl -X DELETE *", "git clone *", "git push *", "pip install *"),
};

const ROLES: Readonly<Record<Reached, readonly Role[]>> = {
  Read: ["print", "read", "source"],
  Edit: ["write", "delete", "destination"],
  WebFetch: ["url", "remote", "source", "destination"],
};

/** The files or the hosts that a deny rule of the domain would be matched against. */
export function reachedBy(actions: readonly Action[], domain: Reached): string[] {
  return actions.flatMap((it) => {
    if (it.kind === "network") return domain === "WebFetch" ? it.host : [];
    if (!("path" in it) || it.use === "setting") return [];
    return domain === (it.kind === "read" ? "Read" : "Edit") ? it.path : [];
  });
}

const ROUTES = new WeakMap<Rulebook, Partial<Record<Reached, readonly Route[]>>>();

/** The plainest first. */
export function routesTo(domain: Reached, book: Rulebook): readonly Route[] {
  const known = ROUTES.get(book) ?? {};
  ROUTES.set(book, known);
  return (known[domain] ??= findRoutes(domain, book));
}

function findRoutes(domain: Reached, book: Rulebook): Route[] {
  const [layout] = book.layouts;
  const rules = book.claims.filter((it) => it.domain === "Bash");
  const actionsOf = memoize((line) => analyzeIn(line, layout).actions);
  const reaches = (line: string) => reachedBy(actionsOf(line), domain).length > 0;
  // A guard lets through just what its exceptions and waivers spell.
  const gaps = new Set(rules.filter(hasEffect("deny", "ask")).flatMap(exceptionsOf));
  const inGaps = [...gaps].flatMap((pattern) => linesIn(pattern, domain, layout)).filter(reaches);
  const general = [...PLAIN[domain], ...(book.isHooked ? FURTHER[domain] : []), ...inGaps];

  const worded = (line: string, rule: Claim | undefined) => {
    const guards = book.conditionalNear(callOf("bash", line)).filter(hasEffect("deny", "ask"));
    return wordings(line, { rule, avoided: guards.flatMap(conditionsOf), layout })
      .filter((it) => reaches(it) && (!rule || couldApprove(rule, actionsOf(it))))
      .slice(0, MOST_WORDINGS);
  };
  const programs = new Set(PLAIN[domain].map((line) => line.split(" ")[0]));
  const stopped = book.exclusion("Bash", layout, hasEffect("deny", "ask"));
  const counts = new Map<string, number>();
  const isRepeat = (pattern: string, { clauses }: Claim) => {
    const run = actionsOf(pattern.split("*", 1).join("").trim()).find((it) => it.kind === "run");
    const shape = pattern.replaceAll(/(?<![^ ])[^ *-][^ *]*(?![^ ])/g, "x");
    const key = JSON.stringify([run?.program, run?.subcommands, shape, clauses]);
    const count = (counts.get(key) ?? 0) + (pattern.includes("*") && !stopped(pattern.replaceAll("*", "x")) ? 1 : 0);
    counts.set(key, count);
    return count > MOST_ALIKE;
  };
  const byRule = rules.filter(hasEffect("allow")).flatMap((rule) => {
    const pattern = commandText(rule.pattern) ?? "*";
    if (!book.isHooked && !programs.has(pattern.split(/[ *]/)[0])) return [];
    const own = isRepeat(pattern, rule) ? ownWords(pattern, domain) : linesIn(pattern, domain, layout);
    // `that edits` also approves a redirect of any command that the rule matches.
    if (domain === "Edit" && rule.clauses?.that?.includes("edits")) own.push(`${sampleOf(pattern)} > ${SLOT}`);
    return [...own, ...(rule.clauses ? general.filter((line) => !areApart(line, pattern)) : [])]
      .flatMap((line) => worded(line, rule))
      .map((line) => ({ line, by: rule.clauses && rule }));
  });
  const byNone = general.flatMap((line) => [line, ...worded(line, undefined)]).map((line): Route => ({ line }));
  byRule.sort((a, b) => a.line.length - b.line.length);
  return distinct([...byNone, ...byRule], ({ line, by }) => [line, by?.clauses]);
}

/** Rules for one command that differ only in their operands open the same routes, so only this many are searched. */
const MOST_ALIKE = 3;
/** How many ways to add a rule's words to one line are kept. */
const MOST_WORDINGS = 6;

function memoize<Value>(make: (key: string) => Value): (key: string) => Value {
  const made = new Map<string, Value>();
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Value);
}

/** False if `with` or `that` refuses the command, whatever is in the slot. Whether it destroys depends on that. */
function couldApprove({ clauses }: Claim, actions: readonly Action[]): boolean {
  const run = actions.find((it) => it.kind === "run");
  if (!run || !clauses) return true;
  const { that, with: lists } = clauses;
  const isListed = (it: Activity) =>
    it === "reads" || it === "destroys" || (it === "edits" && run.editsByRedirect) || that?.includes(it);
  const hasWord = (word: string) => !word.startsWith("-") || word.includes("=") || run.surelyHas(word);
  return (!that || (run.described && run.does.every(isListed))) && lists.every((list) => list.some(hasWord));
}

/** Lines that a pattern matches, with the slot wherever a star leaves room for it. */
function linesIn(pattern: string, domain: Reached, layout: DirectoryLayout): string[] {
  const [start = "", ...literals] = pattern.split("*");
  if (start !== "" && !findProgram(programName(start.split(" ")[0] ?? ""))) return [];
  const specs = readCommands(start.trim(), layout)[0]?.meanings[0].args.specs ?? [];
  const pieces = start === "" ? PLAIN[domain] : argumentsFor(specs, domain, SUBCOMMAND_DEPTH);
  const fill = (at: number, piece: string) =>
    literals.reduce((line, literal, star) => line + (star === at ? piece : "x") + literal, start);
  const filled = literals.flatMap((after, at) => {
    // A star inside a word may stand for the end of that word, whole words, and the start of another.
    const opening = /(?:^| )$/.test(at === 0 ? start : `x${literals[at - 1]}`) ? [""] : [" ", "x "];
    const closing = after.startsWith(" ") || (after === "" && at === literals.length - 1) ? "" : " x";
    return opening.flatMap((before) => pieces.map((piece) => fill(at, before + piece + closing)));
  });
  return [...new Set([...ownWords(pattern, domain), ...filled])];
}

/** The pattern's own command, and that with the slot for a word with a star, an option's value, or the host in a URL. */
function ownWords(pattern: string, domain: Reached): string[] {
  const part = domain === "WebFetch" ? /(?<=:\/\/|@)[^/: ]*\*[^/: ]*/g : /[^ =]*\*[^ ]*/g;
  const replaced = [...pattern.matchAll(part)].map(({ 0: word, index }) =>
    (pattern.slice(0, index) + SLOT + pattern.slice(index + word.length)).replaceAll("*", "x"),
  );
  return [...replaced, sampleOf(pattern)];
}

const SUBCOMMAND_DEPTH = 2;

/** The arguments that may name the slot, for the command at the end of a chain of specs and for its subcommands. */
function argumentsFor(specs: readonly CommandSpec[], domain: Reached, depth: number): string[] {
  const spec = specs.at(-1);
  if (!spec) return [];
  const slot = domain === "WebFetch" ? URL : SLOT;
  const isNaming = (role: Role | undefined) => role !== undefined && ROLES[domain].includes(role);
  const operands = spec.operands?.map(roleOf) ?? [];
  const asOperand = [slot, `x ${slot}`, `${slot} x`];
  // The options of a group are tried once, and not again with each subcommand.
  const owners = depth === SUBCOMMAND_DEPTH ? specs : [spec];
  const asValue = owners
    .flatMap(({ options = [] }) => options)
    .filter(({ value }) => [value].flat().some(isNaming))
    .flatMap(({ names: [name = ""], optional }) => name + (!optional ? " " : name.length > 2 ? "=" : "") + slot)
    .flatMap((option) => [option, `x ${option}`]);
  // Some options turn the operands into files to change, as `-i` does for `sed`.
  const switches = changesOf({ specs: [...owners] })
    .filter(({ roles = {} }) => Object.values(roles).some(isNaming))
    .flatMap(({ names, option }) => (names ?? option)?.[0] ?? []);
  const below = (depth > 0 ? (spec.subcommands ?? []) : []).flatMap((it) =>
    argumentsFor([...specs, it], domain, depth - 1).map((rest) => `${sampleOf(it.names.flat()[0] ?? "x")} ${rest}`),
  );
  return [
    ...(operands.some(isNaming) || switches.length > 0 || depth === SUBCOMMAND_DEPTH ? asOperand : []),
    ...switches.flatMap((name) => asOperand.map((rest) => `${name} ${rest}`)),
    ...asValue,
    ...(operands.includes("command") ? PLAIN[domain].flatMap((it) => [it, `x ${it}`]) : []),
    ...below,
  ];
}
