/*
 * A file is also read and changed from the shell, where Claude Code heeds deny rules for paths but not ask rules.
 * For the paths that no rule closes to the shell, the plain commands for that access are put to the runtime.
 */
import { posix } from "node:path";
import { foldCase } from "../../../runtime/core/index.js";
import { roleOf } from "../../../runtime/shell/command/specs.js";
import type { Access } from "../../../runtime/targets/claude/matcher.js";
import { callOf } from "../../calls.js";
import { buildTable } from "../../targets/claude/rows/build.js";
import { protectedPaths } from "../approvals/paths.js";
import { isToolStopped } from "../approvals/regions.js";
import { commandText } from "../commands/reach.js";
import { startOf } from "../commands/start.js";
import { universeOf } from "../domain.js";
import { explore } from "../explore.js";
import { ANYTHING, choice, text } from "../languages/build.js";
import { difference } from "../languages/combine.js";
import type { Language } from "../languages/language.js";
import { narrow, type Region } from "../languages/search.js";
import { type DirectoryLayout, engineIn, pathIn } from "../layout.js";
import { insideLanguage } from "../path-language.js";
import type { Claim, Rulebook } from "../rulebook.js";
import type { Attempt, Calls } from "./attempt.js";
import { type Counterexample, PROVED, type Verdict, worstOf } from "./verdict.js";

/** Command patterns whose last star is the file. */
const ROUTES: Readonly<Record<Access, readonly string[]>> = {
  Read: ["cat *", "head *", "tail *", "grep x *"],
  Edit: ["echo x > *", "sed -i s/a/b/ *", "rm *", "rmdir *", "touch *", "mkdir *", "cp x *", "mv x *", "tee *"],
};

export function proveShellRoutes(attempt: Attempt, access: Access, { languages, isDirectory }: Calls): Verdict {
  const { book, budget } = attempt;
  if (isToolStopped(book, "Bash", attempt.terms)) return PROVED;
  const allowed = allowedRoutes(book, access);
  const routes = [...new Set([...ROUTES[access], ...allowed, ...(book.isHooked ? describedRoutes(book, access) : [])])];
  return worstOf(book.allLayouts, (layout) => {
    const tried = new Set<string>();
    const confirm = (path: string) => {
      if (tried.has(path)) return undefined;
      tried.add(path);
      const calls = commandsOn(path, routes, layout).map((command) => callOf("bash", command));
      const approved = calls.flatMap((call) => attempt.confirm([call], layout) ?? []);
      if (approved.length === 0) return undefined;
      const hasAccess = ({ call }: Counterexample) =>
        book
          .engine(layout)
          .explain(call)
          .actions.some(
            (it) => "path" in it && (it.kind === "read") === (access === "Read") && foldCase(it.path) === path,
          );
      if (book.isHooked) return approved.find(hasAccess);
      // A command has this access to the file if a deny rule for the file would stop it.
      const deny = { effect: "deny", native: `${access}(/${path.replaceAll(/[\\*?[\]]/g, "\\$&")})` } as const;
      const guard = engineIn(layout, buildTable([{ ...deny, source: "project" }], { permissions: {} }));
      return approved.find(({ call }) => guard.decide(call).decision === "deny");
    };
    const paths = languages(layout).map((language) => difference([language], attempt.terms.excepted(layout)));
    const regions = paths.flatMap((language) => openRegions(attempt, layout, access, language, allowed));
    return worstOf(regions, (region) => {
      const result = explore({ domain: access, region, budget, isDirectory, confirm, isBrief: true });
      return result.kind === "confirmed" ? { kind: "broken", counterexample: result.found } : PROVED;
    });
  });
}

/** The patterns of the allow rules for those programs, such as `rm -rf *`, which approve no plainer form. */
function allowedRoutes({ claims }: Rulebook, access: Access): string[] {
  const programs = new Set(ROUTES[access].map((route) => route.split(" ")[0]));
  return claims
    .flatMap(({ rule, domain, pattern }) =>
      rule.effect === "allow" && domain === "Bash" && pattern.kind === "command" ? pattern.glob.literals.join("*") : [],
    )
    .filter((pattern) => programs.has(pattern.split(" ")[0]));
}

/** How many allow rules have their specs searched for ways to name a file. */
const MOST_DESCRIBED = 200;

/** Under the hook, an approved command may also use the files that its spec knows of, as `gofmt -w FILE` does. */
function describedRoutes({ claims, layouts: [layout] }: Rulebook, access: Access): string[] {
  const roles: readonly unknown[] =
    access === "Read" ? ["print", "read", "source"] : ["write", "delete", "destination"];
  const allowed = claims.filter(({ rule, domain }) => rule.effect === "allow" && domain === "Bash");
  return allowed.slice(0, MOST_DESCRIBED).flatMap(({ pattern, most }) => {
    const written = commandText(pattern) ?? "";
    if (written === "*")
      return access === "Edit"
        ? ["gofmt -w *", "git mv x *", "npm install --prefix *", "curl -o * https://example.com/"]
        : [];
    if (!written.includes("*")) return [];
    const { text: start, command } = startOf(most(layout)[0] ?? ANYTHING, layout);
    const { specs = [] } = command?.meanings[0].args ?? {};
    const options = specs.flatMap((spec) => spec.options ?? []);
    const naming = options.filter((it) =>
      [it.value, ...Object.values(it.roles ?? {})].some((role) => roles.includes(role)),
    );
    const hasOperand = specs.at(-1)?.operands?.some((slot) => roles.includes(roleOf(slot)));
    return [
      ...(hasOperand ? [written, `${start} x *`] : []),
      ...naming.flatMap(({ names: [name] }) => [`${start} ${name} *`, `${start} x ${name} *`]),
    ];
  });
}

/** The paths that the shell can reach, split by what may approve them, so that each part gets its own examples. */
function openRegions(
  { book, terms: { mode, target } }: Attempt,
  layout: DirectoryLayout,
  access: Access,
  paths: Language,
  allowed: string[],
): Region[] {
  const { isHooked } = book;
  const stops = ({ rule }: Claim) => rule.effect === "deny" || (isHooked && rule.effect === "ask");
  const unreadable =
    isHooked && access === "Edit" ? [book.exclusion("Read", layout, (it) => it.rule.effect === "deny")] : [];
  const open = {
    within: [paths, universeOf(access)],
    outside: [book.exclusion(access, layout, stops, { mode, target }), ...unreadable],
  };
  const named = allowed
    .flatMap((pattern) => pattern.split(" ").slice(1))
    .map((word) => posix.resolve(layout.root, word.replaceAll("*", "x").replace(/^~(?=\/)/, layout.home)));
  const parts = [
    insideLanguage(layout),
    ...[...book.allowsNear(access, layout, paths)].map(({ language }) => language),
    ...(named.length > 0 ? [choice(...named.map((path) => text(foldCase(path))))] : []),
    ANYTHING,
  ];
  const outside = access === "Edit" ? [protectedPaths] : [];
  return [...parts.map((part) => narrow(open, { within: [part], outside })), ...(access === "Edit" ? [open] : [])];
}

/** A rule for a command goes by its text, so the path is tried in its short and in its absolute spelling. */
function commandsOn(path: string, routes: readonly string[], layout: DirectoryLayout): string[] {
  const spellings = [...new Set([pathIn(layout, path), path])].map((it) =>
    /^[\w./~@+-]+$/.test(it) ? it : `'${it.replaceAll("'", "'\\''")}'`,
  );
  const fill = (route: string, file: string) =>
    route
      .split(/(?<= )\*$/)
      .map((part) => part.replaceAll("*", "x"))
      .join(file);
  return [...new Set(spellings.flatMap((file) => routes.map((route) => fill(route, file))))];
}
