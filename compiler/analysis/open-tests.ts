/* Whether the decision on one call holds for every value that a `when` may test. */
import type { Call, CallOptions } from "../../runtime/call.js";
import type { Condition, TraceEvent } from "../../runtime/core/index.js";
import { lineOf } from "../../runtime/targets/actions.js";
import { analyzeIn } from "./commands/start.js";
import type { DirectoryLayout } from "./layout.js";
import type { Rulebook } from "./rulebook.js";

type Test = Extract<TraceEvent, { condition: Condition }>;

export interface OpenTests {
  /** A guard stops the call, whatever the open fields are. */
  readonly isStopped: boolean;
  /** The conditions that the runtime tested, and whose values the call leaves open. */
  readonly tests: readonly Test[];
}

/** The mode and the target are not open: the caller chooses them. */
export function openTestsOf(book: Rulebook, call: Call, options: CallOptions, layout: DirectoryLayout): OpenTests {
  const each = book.foldersFor(call).map((cwd) => {
    const traced: Test[] = [];
    const trace = (event: TraceEvent) => "condition" in event && traced.push(event);
    const { rule } = book.engine(layout).decide(call, { ...options, cwd, trace });
    const tests = traced.filter(({ condition }) => !isFixed(condition, call, layout));
    const isStopped = rule !== undefined && rule.effect !== "allow" && !tests.some((it) => it.rule === rule);
    return { isStopped, tests: isStopped ? [] : tests };
  });
  return { isStopped: each.every(({ isStopped }) => isStopped), tests: each.flatMap(({ tests }) => tests) };
}

function isFixed({ field }: Condition, call: Call, layout: DirectoryLayout): boolean {
  if (field !== "path") return /^(?:mode|target|option|host)$/.test(field);
  // A relative name means another file in each folder that the command may run in.
  const filesFrom = (cwd: string) =>
    analyzeIn(lineOf(call) ?? "", layout, "bare", cwd)
      .actions.flatMap((it) => (it.kind === "write" || it.kind === "delete" ? it.path : []))
      .join("\n");
  return filesFrom(layout.root) === filesFrom(layout.root + "/x".repeat(lineOf(call)?.split("..").length ?? 1));
}
