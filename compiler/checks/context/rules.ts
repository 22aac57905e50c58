import type { Effect, Source } from "../../../runtime/core/index.js";
import { containsSecret, redactSecrets } from "../../../runtime/redact.js";
import type { Pattern } from "../../../runtime/targets/claude/rules/pattern.js";
import { readRule } from "../../../runtime/targets/claude/rules/rule.js";
import { joinRule, splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import type { Location } from "../../diagnostics/diagnostic.js";
import type { Condition, Policy, PolicyRule, WrittenPattern } from "../../policy/policy.js";
import { isObstacle, nativeSelector } from "../../targets/claude/lower/native-form.js";
import type { SettingsRule } from "../../targets/claude/settings/file.js";
import { INPUT_FIELDS } from "../tables/tools.js";
import type { Document } from "./documents.js";

/** A rule of a policy or of a settings file. A secret in its pattern is masked, so no check can print one. */
export interface WrittenRule {
  readonly effect: Effect;
  /** A policy rule's clauses aside. */
  readonly native: string;
  readonly tool: string;
  /** The pattern in its file's own spelling. Undefined for a whole tool. */
  readonly content: string | undefined;
  /** It is written in Claude Code's syntax: in a settings file, or after `native`. */
  readonly isNative: boolean;
  /** What Claude Code makes of `native`. Empty if the rule does nothing. */
  readonly patterns: readonly Pattern[];
  /** In its pattern or in a clause. */
  readonly hasSecret: boolean;
  readonly source: Source;
  readonly base?: string;
  readonly document: Document;
  readonly location: Location;
  readonly origin?: PolicyRule;
  /** Present if this stands for one value of a `when`, and not for a rule. */
  readonly condition?: Condition;
}

type Place = Pick<WrittenRule, "effect" | "source" | "base" | "document" | "location" | "origin">;

/** What a single leading slash means in this source, where that is not the project root. */
export function baseOf(source: Source): string | undefined {
  return source === "user" ? "~/.claude" : undefined;
}

export function fromSettings(rule: SettingsRule, base: string | undefined, document: Document): WrittenRule[] {
  const { effect, source, location } = rule;
  return written(rule.native, { effect, source, base, document, location });
}

export function fromPolicy(origin: PolicyRule, { scope }: Policy, document: Document): WrittenRule[] {
  const { effect, location, pattern } = origin;
  const native = nativeSelector(origin, effect, scope);
  if (isObstacle(native)) return [];
  return written(native, { effect, source: scope, base: baseOf(scope), document, location, origin }).map((rule) => ({
    ...rule,
    content: rule.isNative || rule.content === undefined ? rule.content : pattern && masked(pattern),
    hasSecret: rule.hasSecret || clauseTexts(origin).some(containsSecret),
  }));
}

/**
 * Each value of a rule's `when` as a rule of its own, so that the checks of patterns can judge it. It counts as a deny
 * rule if a value that never matches would let calls through, and otherwise as an allow rule.
 */
export function fromConditions(rule: PolicyRule, policy: Policy, document: Document): WrittenRule[] {
  return rule.when.flatMap((condition) => {
    const effect = (rule.effect === "allow") === (condition.operator === "=") ? "allow" : "deny";
    const subject = subjectOf(condition, rule);
    const fromValue = ({ value, ...rest }: WrittenPattern): WrittenRule[] => {
      const { statement } = rule;
      const origin = { ...rest, effect, pattern: value, with: [], except: [], when: [], statement } as const;
      // A condition can start at the project root in any scope. Text that is no pattern is read as a bare name.
      const read = fromPolicy({ ...origin, subject: subject ?? "agent" }, { ...policy, scope: "project" }, document);
      return read.map((it) => ({
        ...it,
        ...(!subject && { tool: "", patterns: [] }),
        source: policy.scope,
        condition,
      }));
    };
    return condition.written?.flatMap(fromValue) ?? [];
  });
}

/** The subject whose patterns are about the same thing as a condition's values. */
function subjectOf({ field, name }: Condition, { subject, pattern }: PolicyRule): PolicyRule["subject"] | undefined {
  if (field === "path" || field === "cwd") return "edit";
  if (field === "host") return "fetch";
  if (field === "agent") return "agent";
  const isBash = subject === "bash" || (subject === "tool" && pattern === "Bash");
  return isBash && field === "input" && name?.join() === "command" ? "bash" : undefined;
}

function clauseTexts(rule: PolicyRule): string[] {
  return [...rule.with.flat(), ...rule.except.map(({ value }) => value), ...rule.when.flatMap(({ values }) => values)];
}

/** Nothing for a malformed rule, which reading the file has reported. */
function written(text: string, place: Place): WrittenRule[] {
  const parts = splitRule(text);
  if (!parts) return [];
  const content = parts.content && masked(parts.content);
  const hasSecret = content !== parts.content;
  const native = hasSecret ? joinRule(parts.tool, content ?? "") : text;
  const isNative = (place.origin?.subject ?? "native") === "native";
  const patterns = readRule({ native, effect: place.effect, base: place.base });
  return [{ ...place, native, tool: parts.tool, content, isNative, patterns, hasSecret }];
}

/** The native ending `:*` is no part of a value. */
function masked(content: string): string {
  return content.endsWith(":*") ? `${redactSecrets(content.slice(0, -2))}:*` : redactSecrets(content);
}

export function patternOf<Kind extends Pattern["kind"]>({ patterns }: WrittenRule, kind: Kind) {
  return patterns.find((pattern): pattern is Extract<Pattern, { kind: Kind }> => pattern.kind === kind);
}

/** It covers less than its pattern does. */
export function hasClauses({ origin }: WrittenRule): boolean {
  if (!origin) return false;
  return origin.that !== undefined || origin.with.length + origin.except.length + origin.when.length > 0;
}

/** Its colon makes it a test of an input field that the tool lacks, as in `Write(C:\keep)`. `Agent(a:b)` is also a name. */
export function testsNoField(rule: WrittenRule): boolean {
  const test = rule.patterns.length === 1 ? patternOf(rule, "input") : undefined;
  return test !== undefined && rule.tool !== "Agent" && INPUT_FIELDS.get(rule.tool)?.includes(test.field) === false;
}

/** It was written for this project alone, so the project's files can tell what it means. */
export function isProjectRule({ source, document }: WrittenRule): boolean {
  return document.isOwn && (source === "project" || source === "local");
}
