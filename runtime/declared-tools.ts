// A program's own tools, decided as the shell, read, edit or fetch that it declares them to be.
import { type Call, type CallOptions, type Decision, isRecord } from "./call.js";
import { EFFECTS, type Input } from "./core/index.js";
import { cdTo } from "./targets/actions.js";

export type ToolKind = "shell" | "read" | "edit" | "fetch";

/** One thing that a tool does. */
export interface ToolUse {
  readonly kind: ToolKind;
  /** The input field with the command, path or URL. But for a command, it may hold a list of them. */
  readonly field: string;
  /** An optional input field with the folder that the tool works in. */
  readonly cwdField?: string;
}

/** By the tool's whole name, such as `run_shell` or `mcp__files__move`. */
export type ToolDeclarations = Readonly<Record<string, ToolUse | readonly ToolUse[]>>;

/** The tool of Claude Code that does the same, and its field. */
export const BUILT_IN_TOOLS: Readonly<Record<ToolKind, { readonly tool: string; readonly field: string }>> = {
  shell: { tool: "Bash", field: "command" },
  read: { tool: "Read", field: "file_path" },
  edit: { tool: "Write", field: "file_path" },
  fetch: { tool: "WebFetch", field: "url" },
};

/** A mistake throws, since a tool that is not understood would escape the rules that it was meant to meet. */
export function readDeclarations(tools: ToolDeclarations = {}): ReadonlyMap<string, readonly ToolUse[]> {
  const declared = new Map(Object.entries(tools).map(([name, uses]) => [name, [uses].flat()]));
  for (const [name, uses] of declared) {
    if (uses.length > 0 && uses.every(isToolUse)) continue;
    const kinds = Object.keys(BUILT_IN_TOOLS).join(", ");
    throw new TypeError(`\`tools.${name}\` must be \`{ kind, field, cwdField? }\`, where \`kind\` is one of ${kinds}`);
  }
  return declared;
}

function isToolUse(use: unknown): boolean {
  if (!isRecord(use)) return false;
  const { kind, field, cwdField = "", ...others } = use;
  const isKind = typeof kind === "string" && Object.hasOwn(BUILT_IN_TOOLS, kind);
  return isKind && typeof field === "string" && typeof cwdField === "string" && Object.keys(others).length === 0;
}

/**
 * The strictest decision on all that the call does. Rules that name the tool itself hold too: a deny or ask stops it,
 * and an allow approves what nothing stops.
 */
export function decideDeclared<Result extends Decision>(
  uses: readonly ToolUse[],
  call: Call,
  options: CallOptions,
  decide: (call: Call, options: CallOptions) => Result,
): Result {
  const byName = decide(call, options);
  const isAllowedByName = byName.decision === "allow" && byName.rule !== undefined;
  const isStoppedByName = byName.decision !== "allow" && (byName.rule !== undefined || byName.step === "deny");
  const results = isStoppedByName ? [byName] : [];
  const input = call.input ?? {};
  let updatedInput: Input | undefined;
  for (const use of uses) {
    const values = valuesOf(use, input);
    const cwd = use.cwdField === undefined ? "" : (input[use.cwdField] ?? "");
    if (!values || typeof cwd !== "string") {
      const reason = `the call has no usable \`${values ? use.cwdField : use.field}\` in its input`;
      return { ...byName, decision: "deny", step: "deny", reason, rule: undefined, classifier: undefined };
    }
    const { tool, field } = BUILT_IN_TOOLS[use.kind];
    const hook = options.hook ?? (isAllowedByName ? "allow" : undefined);
    if (use.kind === "shell" && cwd !== "")
      results.push(...entering(cwd, { ...options, hook, unsandboxed: true }, decide));
    for (const value of values) {
      const builtIn = { ...call, tool, input: { ...input, [field]: value } };
      const result = decide(builtIn, { ...options, hook, cwd: moved(options.cwd, cwd), unsandboxed: true });
      if (result.updatedInput) updatedInput = { ...input, ...updatedInput, [use.field]: result.updatedInput[field] };
      const isDueToName = isAllowedByName && result.decision === "allow" && !result.rule;
      results.push(isDueToName ? { ...result, step: byName.step, reason: byName.reason, rule: byName.rule } : result);
    }
  }
  const { updatedInput: _ofBuiltIn, ...strictest } = results.reduce((a, b) => (rank(b) < rank(a) ? b : a));
  return { ...strictest, ...(updatedInput && strictest.decision !== "deny" && { updatedInput }) } as Result;
}

/**
 * What stops a shell from working in a folder that the call chose. Inside the working directories nothing does, and
 * elsewhere the policy has to allow reading the folder, or a `cd` to it.
 */
function entering<Result extends Decision>(
  folder: string,
  options: CallOptions,
  decide: (call: Call, options: CallOptions) => Result,
): Result[] {
  const read = decide({ tool: "Read", input: { file_path: folder } }, options);
  if (read.decision === "allow") return [];
  const cd = decide({ tool: "Bash", input: { command: cdTo(folder) } }, options);
  return cd.decision === "allow" ? [] : [rank(cd) > rank(read) ? cd : read];
}

/** Undefined if the field is missing, or holds anything else. A list for a command could be its words or its lines. */
function valuesOf({ kind, field }: ToolUse, input: Input): readonly string[] | undefined {
  const given = input[field];
  const values: unknown[] = Array.isArray(given) && kind !== "shell" ? given : [given];
  const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";
  return values.length > 0 && values.every(isText) ? values : undefined;
}

function moved(from: string | undefined, to: string): string | undefined {
  if (to === "") return from;
  return from === undefined || /^(?:[\\/~]|[a-z]:)/i.test(to) ? to : `${from}/${to}`;
}

/** An ask that a person must answer is stricter than one that a classifier may. */
function rank({ decision, classifier }: Decision): number {
  return 2 * EFFECTS.indexOf(decision) + (classifier ? 1 : 0);
}
