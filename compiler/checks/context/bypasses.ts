/* Ways past a `never` that no rule or setting shows: other hooks, subagents' modes and the skills of subfolders. */
import type { Rule } from "../../../runtime/core/index.js";
import { effectiveMode, subagentMode } from "../../../runtime/targets/claude/modes.js";
import { type ProofOptions, prove } from "../../analysis/never/prove.js";
import type { Counterexample } from "../../analysis/never/verdict.js";
import type { Rulebook } from "../../analysis/rulebook.js";
import type { Invariant } from "../../policy/policy.js";
import { placeOf } from "../../text.js";
import { type RegisteredHook, runsHooksOf } from "./approving-hooks.js";
import type { Definition } from "./definitions.js";

export interface Bypass {
  readonly invariant: Invariant;
  readonly counterexample: Counterexample;
  /** What approves the call, with its place. */
  readonly by: string;
  /** Present if a hook does. */
  readonly hook?: RegisteredHook;
  /** The project's own files get the call approved, in any session there. */
  readonly isCertain?: boolean;
}

export interface Approvers {
  /** Those of settings files. */
  readonly hooks: readonly RegisteredHook[];
  readonly definitions: readonly Definition[];
  /** The rules in force, with these added. */
  readonly bookWith: (rules: readonly Rule[]) => Rulebook;
}

/** `book` holds the rules in force, of which the invariant is proved. The gravest bypass comes first. */
export function findBypasses(book: Rulebook, invariant: Invariant, approvers: Approvers): Bypass[] {
  const definitions = approvers.definitions.filter((it) => canStart(it, book));
  return [
    ...byModes(book, invariant, definitions),
    ...byNestedSkills(invariant, approvers),
    ...byHooks(book, invariant, approvers.hooks, definitions),
  ];
}

function counterexampleOf(book: Rulebook, invariant: Invariant, options?: ProofOptions): Counterexample | undefined {
  const verdict = prove(book, invariant, options);
  return verdict.kind === "broken" ? verdict.counterexample : undefined;
}

function canStart({ subagent }: Definition, book: Rulebook): boolean {
  const call = subagent && { tool: "Agent", input: { subagent_type: subagent.name } };
  return !call || book.engine(book.layouts[0]).decide(call).decision !== "deny";
}

/**
 * Claude Code 2.1.358 takes a subagent's `acceptEdits`, except in plan mode. It ignores `bypassPermissions`, which is
 * documented to work, so that and `auto` are not certain.
 */
function byModes(book: Rulebook, invariant: Invariant, definitions: readonly Definition[]): Bypass[] {
  const { settings } = book.table;
  const parent = effectiveMode(invariant.mode, settings);
  if (parent === "plan") return [];
  return (["acceptEdits", "bypassPermissions", "auto"] as const).flatMap((mode) => {
    const inMode = { ...invariant, mode };
    const own = definitions.filter(
      ({ subagent }) => subagent && subagentMode(parent, subagent.mode, settings) === mode,
    );
    // One proof, with all their tools, clears all the subagents of a mode.
    const together = { hasTool: (tool: string) => own.some(({ subagent }) => subagent?.hasTool(tool)) };
    if (mode === parent || own.length === 0 || !counterexampleOf(book, inMode, { subagent: together })) return [];
    for (const { subagent, file, source } of own) {
      const counterexample = counterexampleOf(book, inMode, { subagent });
      const isCertain = mode === "acceptEdits" && source === "project";
      if (counterexample) return { invariant, counterexample, by: `\`permissionMode: ${mode}\` (${file})`, isCertain };
    }
    return [];
  });
}

/** Claude Code 2.1.358 finds such a skill from the project's root, but takes its grants only if it starts in that folder. */
function byNestedSkills(invariant: Invariant, { definitions, bookWith }: Approvers): Bypass[] {
  const grants = definitions.flatMap((it) => (it.kind === "nested-skill" ? it.grants : []));
  const counterexample = grants.length > 0 ? counterexampleOf(bookWith(grants), invariant) : undefined;
  const rule = counterexample?.decision.rule;
  const by = rule ? `\`${rule.native}\` (${placeOf(rule)})` : "the skill of a subfolder";
  return counterexample ? [{ invariant, counterexample, by }] : [];
}

function byHooks(
  book: Rulebook,
  invariant: Invariant,
  registered: readonly RegisteredHook[],
  definitions: readonly Definition[],
): Bypass[] {
  const defined = definitions
    .filter(({ source }) => runsHooksOf(source, book.table.settings))
    .flatMap(({ hooks, subagent }) => hooks.map((hook) => ({ hook, subagent })));
  return [...registered.map((hook) => ({ hook, subagent: undefined })), ...defined]
    .toSorted((a, b) => Number(a.hook.event === "PreToolUse") - Number(b.hook.event === "PreToolUse"))
    .flatMap(({ hook, subagent }) => {
      const counterexample = counterexampleOf(book, invariant, { hook, subagent });
      const by = `the ${hook.event} hook (${hook.location.file}:${hook.location.line})`;
      return counterexample ? { invariant, counterexample, by, hook } : [];
    });
}
