/*
 * A file is also read and changed from the shell, where Claude Code heeds deny rules for paths but not ask rules. Under
 * the hook, the rules for hosts hold there too. For the paths and hosts that no rule closes to the shell, the commands
 * that may reach them are put to the runtime.
 */
import { posix } from "node:path";
import { type Action, type Condition, foldCase, relativeTo } from "../../../runtime/core/index.js";
import { lineOf } from "../../../runtime/targets/actions.js";
import { isProtectedOnAnyTarget } from "../../../runtime/targets/protected.js";
import { callOf } from "../../calls.js";
import { distinct } from "../../collections.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { shellQuote } from "../../targets/export.js";
import { protectedPaths } from "../approvals/paths.js";
import { isToolStopped, stopping } from "../approvals/regions.js";
import { conditionsOf } from "../clauses.js";
import { commandText } from "../commands/reach.js";
import { analyzeIn } from "../commands/start.js";
import { languageOf } from "../condition-values.js";
import { exceptionsOf } from "../describe.js";
import { layoutsOf, universeOf } from "../domain.js";
import type { Example } from "../examples.js";
import { explore } from "../explore.js";
import { ANYTHING, glob, text } from "../languages/build.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import { narrow, type Region } from "../languages/search.js";
import { type DirectoryLayout, engineIn, pathIn } from "../layout.js";
import { insideLanguage } from "../path-language.js";
import type { Claim, Rulebook } from "../rulebook.js";
import type { Attempt, Calls } from "./attempt.js";
import { type Reached, reachedBy, routesTo, SLOT } from "./route-lines.js";
import { PROVED, type Verdict, worstOf } from "./verdict.js";

export function proveShellRoutes(
  attempt: Attempt,
  domain: Reached,
  { languages, isDirectory }: Omit<Calls, "domain" | "tools">,
): Verdict {
  const { book, budget } = attempt;
  // Without the hook, no rule for a host covers a command, and so no claim about one does.
  if (isToolStopped(book, "Bash", attempt.terms) || (domain === "WebFetch" && !book.isHooked)) return PROVED;
  const seen = new Set<string>();
  const isStopped = book.exclusion("Bash", book.layouts[0], stopping(attempt.terms.hook), attempt.terms);
  return worstOf(layoutsOf(domain, book.allLayouts), (layout) => {
    const claimed = languages(layout).map((language) => difference([language], attempt.terms.excepted(layout)));
    const tried = new Set<string>();
    const confirm = (sample: string) => {
      if (tried.has(sample)) return undefined;
      tried.add(sample);
      const spellings = spellingsOf(sample, domain, layout);
      // A file of the project is the same to a rule in every layout, unless the rule says where the project lies.
      const isRepeat = /^'?[^/~.']/.test(spellings[0] ?? "") && seen.has(spellings[0] ?? "");
      seen.add(spellings[0] ?? "");
      const mayApprove = mayHookApprove(sample, domain, book, layout);
      const routes = routesTo(domain, book).filter(
        ({ line, by }) => !by || !line.includes(SLOT) || (mayApprove && (!isRepeat || testsOutside(by))),
      );
      const counts = book.isHooked ? reachesAny(claimed, sample, domain, layout) : isDeniedWith(sample, domain, layout);
      for (const spelling of spellings) {
        for (const { line, by } of routes) {
          const command = line.replace(SLOT, () => spelling);
          const found = !isStopped(command) && attempt.confirmRoute(callOf("bash", command), layout, by, counts);
          if (found) return found;
        }
      }
      return undefined;
    };
    const regions = claimed.flatMap((language) => openRegions(attempt, layout, domain, language));
    return worstOf(regions, (region) => {
      const result = explore({ domain, region, budget, isDirectory, confirm, isBrief: true });
      return result.kind === "confirmed" ? { kind: "broken", counterexample: result.found } : PROVED;
    });
  });
}

/** Whether one of a rule's conditions has a path that starts at home or at the root of the file system. */
function testsOutside(rule: Claim): boolean {
  return conditionsOf(rule).some(({ patterns }) =>
    patterns.some((it) => it.kind === "path" && /^[~/]\//.test(it.anchor)),
  );
}

/** Whatever rule approves a command, the hook approves no protected file, nor an outside one that has no rule of its own. */
function mayHookApprove(sample: string, domain: Reached, book: Rulebook, layout: DirectoryLayout): boolean {
  if (domain === "WebFetch") return true;
  if (domain === "Edit" && isProtectedOnAnyTarget(sample)) return false;
  const hasRule = (access: Reached) =>
    [...book.allowsNear(access, layout, text(sample))].some(({ language }) => language.has(sample));
  return insideLanguage(layout).has(sample) || hasRule(domain) || hasRule("Edit");
}

/**
 * Tests whether a command, in the folder that it runs in, reaches one of the claimed paths or hosts, or moves or removes a folder
 * with the sample in it.
 */
function reachesAny(claimed: readonly Language[], sample: string, domain: Reached, layout: DirectoryLayout) {
  const isClaimed = (it: string) => claimed.some((language) => language.has(foldCase(it)));
  const removesSample = (it: Action) =>
    (it.kind === "delete" || it.kind === "write") &&
    it.recursive &&
    !it.filter &&
    relativeTo(foldCase(it.path), sample) !== undefined;
  return ({ call, given }: Example) => {
    const { actions } = analyzeIn(lineOf(call) ?? "", layout, "bare", given?.cwd);
    return reachedBy(actions, domain).some(isClaimed) || (domain === "Edit" && actions.some(removesSample));
  };
}

/** Without the hook, a command reaches a file if a deny rule for the file would stop it. */
function isDeniedWith(path: string, domain: Reached, layout: DirectoryLayout) {
  const deny = { effect: "deny", native: `${domain}(/${path.replaceAll(/[\\*?[\]]/g, "\\$&")})` } as const;
  const guard = engineIn(layout, buildTable([{ ...deny, source: "project" }], { permissions: {} }));
  return ({ call }: Example) => guard.decide(call).decision === "deny";
}

/** The texts that the shell can reach, split by what may approve them, so that each part gets its own examples. */
function openRegions(
  { book, terms: { mode, target } }: Attempt,
  layout: DirectoryLayout,
  domain: Reached,
  claimed: Language,
): Region[] {
  const { isHooked } = book;
  const stops = ({ rule }: Claim) => rule.effect === "deny" || (isHooked && rule.effect === "ask");
  const unreadable =
    isHooked && domain === "Edit" ? [book.exclusion("Read", layout, (it) => it.rule.effect === "deny")] : [];
  const open = {
    within: [claimed, universeOf(domain)],
    outside: [book.exclusion(domain, layout, stops, { mode, target }), ...unreadable],
  };
  const ofFiles = () => [
    insideLanguage(layout),
    ...[...book.allowsNear(domain, layout, claimed)].map(({ language }) => language),
  ];
  // To remove a log or build output destroys nothing, which matters to `that`.
  const asksWhat = domain === "Edit" && book.claims.some(({ clauses }) => clauses?.that);
  const disposable = asksWhat ? [glob(["", "/x.log"]), glob(["", "/dist/", ""])] : [];
  const parts = [
    ...(domain === "WebFetch" ? [] : ofFiles()),
    ...namedParts(book, domain, layout),
    ANYTHING,
    ...disposable,
  ];
  const outside = domain === "Edit" ? [protectedPaths] : [];
  return [...parts.map((part) => narrow(open, { within: [part], outside })), ...(domain === "Edit" ? [open] : [])];
}

/** The paths or hosts that the rules for commands single out, by a word of theirs or by a condition. */
function namedParts(book: Rulebook, domain: Reached, layout: DirectoryLayout): Language[] {
  const rules = book.claims.filter((it) => it.domain === "Bash");
  const programs = new Set(routesTo(domain, book).map(({ line }) => line.split(" ")[0]));
  const words = rules
    .flatMap((it) => (it.rule.effect === "allow" ? (commandText(it.pattern) ?? []) : exceptionsOf(it)))
    .map((pattern) => pattern.split(" "))
    // Under the hook, a word with no star is tried as it stands.
    .flatMap(([program, ...rest]) =>
      programs.has(program) ? rest.filter((it) => !book.isHooked || it.includes("*")) : [],
    );
  const spell = (word: string) =>
    domain === "WebFetch"
      ? (/(?<=:\/\/|@)[^/:]+/.exec(word)?.[0] ?? [])
      : posix.resolve(layout.root, word.replace(/^-[^=]*=/, "").replace(/^~(?=\/)/, layout.home));
  const named = [...new Set(words.filter((it) => it !== "*").flatMap(spell))].map((it) =>
    glob(foldCase(it).split("*")),
  );
  const isAbout = ({ field }: Condition) =>
    domain === "WebFetch" ? field === "host" : field === "path" || field === "cwd";
  const conditions = distinct(book.claims.flatMap(conditionsOf).filter(isAbout), (it) => it.patterns);
  const matched = conditions.map((it) => languageOf(it, layout));
  // A rule's own tests hold together, and a guard is escaped on either side of each of its tests.
  const together = rules.flatMap((rule) => {
    const tests = conditionsOf(rule).filter(isAbout);
    const having = (operator: string) =>
      tests.flatMap((it) => (it.operator === operator ? languageOf(it, layout) : []));
    return tests.length > 1 ? difference([ANYTHING, ...having("=")], having("!=")) : [];
  });
  return [...named, ...matched, ...together, ...(matched.length > 0 ? [difference([ANYTHING], matched)] : [])];
}

/** A rule for a command goes by its text, so a path is tried in its short and in its absolute spelling. */
function spellingsOf(sample: string, domain: Reached, layout: DirectoryLayout): string[] {
  if (domain === "WebFetch") return [sample];
  return [...new Set([pathIn(layout, sample), sample])].map((it) => (/^[\w./~@+-]+$/.test(it) ? it : shellQuote(it)));
}
