// How a rule's pattern and clauses match a command. Whatever is in doubt is read so that the rule ends up the stricter.
import type { RunAction, Word } from "./action.js";
import type { Request } from "./context.js";
import { type Glob, matchesGlob, matchGlob, readGlob } from "./pattern.js";
import type { Exception, Selector, TableRule } from "./table.js";
import { type Certainty, hasHole, isUnknown, MAYBE, NO, show, type Text, WORDS, YES } from "./text.js";

/** Reads a selector broadly, as a deny rule's is: it holds for any way to write the command. */
export function matchCommand({ pattern, with: lists = [], size }: Selector, run: RunAction): Certainty {
  const byPattern = pattern?.kind === "text" ? matchVariants(pattern.glob, run) : YES;
  if (byPattern === NO || (size !== undefined && !run.sizes.includes(size))) return NO;
  return Math.min(byPattern, ...lists.map((list) => Math.max(...list.map((word) => hasWord(run, word)))));
}

function matchVariants(glob: Glob, run: RunAction): Certainty {
  if (run.variants.some((text) => matchesGlob(glob, text))) return YES;
  const open = run.variants.filter(hasHole);
  return open.length > 0 && isAbout(glob, run) && open.some((text) => matchGlob(glob, text) !== NO) ? MAYBE : NO;
}

/**
 * Whether a pattern could really be about this command. An unknown argument of `wc` does not make it `pytest`, nor one
 * of `git show` a push. So where a star stands among the words that name the command, the literal after it has to be
 * one of those words, or an option that matters to the command.
 */
function isAbout({ literals: [start = "", ...rest] }: Glob, run: RunAction): boolean {
  const names = [run.program, ...run.subcommands];
  const next = rest.join(" ").trim().split(" ")[0] ?? "";
  const spelled = start.split(" ").filter((word) => /^[^-]/.test(word)).length;
  const isSubcommandUnknown = run.mayDo.includes("queries") && run.mayDo.includes("executes");
  if (next === "" || spelled >= names.length || isSubcommandUnknown) return true;
  if (!next.startsWith("-")) return run.variants.some((text) => text.includes(next));
  return start !== "" && (run.hasOption(next) || run.does.some((it) => it !== "reads" && it !== "queries"));
}

function hasWord(run: RunAction, word: string): Certainty {
  const glob = readGlob(word);
  const { words, values, abbreviated } = run.arguments;
  if (!word.includes("=") && abbreviated.some((start) => word.startsWith(start))) return YES;
  const given = word.startsWith("-") ? words : [...words, ...values];
  // An unquoted variable may bring any word, and `-u"$X"` any letter.
  const isOpen = (text: Text) => text.includes(WORDS) || (/^-\w$/.test(word) && /^-[a-z]*[\ufdd0]/i.test(text));
  const whole = given.reduce((most, it) => Math.max(most, matchGlob(glob, it), isOpen(it) ? MAYBE : NO), NO);
  if (whole === MAYBE && run.isTooLateFor(word)) return NO;
  if (whole === YES || !/^-[a-z]{2,4}$/i.test(word)) return whole;
  return Math.max(whole, Math.min(...Array.from(word.slice(1), (letter) => hasWord(run, `-${letter}`))));
}

/** `build/*` does not mean `build/../src`, nor a URL whose braces or brackets curl could expand to that. */
const PARENT = /(?:^|[/\\{,]|%2f|%5c)(?:\.|%2e){2}(?:[/\\?#;,}]|%2f|%5c|$)|^\w+:\/\/[^/]*\/[^?{[]*[{[]/i;
/** The host of a URL. A star in it does not reach into the path, as it would in `https://evil.test/.acme.test/`. */
const AUTHORITY = /^[a-z*]+:\/\/([^/\\?#]*)/i;

/** Reads an exception to a deny or ask narrowly: a `*` stays within one word, but for a last one that stands alone. */
export function matchException({ pattern, waiver }: Exception, run: RunAction, request: Request): Certainty {
  const spelled = pattern?.kind === "text" ? pattern.glob.literals.join("*").split(/\s+/) : ["*"];
  const isOpen = spelled.at(-1) === "*";
  const fixed = isOpen ? spelled.slice(0, -1) : spelled;
  const matchForm = (words: readonly Word[]) => {
    // A word that is not known may hold a `..`, and a waiver gets no benefit of that doubt.
    const isVague = waiver && words.slice(0, fixed.length).some(({ text }) => isUnknown(text));
    const head = Math.min(matchWords(fixed, words), matchTargets(fixed, words, run), isVague ? MAYBE : YES);
    const rest = words.slice(fixed.length);
    if (head !== YES || rest.length === 0) return head;
    if (!isOpen) return rest.every(({ text }) => text === WORDS) ? MAYBE : NO;
    return YES - overrides(words.slice(0, fixed.length), rest, run, request);
  };
  return Math.max(...run.exactForms(isOpen).map(matchForm));
}

function matchWords(patterns: readonly string[], words: readonly Word[]): Certainty {
  let certainty = YES;
  for (const [at, pattern] of patterns.entries()) {
    const text = words[at]?.text;
    if (text?.includes(WORDS)) return MAYBE;
    // An option must not pass for a subcommand, nor its value for the next one.
    if (text === undefined || (pattern.startsWith("*") && text.startsWith("-"))) return NO;
    if (PARENT.test(text) && !PARENT.test(pattern)) return NO;
    const [site, given = text] = [AUTHORITY.exec(pattern)?.[1], AUTHORITY.exec(text)?.[1]];
    const isSameSite = site === undefined ? YES : matchGlob(readGlob(site), given);
    certainty = Math.min(certainty, isSameSite, matchGlob(readGlob(pattern), text));
    if (certainty === NO) return NO;
  }
  return certainty;
}

/** Patterns that spell a URL or a refspec have to cover every one. `mine/*` does not mean `mine/a:main`. */
function matchTargets(patterns: readonly string[], words: readonly Word[], { targets }: RunAction): Certainty {
  return targets.reduce((least, { role, word }) => {
    const spelled = patterns.filter((_, at) => targets.some((it) => it.role === role && it.word === words[at]));
    const fitting = spelled.filter((it) => role === "url" || !word.text.includes(":") || /:|^\*$/.test(it));
    return spelled.length > 0 ? Math.min(least, Math.max(NO, ...fitting.map((it) => matchWords([it], [word])))) : least;
  }, YES);
}

/** Whether later arguments undo what an exception spells: another value for one of its options, or another host. */
function overrides(head: readonly Word[], rest: readonly Word[], run: RunAction, { actions }: Request): Certainty {
  const isSpelled = (name: string) => head.some(({ text }) => text === name || text.startsWith(`${name}=`));
  const pinned = run.options.filter(({ names, value }) => value && names.some(isSpelled));
  const hosts = actions.flatMap((action) => (action.kind === "network" && action.via === run ? [action] : []));
  const named = hosts.filter(({ word }) => word && head.includes(word)).map(({ host }) => host);
  const others = named.length > 0 ? hosts.filter(({ host }) => !named.includes(host)) : [];
  if (run.overrides(head) || others.some(({ host }) => !hasHole(host))) return YES;
  if (others.length > 0) return MAYBE;
  const couldChange = ({ text }: Word) => text.includes(WORDS) || isUnknown(text.charAt(0));
  const isValue = (word: Word) => !word.text.includes(WORDS) && run.options.some(({ value }) => value === word);
  return pinned.length + named.length > 0 && rest.some((word) => couldChange(word) && !isValue(word)) ? MAYBE : NO;
}

export function showCommand({ words }: RunAction): string {
  return show(words.map(({ text, written }) => (hasHole(text) ? (written ?? text) : text)).join(" "));
}

export function showRule({ rule, subject, pattern, with: lists = [], that, when }: TableRule): string {
  const words = lists.map((list) => ` with ${list.map(show).join(" or ")}`).join(" and");
  const calls = !pattern && subject === "bash" && (that ?? when) ? "for every bash command" : `\`${rule.native}\``;
  return `the ${rule.effect} rule ${calls}${words}${that ? ` that ${that.join(" or ")}` : ""}`;
}

/** Says which word is not known, and what it could be for the rule to hold. */
export function describeDoubt({ with: lists = [] }: Selector, run: RunAction): string {
  const word = run.words.findLast(({ text }) => isUnknown(text));
  const subject = word?.written ? show(word.written) : "an argument";
  const open = lists.find((list) => list.every((it) => hasWord(run, it) !== YES));
  const wanted = open?.find((it) => hasWord(run, it) === MAYBE);
  return `${subject} is not known, and could ${wanted ? `be ${show(wanted)}, which matches` : `make ${showCommand(run)} match`}`;
}
