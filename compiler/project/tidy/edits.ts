// The changes that would make a policy better, and that change decisions, so that the user has to agree to them.
import type { Call, Decision } from "../../../runtime/call.js";
import { ACTIVITIES, type Activity } from "../../../runtime/core/index.js";
import { createEngine } from "../../../runtime/node.js";
import { containsSecret } from "../../../runtime/redact.js";
import { callOf } from "../../calls.js";
import { commandsIn } from "../../checks/specs/commands.js";
import { openedBy } from "../../checks/specs/openers.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import { readStd, stdNames } from "../../policy/std.js";
import { activityRuleFor, furtherActivities, SAFE_ACTIVITIES } from "../advice/commands.js";
import { isOneOff } from "../advice/one-off.js";
import { writeExpanded } from "./layout.js";
import { entriesOf, type Entry, keyOf, mapEntries } from "./outline.js";
import { compileAt, isAllow, Review } from "./review.js";
import { nativeOf, type Revision } from "./tidy.js";

/** Some rules go, and others or a standard file may take their place. */
export interface Edit {
  readonly removed: readonly Entry[];
  readonly added?: readonly Entry[];
  readonly use?: string;
}

/** `team` is the policy that applies beside a personal one. */
export type EditFinder = (revision: Revision, team: Compiled | undefined) => Edit[];

/** A standard file allows much more than a few rules, so it has to replace this many. */
const FEWEST_FOR_A_FILE = 5;

const dropEach = (entries: readonly Entry[]): Edit[] => entries.map((entry) => ({ removed: [entry] }));

export const findSecrets: EditFinder = ({ outline }) =>
  dropEach(entriesOf(outline).filter((it) => isAllow(it) && containsSecret(it.pattern ?? "")));

export const findOverruled: EditFinder = (revision, team) => {
  const deciders = [revision.compiled, team].map(deciderOf);
  const isStopped = (line: string) =>
    deciders.some((decide) => (decide(callOf("bash", line))?.rule?.effect ?? "allow") !== "allow");
  const stopped = commandRules(revision).filter((entry) => usesOf(entry).every(isStopped));
  return dropEach([...new Set([...new Review(revision.outline, revision.path).overruled(), ...stopped])]);
};

export const findCovered: EditFinder = (revision, team) => {
  const inTeam = new Set(team?.policy.rules.filter((it) => it.except.length + it.when.length === 0).map(keyOf));
  const repeated = entriesOf(revision.outline).filter((it) => isAllow(it) && inTeam.has(keyOf(it)));
  // The hook reads `.venv/bin/pip` as `pip`, so a rule for the plain name may cover one for a path.
  const byPath = commandRules(revision).filter(({ pattern = "" }) => /^\S*\//.test(pattern));
  const byName = approvedBy([without(byPath, revision)], revision).filter((it) => byPath.includes(it));
  const approved = approvedBy([withoutCommandRules(revision), team], revision);
  return dropEach([...new Set([...repeated, ...approved, ...byName])]);
};

export const findStandardFiles: EditFinder = (revision, team) => {
  // Which standard files a project uses is for the team's policy to say.
  if (team) return [];
  const { files, host, policy } = revision.compiled;
  const taken = new Set(approvedBy([withoutCommandRules(revision)], revision));
  const unused = stdNames(host).filter((name) => !files.some((file) => file.name === `${name}.perm`));
  const allowing = unused.filter((name) =>
    policy.hook ? name === "std/dev" : readStd(name, host).kind === "convenience",
  );
  return allowing.flatMap((use) => {
    const withFile = withoutCommandRules(revision, `use ${use}\n`);
    // A file that also denies is more than a replacement.
    const denies = /^deny /m.test(readStd(use, host).source);
    const removed = denies ? [] : approvedBy([withFile], revision).filter((it) => !taken.has(it));
    if (removed.length < FEWEST_FOR_A_FILE) return [];
    for (const entry of removed) taken.add(entry);
    return [{ removed, use }];
  });
};

export const findFamilies: EditFinder = (revision) => {
  const members = (isHooked(revision) ? harmlessRules(revision) : []).flatMap((entry) => {
    const rule = activityRuleFor(plainUse(entry));
    return rule ? [{ entry, ...rule }] : [];
  });
  return [...groupBy(members, ({ pattern }) => pattern)].flatMap(([pattern, family]) => {
    const that = family.flatMap((it) => it.that);
    return family.length > 1 ? [{ removed: family.map(({ entry }) => entry), added: [allowThat(pattern, that)] }] : [];
  });
};

export const findRisky: EditFinder = (revision, team) => {
  const running = new Set(new Review(revision.outline, revision.path).runningAnything());
  const everyday = [revision.compiled, team].flatMap((it) => it?.policy.rules ?? []).filter(isAllow);
  const hasEveryday = everyday.some(
    (it) => !it.pattern && SAFE_ACTIVITIES.slice(1).every((does) => it.that?.includes(does)),
  );
  const rules = entriesOf(revision.outline).filter((it) => isAllow(it) && it.subject === "bash" && !it.that);
  return rules.flatMap((entry): Edit[] => {
    const that = running.has(entry) || onlyWraps(entry) ? harmlessActivities(entry) : plainActivities(entry);
    if (that && hasEveryday && that.every((it) => SAFE_ACTIVITIES.includes(it))) return [{ removed: [entry] }];
    return that && isHooked(revision) ? [{ removed: [entry], added: [allowThat(entry.pattern, that)] }] : [];
  });
};

export const findOneOffs: EditFinder = (revision) => {
  const flawed = new Set(new Review(revision.outline, revision.path).flawed());
  const allows = entriesOf(revision.outline).filter((it) => isAllow(it) && !it.that);
  return dropEach(allows.filter((it) => flawed.has(it) || isOneOff(nativeOf(it, revision))));
};

/** As `timeout *`, which looks as if it allowed whatever follows. */
function onlyWraps({ pattern = "" }: Entry): boolean {
  return (
    /^\S+ \*$/.test(pattern) &&
    openedBy(pattern.slice(0, -1)).length > 0 &&
    commandsIn(pattern.slice(0, -2))[0]?.meanings[0].spec.does?.length === 0
  );
}

/** What a rule that runs anything can be held to, if its program is one whose harmless uses the specs can tell. */
function harmlessActivities({ pattern = "*" }: Entry): readonly Activity[] | undefined {
  if (pattern === "*") return SAFE_ACTIVITIES;
  const [command] = commandsIn(pattern.replace(/ ?\*.*/s, ""));
  const spec = command?.meanings[0].spec;
  const hasHarmlessUse = (spec?.does ?? spec?.subcommands) && command?.options.length === 0;
  return hasHarmlessUse && command.does.every((it) => SAFE_ACTIVITIES.includes(it)) ? SAFE_ACTIVITIES : undefined;
}

/** What the rule's command does plainly, if further arguments could make it do worse. */
function plainActivities(entry: Entry): readonly Activity[] | undefined {
  const [command] = entry.pattern?.endsWith(" *") ? commandsIn(plainUse(entry)) : [];
  if (!command?.described) return undefined;
  const further = furtherActivities(command);
  const isRisky = further.some((it) => /^(?:sends|destroys|reveals|executes)$/.test(it));
  return isRisky ? [...command.does, ...further.filter((it) => it === "edits")] : undefined;
}

function allowThat(pattern: string | undefined, does: readonly Activity[]): Entry {
  const that = ACTIVITIES.filter((it) => does.includes(it) && it !== "reads");
  return { effect: "allow", subject: "bash", pattern, that: that.length > 0 ? that : ["reads"] };
}

function isHooked({ compiled }: Revision): boolean {
  return compiled.policy.hook?.observe === false;
}

function commandRules({ outline }: Revision): Entry[] {
  return entriesOf(outline).filter((it) => isAllow(it) && it.subject === "bash" && it.pattern && !it.that);
}

/** A rule that runs anything has no plain use to go by. */
function harmlessRules(revision: Revision): Entry[] {
  const running = new Set(new Review(revision.outline, revision.path).runningAnything());
  return commandRules(revision).filter((it) => !running.has(it));
}

function withoutCommandRules(revision: Revision, more = ""): Compiled | undefined {
  return without(commandRules(revision), revision, more);
}

function without(entries: readonly Entry[], revision: Revision, more = ""): Compiled | undefined {
  const rules = new Set(entries);
  return compileAt(
    writeExpanded(mapEntries(revision.outline, (it) => (rules.has(it) ? [] : it))) + more,
    revision.path,
  );
}

/** The rules for commands whose plain use one of these policies approves. */
function approvedBy(policies: readonly (Compiled | undefined)[], revision: Revision): Entry[] {
  const deciders = policies.map(deciderOf);
  const isApproved = (line: string) => deciders.some((decide) => decide(callOf("bash", line))?.decision === "allow");
  return harmlessRules(revision).filter((entry) => isApproved(plainUse(entry)));
}

/** In the real project, since what a command does depends on its scripts and files. */
function deciderOf(compiled: Compiled | undefined): (call: Call) => Decision | undefined {
  const engine = compiled && createEngine(compiled.table, { cwd: compiled.root });
  return (call) => engine?.decide(call, { mode: "default" });
}

/** The rule's command with one more operand, if it takes any arguments, and as it stands. */
function usesOf({ pattern = "*" }: Entry): string[] {
  const fixed = pattern.replace(/ ?\*$/, "").replaceAll("*", "x");
  return pattern.endsWith("*") ? [`${fixed} x`, fixed] : [fixed];
}

/** The first of its uses that the specs can account for. */
function plainUse(entry: Entry): string {
  const uses = usesOf(entry);
  return uses.find((line) => commandsIn(line)[0]?.described) ?? uses[0] ?? "";
}
