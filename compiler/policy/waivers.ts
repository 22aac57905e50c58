// Turns each `waive` into an exception to the rules that it may lift.
//
// A file can be reached along several chains of `use`, and its rules hold once for each. The strictest wins, so a rule
// gets an exception only if every chain waives that pattern and has the right to.
import { posix } from "node:path";
import type * as ast from "../../grammar/ast.js";
import { suggest } from "../../grammar/index.js";
import type { Problem } from "../diagnostics/diagnostic.js";
import { error, overLimit, warning } from "../diagnostics/reporter.js";
import { LIMITS } from "../limits.js";
import type { ResolveContext } from "./context.js";
import { filesFrom, type PolicyFile } from "./load.js";
import type { PolicyRule, Waiver } from "./policy.js";
import { resolveTarget } from "./selectors.js";
import { reachOf } from "./waiver-reach.js";

/** A waiver, the file that it is written in, and the file that it names. */
interface Grant {
  readonly waiver: Waiver;
  readonly file: PolicyFile;
  readonly used: PolicyFile;
}

/** By subject and pattern, the waivers that hold for a file's rules. */
type InForce = ReadonlyMap<string, Waiver>;

export class Waivers {
  private readonly grants: Grant[] = [];

  get all(): Waiver[] {
    return this.grants.map(({ waiver }) => waiver);
  }

  add(statement: ast.WaiveStatement, context: ResolveContext): void {
    const { file, reporter, budget } = context;
    const { target, source, until, by, reason } = statement;
    const location = file.source.locate(statement);
    const used = findUsed(source, context);
    const [flaw, span = statement] = findFlaw(statement) ?? [];
    if (flaw) reporter.report(flaw, file.source.locate(span));
    if (flaw || !used) return;
    const terms = { from: source.text, because: reason?.text ?? "", by: by?.text, until: until?.text };
    for (const { pattern = "*", ...selector } of resolveTarget(target, context)) {
      budget.spendRule(pattern, location, terms.because);
      if (
        this.grants.push({ waiver: { ...selector, pattern, ...terms, statement: location }, file, used }) >
        LIMITS.exceptions
      )
        throw overLimit("the policy has too many waivers", LIMITS.exceptions, "use a `*`", location);
    }
  }

  /** `files` are in the loader's order. The rules come back in theirs. */
  apply(
    files: readonly PolicyFile[],
    rules: readonly (readonly [PolicyRule, PolicyFile])[],
    { budget, reporter }: Pick<ResolveContext, "budget" | "reporter">,
  ): PolicyRule[] {
    if (this.grants.length === 0) return rules.map(([rule]) => rule);
    // Only the file that names a standard file may waive those of its rules that are not marked.
    const ofStd = this.grants.filter(({ used }) => used.isStd);
    const [marked, unmarked] = [inForce(files, this.grants), inForce(files, ofStd)];
    const waivers = new Map<PolicyRule, Set<Waiver>>();
    for (const grant of this.grants) {
      const { waiver, used } = grant;
      const [through, reaches] = [filesFrom(used), reachOf(waiver)];
      const reached = rules.filter(([rule, file]) => through.has(file) && reaches(rule));
      const permitted = reached.filter(([rule]) => rule.waivable ?? used.isStd);
      const [refused] = permitted.length === 0 ? reached : [];
      if (refused) reporter.report(notWaivable(refused[0], refused[1], waiver), waiver.location);
      for (const [rule, file] of permitted) {
        const holding = (rule.waivable ? marked : unmarked).get(file)?.get(keyOf(waiver));
        if (holding) waivers.set(rule, (waivers.get(rule) ?? new Set()).add(holding));
        else if (grant.file === files.at(-1)) reporter.report(overruled(grant, file), waiver.location);
        budget.spendRule(waiver.pattern, waiver.statement, waiver.because);
      }
    }
    return rules.map(([rule]) => {
      const added = [...(waivers.get(rule) ?? [])].map((waiver) => ({
        value: waiver.pattern,
        location: waiver.location,
        waiver,
      }));
      return added.length > 0 ? { ...rule, except: [...rule.except, ...added] } : rule;
    });
  }
}

const keyOf = ({ subject, pattern }: Waiver) => `${subject} ${pattern}`;
const outlasts = (a: Waiver, b: Waiver) => (a.until ?? "never") > (b.until ?? "never");

/** Along one chain, the waiver that lasts longest counts. Where chains meet, the one that ends first does. */
function inForce(files: readonly PolicyFile[], grants: readonly Grant[]): Map<PolicyFile, InForce> {
  const result = new Map<PolicyFile, InForce>();
  for (const file of files.toReversed()) {
    for (const used of new Set(file.uses.values())) {
      const passed = new Map(result.get(file));
      for (const { waiver } of grants.filter((it) => it.file === file && it.used === used)) {
        if (!outlasts(passed.get(keyOf(waiver)) ?? waiver, waiver)) passed.set(keyOf(waiver), waiver);
      }
      const shared = [...(result.get(used) ?? passed)].flatMap(([key, earlier]) => {
        const waiver = passed.get(key);
        return waiver ? [[key, outlasts(earlier, waiver) ? waiver : earlier] as const] : [];
      });
      result.set(used, new Map(shared));
    }
  }
  return result;
}

function findUsed(source: ast.WaiveStatement["source"], { file, reporter }: ResolveContext): PolicyFile | undefined {
  const spell = ({ kind, text }: typeof source) => (kind === "name" ? text : `"${posix.normalize(text)}"`);
  const uses = new Map([...file.uses].map(([statement, used]) => [spell(statement.source), used]));
  const used = uses.get(spell(source));
  if (used) return used;
  const leadsThere = (it: PolicyFile) => [...filesFrom(it)].some(({ name }) => name === `${source.text}.perm`);
  const meant = [...uses].find(([, it]) => leadsThere(it))?.[0] ?? suggest(spell(source), uses.keys());
  const help = meant
    ? `did you mean \`from ${meant}\`?`
    : "`from` names a file just as one of this file's `use` lines does";
  reporter.report(error("unknown-use", `this file does not use \`${source.text}\``, help), file.source.locate(source));
  return undefined;
}

function findFlaw({ target, until, reason }: ast.WaiveStatement): [Problem, ast.Span?] | undefined {
  const invalid = (message: string, help: string) => error("invalid-waiver", message, help);
  if (target.subject.text === "native")
    return [invalid("a `native` rule cannot be waived", "name the calls by their subject, such as `bash`"), target];
  if (target.value.kind === "all")
    return [invalid("a waiver names the calls that it is for", "write a pattern in place of `all`"), target.value];
  if (until && !isDate(until.text))
    return [
      invalid(`\`${until.text}\` is not a date`, 'write the year, month and day, as in `until "2027-03-01"`'),
      until,
    ];
  if (!reason?.text.trim()) return [invalid("a waiver needs a reason", 'add `because "…"`, for whoever reviews it')];
  return undefined;
}

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
}

function notWaivable({ statement, effect }: PolicyRule, file: PolicyFile, { from }: Waiver): Problem {
  return error(
    "not-waivable",
    `the ${effect} rule at ${statement.file}:${statement.line} cannot be waived`,
    file.isStd
      ? `only the file that uses a standard file can waive its rules; ask the owner of \`${from}\` to add the waiver`
      : "only a rule that is marked `waivable` can be; ask the owner of that file",
  );
}

function overruled({ waiver }: Grant, file: PolicyFile): Problem {
  return warning(
    "overruled-waiver",
    `\`${waiver.pattern}\` is still stopped, since \`${file.name}\` also comes in through another \`use\``,
    "a rule holds unless every `use` that leads to it waives the same pattern; a baseline keeps its standard files whole",
  );
}
