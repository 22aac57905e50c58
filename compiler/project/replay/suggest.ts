import { nodeHost } from "../../../runtime/node.js";
import type { Table } from "../../../runtime/table/format.js";
import { checkPolicy } from "../../checks/index.js";
import { type Compiled, compilePolicy, isCompiled } from "../../compile.js";
import { isSafeStatement } from "../advice/remedies.js";
import { acceptable, draft } from "../draft.js";
import type { PlacedCall } from "./history.js";
import type { Judge } from "./judge.js";
import type { Tally } from "./tally.js";

export interface Suggestion {
  readonly statement: string;
  /** The prompts that it saves, with the suggestions before it in place. */
  saves: number;
}

const MOST_RANKED = 5000;

/** The statements that would save the most prompts and that are safe to add, and the policy's table with them. */
export function chooseSuggestions(wants: Tally, policy: Compiled): { statements: string[]; table: Table } {
  const { source, path = "" } = policy.files.at(-1) ?? {};
  const draftWith = (some: readonly string[]) => draft([source?.text, ...some].join("\n"), path);
  // A statement that would break a `never` or a test is left out.
  const statements = acceptable(rank(wants).filter(passesLints), draftWith);
  return { statements, table: draftWith(statements).compilation.table ?? policy.table };
}

/** A prompt that needs several statements gives each a share. */
function rank(wants: Tally): string[] {
  const shares = new Map<string, number>();
  for (const { key, count } of wants.commonest(MOST_RANKED)) {
    const statements = key.split("\n");
    if (!statements.every(isSafeStatement)) continue;
    for (const it of statements) shares.set(it, (shares.get(it) ?? 0) + count / statements.length);
  }
  return [...shares].sort(([, a], [, b]) => b - a).map(([statement]) => statement);
}

/** Alone, so that no guard of the policy hides that it runs anything. */
function passesLints(statement: string): boolean {
  const compilation = compilePolicy(`enforce hook\n${statement}`, { host: nodeHost });
  return isCompiled(compilation) && checkPolicy(compilation).every(({ severity }) => severity === "info");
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
