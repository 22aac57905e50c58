/* A guard is a deny or ask rule. One that can never match stops a build. */
import type { Compiled } from "../compile.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { PolicyRule, Selector } from "../policy/policy.js";
import type { Check } from "./check.js";
import { compoundRule } from "./compound-rule.js";
import { CheckContext, type Sources } from "./context/context.js";
import { deadClause } from "./dead-clause.js";
import { isMarkedDead } from "./findings/silence.js";
import { foreignSyntax } from "./foreign-syntax.js";
import { ignoredGlob } from "./ignored-glob.js";
import { ignoredPattern } from "./ignored-pattern.js";
import { invalidDomain } from "./invalid-domain.js";
import { literalBrackets } from "./literal-brackets.js";
import { lookalikeCharacter } from "./lookalike-character.js";
import { malformedRule } from "./malformed-rule.js";
import { misplacedColon } from "./misplaced-colon.js";
import { runChecks } from "./run.js";
import { shellFragment } from "./shell-fragment.js";
import { singleSlash } from "./single-slash.js";
import { straySpace } from "./stray-space.js";
import { unknownKey } from "./unknown-key.js";
import { unknownTool } from "./unknown-tool.js";
import { unmatchablePath } from "./unmatchable-path.js";
import { wrongPathTool } from "./wrong-path-tool.js";

/** The checks that find a guard dead, in the order of reporting. None compares rules, so they are quick. */
export const DEAD_RULE_CHECKS: readonly Check[] = [
  unknownTool,
  wrongPathTool,
  straySpace,
  singleSlash,
  unmatchablePath,
  literalBrackets,
  invalidDomain,
  malformedRule,
  foreignSyntax,
  ignoredGlob,
  ignoredPattern,
  misplacedColon,
  lookalikeCharacter,
  shellFragment,
  compoundRule,
  deadClause,
];

/** The errors that stop a build: dead guards and dead settings, but for those that `import` marked `No effect`. */
export function findDeadGuards(compiled: Compiled, host: Sources["host"] = compiled.host): Diagnostic[] {
  // An allow rule's `!=` holds calls back too.
  const guards = compiled.policy.rules.filter(
    ({ effect, when }) => effect !== "allow" || when.some(({ operator }) => operator === "!="),
  );
  const errors = [...errorsIn(guards, compiled, host, [unknownKey, ...DEAD_RULE_CHECKS]), ...inImplied(compiled, host)];
  if (errors.length === 0) return [];
  const marks = new Map(compiled.files.map(({ file, tree, source }) => [file, isMarkedDead(tree, source.text)]));
  return errors.filter((error) => !marks.get(error.file)?.(error));
}

/** The `except` of an allow rule and the pattern of a `never` hold calls back too, so they are judged as deny rules. */
function inImplied(compiled: Compiled, host: Sources["host"]): Diagnostic[] {
  const { rules, invariants } = compiled.policy;
  const allows = rules.filter(({ effect, except }) => effect === "allow" && except.length > 0);
  const exceptions = [...new Map(allows.map((rule) => [rule.statement, rule])).values()].flatMap(
    ({ subject, except }) => except.map(({ value, ...rest }): Selector => ({ ...rest, subject, pattern: value })),
  );
  const guards = [...exceptions, ...invariants].map((it): PolicyRule => ({
    ...it,
    effect: "deny",
    with: [],
    except: [],
    when: [],
    statement: it.location,
  }));
  // A `never` may be about a whole line, and the fixes are written for a rule's own pattern.
  const checks = DEAD_RULE_CHECKS.filter((check) => check !== compoundRule);
  return guards.length === 0
    ? []
    : errorsIn(guards, compiled, host, checks).map((error) => ({ ...error, fix: undefined }));
}

function errorsIn(rules: readonly PolicyRule[], compiled: Compiled, host: Sources["host"], checks: readonly Check[]) {
  const standard = new Set(compiled.files.filter(({ isStd }) => isStd).map(({ file }) => file));
  const policy = { ...compiled.policy, rules: rules.filter(({ location }) => !standard.has(location.file)) };
  const context = new CheckContext({
    policies: [{ ...compiled, policy }],
    root: compiled.root,
    host,
    includesPackages: true,
  });
  return runChecks(context, checks).filter(({ severity }) => severity === "error");
}
