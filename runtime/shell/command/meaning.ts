// What one reading of a command's arguments means: its activities, and the role of each value.
import type { Case, Change, CommandSpec, Role } from "../../../std/commands/spec.js";
import {
  ACTIVITIES,
  type Activity,
  type Certainty,
  isUnknown,
  matchGlob,
  MAYBE,
  NO,
  readGlob,
  type Text,
  WORDS,
  YES,
} from "../../core/index.js";
import { type Field, textsOf } from "../context/fields.js";
import { type Arguments, hasHarmlessOptions, type ParsedOption, slotsOf } from "./arguments.js";
import { optionsOf, roleOf, takesRest } from "./specs.js";

/** An operand or an option's value, and what it is. */
export interface Argument {
  /** `assumed` is for a word that the spec does not account for. */
  readonly role: Role | "assumed";
  readonly word: Field;
  /** For a role that takes the rest: all its words, and the role that the spec gave it before any change. */
  readonly words?: readonly Field[];
  readonly option?: ParsedOption;
}

export interface Meaning {
  readonly args: Arguments;
  readonly spec: CommandSpec;
  readonly does: Set<Activity>;
  readonly mayDo: Set<Activity>;
  described: boolean;
  readonly dryRun: boolean;
  /** The spec itself, and then each option and case that applies. */
  readonly changes: readonly Change[];
  readonly values: readonly Argument[];
}

/** The last value that a change gives to a field. */
export function setting<K extends keyof Change>({ changes }: Meaning, key: K): Change[K] {
  return changes.findLast((change) => change[key] !== undefined)?.[key];
}

export const CHANGING: readonly Activity[] = ["edits", "installs", "sends", "destroys"];

const DESTROYING_VERB =
  /^(?:del|[dD]elete(?!d)\w*|destroy|purge|wipe|erase|nuke|drop|terminate|truncate|rm[mr]?|remove|prune|reset|flush|fresh|empty|obliterate|decommission|undefine|(?:un|de)register)(?:$|[-:_])|[-:_](?:delete|destroy|purge|wipe|drop|flush)$/;
const DESTROYING_OPTION =
  /^--?(?:(?:delete|destroy|purge|wipe|drop|unregister|security-erase)(?:-(?:destination|all|data|files|folders))?|replace-all|overwrite-destination|remove-older-than)$/;
export const DESTROYING_STATEMENT =
  /^\s*(?:drop\s+(?:table|database|schema|keyspace)|truncate\s+table|delete\s+from|match\s*\(.*\sdelete)\s/i;

export function interpret(args: Arguments, namesFile: (word: Field) => boolean): Meaning {
  const spec = args.specs.at(-1) ?? { names: [] };
  const isSubcommandUnknown = spec.subcommands !== undefined && !spec.operands && args.operands.length > 0;
  const own = isSubcommandUnknown ? undefined : spec.does;
  const applied = [...optionChanges(args), ...caseChanges(args, namesFile)];
  const replacing = applied.filter(({ change, isSure }) => isSure && change.does);
  const base = replacing.length > 0 ? [] : (own ?? []);
  const activities = (certainty: Certainty) =>
    applied.flatMap((it) => (it.certainty === certainty ? [...(it.change.does ?? []), ...(it.change.adds ?? [])] : []));
  const changes = [spec, ...applied.filter(({ certainty }) => certainty === YES).map(({ change }) => change)];
  const values = [...optionValues(args, changes), ...operandValues(args, spec, changes)];
  const hasSurplus = values.some(({ role, option }) => role === "assumed" && !option);
  const isKnown = own !== undefined || (replacing.length > 0 && !isSubcommandUnknown);
  const described =
    isKnown && !args.isOpen && !hasSurplus && !spec.unknown && !applied.some(({ change }) => change.unknown);
  const dryRun = spec.dryRun === true || applied.some(({ change, isSure }) => isSure && change.dryRun);
  const [does, mayDo] = [new Set([...base, ...activities(YES), ...laterVerbs(args)]), new Set(activities(MAYBE))];
  if (own === undefined && !spec.operands) guessFromWords(args, does, mayDo);
  return { args, spec, does, mayDo, described, dryRun, changes, values };
}

/** A command with no spec is judged by its verb, which may count against it and never for it. */
function guessFromWords(
  { path, specs, operands, options }: Arguments,
  does: Set<Activity>,
  mayDo: Set<Activity>,
): void {
  const hasSubcommands = specs.some(({ subcommands, verbs }) => subcommands ?? verbs);
  if (hasSubcommands && isUnknown(operands[0]?.text.charAt(0) ?? "")) for (const it of ACTIVITIES) mayDo.add(it);
  if (options.some(({ names }) => names.some((name) => /^--?(?:help|dry-?run)$/.test(name)))) return;
  const words = [...path.slice(1), ...textsOf(operands.slice(0, 4))];
  const isDestroying =
    words.some((word) => DESTROYING_VERB.test(word)) ||
    operands.some(({ text }) => DESTROYING_STATEMENT.test(text)) ||
    options.some(
      ({ words: [word], value }) =>
        DESTROYING_OPTION.test(word?.text.split("=", 1)[0] ?? "") && value?.text !== "false",
    );
  if (words[0] !== "help" && isDestroying) does.add("destroys");
}

/** In a grammar of verbs, a group may be named like a verb, so a verb among the operands counts as well. */
function laterVerbs({ specs, operands }: Arguments): readonly Activity[] {
  const verbs = specs.findLast((spec) => spec.verbs)?.verbs;
  if (!verbs?.includes(specs.at(-1) as CommandSpec)) return [];
  const later = operands.slice(0, 3).flatMap(({ text }) => verbs.filter(({ names }) => names.flat().includes(text)));
  return later.flatMap(({ does = [] }) => does);
}

interface Applied {
  readonly change: Change;
  readonly certainty: Certainty;
  /** Whether it may make the command more harmless. If not, what it `does` is only added. */
  readonly isSure: boolean;
}

/** Whether a word is `--no-NAME` for one of these names, or short for that. */
export function couldNegate(word: Text, names: readonly string[]): boolean {
  const [, start] = /^--no-([^=]+)/.exec(word) ?? [];
  return start !== undefined && names.some((name) => name.replace(/^--?/, "").startsWith(start));
}

/** Whether an operand could be the value of a switch: npm and its kin read `--dry-run false` as one option. */
export function hasFalseOperand({ operands, rest }: Arguments): boolean {
  return [...operands, ...rest.slice(0, 1)].some(({ text }) => /^(?:false|null)$/i.test(text));
}

/** Whether what follows an option could take it back. */
function mayBeUndone(option: ParsedOption, args: Arguments): boolean {
  const { syntax, names, value, words } = option;
  const repeats = (later: ParsedOption) =>
    names.includes(later.names[0] ?? "") &&
    later.words[0]?.text !== words[0]?.text &&
    (later.syntax !== syntax || later.value !== undefined);
  const later = args.options.slice(args.options.indexOf(option) + 1);
  return later.some((it) => couldNegate(it.names[0] ?? "", names) || repeats(it)) || (!value && hasFalseOperand(args));
}

function optionChanges(args: Arguments): Applied[] {
  const leaf = optionsOf(args.specs.at(-1) ?? { names: [] });
  return args.options.flatMap((option) => {
    const { syntax, value, isDoubtful } = option;
    if (!syntax || syntax.isPlain) return [];
    const isOff = syntax.value === undefined && value !== undefined && !/^(?:true|1|yes)$/i.test(value.text);
    const isNone = syntax.dryRun && value !== undefined && /^(?:none|false|0)$|[\ufdd0-\ufdd3]/i.test(value.text);
    const isUndone = (syntax.dryRun ?? syntax.does) !== undefined && mayBeUndone(option, args);
    // A parent's option does not make its subcommand harmless, unless it is a dry run.
    const isOwn = syntax.dryRun === true || leaf.get(syntax.names[0] ?? "") === syntax;
    return { change: syntax, certainty: YES, isSure: isOwn && !isOff && !isNone && !isUndone && !isDoubtful };
  });
}

function caseChanges(args: Arguments, namesFile: (word: Field) => boolean): Applied[] {
  const { specs } = args;
  const isSealed = (depth: number) => depth < specs.length - 1 && specs[depth]?.syntax?.includes("before") === true;
  return specs.flatMap(({ cases = [] }, depth) =>
    cases.flatMap((change) => {
      if (isSealed(depth) && !change.option) return [];
      const options = args.options.filter((it) => (isSealed(depth) ? it.depth === depth : !isSealed(it.depth)));
      const certainty = matchCase(change, options, args, namesFile);
      const isOwn = change.dryRun === true || depth === specs.length - 1;
      const isUndone = (it: ParsedOption) =>
        !it.value && it.names.some((name) => change.option?.includes(name)) && mayBeUndone(it, args);
      return certainty === NO
        ? []
        : { change, certainty, isSure: isOwn && certainty === YES && !options.some(isUndone) };
    }),
  );
}

function matchCase(
  test: Case,
  options: readonly ParsedOption[],
  args: Arguments,
  namesFile: (word: Field) => boolean,
): Certainty {
  const given = (wanted: readonly string[]) =>
    options.filter(({ names }) => names.some((name) => wanted.includes(name)));
  const operands = [...args.operands, ...args.rest];
  const roles = () =>
    operandValues(args, args.specs.at(-1), [...args.specs.slice(-1), ...options.map(({ syntax }) => syntax ?? {})]);
  const holds =
    (!test.option || given(test.option).length > 0) &&
    (!test.with || given(test.with).length > 0) &&
    (!test.without || given(test.without).length === 0) &&
    operands.length >= (test.fewest ?? 0) &&
    operands.length <= (test.most ?? Infinity) &&
    (!test.dashes || args.dashes !== undefined) &&
    (!test.namesFile || operands.some(namesFile)) &&
    (!test.remote || roles().some(({ role, word }) => role === test.remote && isRemotePath(word.text)));
  if (!holds) return NO;
  const values = given(test.option ?? []).flatMap(({ values }) => values);
  const tested = test.at === undefined ? operands : operands.slice(test.at, test.at + 1);
  const match = (globs: readonly string[], { text }: Field) =>
    globs.reduce((most, glob) => Math.max(most, matchGlob(readGlob(glob.toLowerCase()), text.toLowerCase())), NO);
  const some = (words: readonly Field[], globs: readonly string[] | undefined, isNegated: boolean) =>
    globs
      ? words.reduce((most, word) => Math.max(most, isNegated ? YES - match(globs, word) : match(globs, word)), NO)
      : YES;
  return Math.min(
    some(values, test.value, false),
    some(values, test.valueNot, true),
    some(tested, test.operand, false),
    some(tested, test.operandNot, true),
  );
}

/** `host:path`, `remote:` or `s3://bucket`. A single letter before the colon is a drive. */
export function isRemotePath(text: Text): boolean {
  return /^[^/:]{2,}:/.test(text) && !text.startsWith("file:");
}

function optionValues({ options, specs }: Arguments, changes: readonly Change[]): Argument[] {
  return options.flatMap((option): Argument[] => {
    const { syntax, values, value: word, names, words } = option;
    const changed = changes.flatMap(({ optionRoles = {} }) =>
      Object.entries(optionRoles).flatMap(([name, role]) => (names.includes(name) ? role : [])),
    );
    const roles = changed.length > 0 ? [strongest("text", changed)] : [syntax?.value ?? []].flat();
    if (roles[0] && takesRest(roles[0])) return word ? [{ role: roles[0], word, words: values, option }] : [];
    // A file of variables is used and not shown, whatever the program.
    const isUsed = /^--(?:env-?file|dotenv)/.test(names[0] ?? "");
    // Another reading takes the word after a harmless option for an operand, so here it is only text.
    const unlisted = isUsed ? "use" : words.length > 1 && hasHarmlessOptions({ specs }) ? "text" : "assumed";
    return values.map((it, at) => ({
      role: syntax ? (roles[syntax.list ? 0 : at] ?? "text") : unlisted,
      word: it,
      option,
    }));
  });
}

function operandValues(
  { operands, rest }: Arguments,
  spec: CommandSpec | undefined,
  changes: readonly Change[],
): Argument[] {
  const all = slotsOf(spec, changes);
  const last = roleOf(all.at(-1) ?? "text");
  const slots = takesRest(last) ? all.slice(0, -1) : all;
  const many = slots.findIndex((slot) => slot.endsWith("..."));
  const changed = (role: Role) =>
    strongest(
      role,
      changes.flatMap(({ roles }) => roles?.[role] ?? []),
    );
  // The slots after the `...` are filled from the end, but never at the cost of its first word.
  const fromEnd = many < 0 ? 0 : Math.max(0, Math.min(slots.length - many - 1, operands.length - many - 1));
  const slotAt = (at: number) =>
    many < 0 || at < many ? slots[at] : at < operands.length - fromEnd ? slots[many] : slots.at(at - operands.length);
  const values = operands.map((word, at): Argument => {
    const slot = slotAt(at);
    // One word may stand for many, which only a `...` can take.
    const spills = (word.found !== undefined || word.text.includes(WORDS)) && many < 0;
    return {
      role:
        slot === undefined || (spills && roleOf(slot) !== "text" && slots.length > 1)
          ? "assumed"
          : changed(roleOf(slot)),
      word,
    };
  });
  const text = changes.findLast(({ defaultOperand }) => defaultOperand)?.defaultOperand;
  const slot = slots[many] ?? slots.at(-1);
  if (text !== undefined && slot && operands.length <= slots.indexOf(slot))
    values.push({ role: changed(roleOf(slot)), word: { text } });
  const [word] = rest;
  if (!word) return values;
  const role = changed(last);
  return [
    ...values,
    ...(takesRest(role) || role === "shell" ? [{ role, word, words: rest }] : rest.map((it) => ({ role, word: it }))),
  ];
}

/** Where options disagree on what becomes of a role, the one that does more harm counts. */
function strongest(role: Role, others: readonly Role[]): Role {
  return (["delete", "write", "shell", "print"] as const).find((it) => others.includes(it)) ?? others.at(-1) ?? role;
}
