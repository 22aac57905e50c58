// What the fixed words of a rule mean, for a hover.
import type { RuleStatement, Span } from "../../grammar/ast.js";
import type { Activity, Condition } from "../../runtime/core/index.js";
import { touches } from "./names.js";

const ACTIVITY_MEANINGS: Readonly<Record<Activity, string>> = {
  reads: "prints local information and changes nothing",
  queries: "asks a service or daemon that you have set up, and changes nothing",
  fetches: "reads from a host that the line names",
  builds: "runs the project's own code or its development tools",
  edits: "makes a local change that is easy to undo",
  installs: "adds, upgrades or removes packages",
  sends: "changes something elsewhere",
  destroys: "loses data, here or elsewhere",
  reveals: "prints a credential",
  executes: "runs code from the line or the network",
};

const FIELD_MEANINGS: Readonly<Record<Condition["field"], string>> = {
  branch: "Each branch that a `git push` would update; for any other call, the one that is checked out.",
  cwd: "The folder that the command runs in, after `cd` and `-C`.",
  path: "Each file that the command writes or deletes.",
  host: "Each host that the command names.",
  option: "The value that takes effect for this option, in any spelling or place.",
  mode: "The permission mode.",
  target: "The coding agent that makes the call.",
  agent: "The subagent that makes the call.",
  env: "A variable of the agent's environment. The line cannot set it.",
  input: "A field of the tool's input.",
  context: "A value that the caller passes as `context`.",
};

/** The activity, the field or the `waivable` at the cursor. */
export function wordAt({ clauses }: RuleStatement, offset: number): (Span & { readonly meaning: string }) | undefined {
  const explain = (span: Span, word: string, meanings: object, say = (it: string) => it) =>
    Object.entries(meanings).flatMap(([key, meaning]) =>
      key === word ? { ...span, meaning: say(String(meaning)) } : [],
    );
  const words = clauses.flatMap((clause) => {
    if (clause.kind === "waivable") return { ...clause, meaning: "A file that uses this one may `waive` this rule." };
    if (clause.kind === "when")
      return clause.conditions.flatMap(({ field }) => explain(field, field.text.replace(/\..*/, ""), FIELD_MEANINGS));
    if (clause.kind !== "that") return [];
    const items = clause.value.kind === "list" ? clause.value.items : [clause.value];
    return items.flatMap((item) => explain(item, item.text, ACTIVITY_MEANINGS, (it) => `The command ${it}.`));
  });
  return words.find((word) => touches(word, offset));
}
