import { quote } from "../../grammar/index.js";
import { mainInput } from "../calls.js";
import { listOf } from "../native/import/statements.js";
import type { Selector } from "../policy.js";
import type { Example } from "./examples.js";
import type { Claim } from "./rulebook.js";

const SUBJECTS = new Map([
  ["Bash", "bash"],
  ["PowerShell", "powershell"],
  ["Read", "read"],
  ["Edit", "edit"],
  ["WebFetch", "fetch"],
  ["Agent", "agent"],
  ["Skill", "skill"],
]);

/** A call as an `expect` spells it, so that it can be pasted into a test. */
export function describeExample({ call, agent }: Example): string {
  const { tool, input = {} } = call;
  const [subject, main, fields] = [SUBJECTS.get(tool), mainInput(call), Object.keys(input).length];
  const caller = agent === undefined ? "" : ` as ${quote(agent)}`;
  if (subject && main !== undefined && fields === 1) return `${subject} ${quote(main)}${caller}`;
  if (/^mcp__.+?__./s.test(tool) && fields === 0) return describeSelector({ subject: "mcp", pattern: tool }) + caller;
  return `tool ${quote(tool)}${fields === 0 ? "" : ` input ${quote(JSON.stringify(input))}`}${caller}`;
}

/** A subject and one pattern, as a statement spells them. */
export function describeSelector({ subject, pattern }: Pick<Selector, "subject" | "pattern">): string {
  if (pattern === undefined) return `${subject} all`;
  const [, server, tool] = (subject === "mcp" && /^mcp__(.+?)(?:__(.+))?$/s.exec(pattern)) || [];
  const strings = server === undefined ? [pattern] : tool === undefined ? [server] : [server, tool];
  return [subject, ...strings.map(quote)].join(" ");
}

/** What narrows a rule that the hook enforces, as a policy spells it. */
export function describeClauses({ clauses }: Claim): string | undefined {
  if (!clauses) return undefined;
  const value = (texts: readonly string[]) => listOf(texts.map(quote));
  const conditions = clauses.when.map(
    ({ input, negated, values }) =>
      `${input === undefined ? "agent" : `input.${input}`} ${negated ? "!=" : "="} ${value(values)}`,
  );
  const parts = [
    ...clauses.with.map((words) => `with ${value(words)}`),
    ...(clauses.except.length > 0 ? [`except ${value(clauses.except)}`] : []),
    ...(conditions.length > 0 ? [`when ${conditions.join(" and ")}`] : []),
  ];
  return parts.join(" ") || undefined;
}
