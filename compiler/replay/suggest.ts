import { containsSecret } from "../../runtime/redact.js";
import type { Table } from "../../runtime/table/format.js";
import { checkPolicy } from "../checks/index.js";
import { isFitToSuggest } from "../checks/tables/risks.js";
import { type Compiled, compilePolicy, isCompiled } from "../compile.js";
import { hasErrors } from "../diagnostics/diagnostic.js";
import { verify } from "../testing/verify.js";
import type { PlacedCall } from "./history.js";
import type { Judge } from "./judge.js";
import type { Tally } from "./tally.js";

export interface Suggestion {
  readonly statement: string;
  /** The prompts that it saves, with the suggestions before it in place. */
  saves: number;
}

const MOST_SUGGESTIONS = 10;
const MOST_TRIED = 60;
const MOST_RANKED = 1000;

/** The statements that would save the most prompts and that are safe to add, and the policy's table with them. */
export function chooseSuggestions(wants: Tally, policy: Compiled): { statements: string[]; table: Table } {
  let chosen = { statements: [] as string[], table: policy.table };
  for (const statement of rank(wants).slice(0, MOST_TRIED)) {
    if (chosen.statements.length >= MOST_SUGGESTIONS) break;
    const statements = [...chosen.statements, statement];
    const table = passesLints(statement) ? extend(policy, statements) : undefined;
    if (table) chosen = { statements, table };
  }
  return chosen;
}

/** A prompt that needs several statements gives each a share. */
function rank(wants: Tally): string[] {
  const shares = new Map<string, number>();
  for (const { key, count } of wants.commonest(MOST_RANKED)) {
    const statements = key.split("\n");
    if (!statements.every(isHarmless)) continue;
    for (const it of statements) shares.set(it, (shares.get(it) ?? 0) + count / statements.length);
  }
  return [...shares].sort(([, a], [, b]) => b - a).map(([statement]) => statement);
}

function isHarmless(statement: string): boolean {
  if (/^allow (?:read|edit) ["'](?!\.\/)/.test(statement) || containsSecret(statement)) return false;
  return compilePolicy(statement).table?.rules.every(({ native }) => isFitToSuggest(native)) ?? false;
}

/** Alone, so that no guard of the policy hides that it runs anything. */
function passesLints(statement: string): boolean {
  const compilation = compilePolicy(statement);
  return isCompiled(compilation) && checkPolicy(compilation).every(({ severity }) => severity === "info");
}

/** Undefined if the statements break a `never` or a test. */
function extend(original: Compiled, statements: readonly string[]): Table | undefined {
  const entry = original.files.at(-1);
  const extended = compilePolicy([entry?.source.text, ...statements].join("\n"), {
    path: entry?.path,
    scope: original.policy.scope,
  });
  return isCompiled(extended) && !hasErrors(verify(extended).diagnostics) ? extended.table : undefined;
}

/** Counts, on a second pass, the prompts that the suggestions really save. */
export class Savings {
  private readonly suggestions: Suggestion[];
  private readonly used = new Set<string>();

  constructor(
    statements: readonly string[],
    private readonly before: Judge,
    private readonly after: Judge,
  ) {
    this.suggestions = statements.map((statement) => ({ statement, saves: 0 }));
  }

  add(past: PlacedCall): void {
    const explanation = this.before.explain(past);
    if (explanation.decision === "allow" || this.after.explain(past).decision !== "allow") return;
    const wanted = this.before.remedies(past, explanation);
    const last = this.suggestions.findLast(({ statement }) => wanted.includes(statement));
    if (last) last.saves++;
    for (const { statement } of this.suggestions) if (wanted.includes(statement)) this.used.add(statement);
  }

  /** The suggestions that had a part in saving some prompt. */
  needed(): Suggestion[] {
    return this.suggestions.filter(({ statement }) => this.used.has(statement));
  }
}
