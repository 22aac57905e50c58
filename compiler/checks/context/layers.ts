import type { Rule, Source } from "../../../runtime/core/index.js";
import type { Settings } from "../../../runtime/targets/claude/settings.js";
import { distinct } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { SourceText } from "../../source-text.js";
import { readSettingsFile, type SettingsFile } from "../../targets/claude/settings/file.js";
import { type Document, policyKeys, settingsKeys, type WrittenKey } from "./documents.js";
import { baseOf, fromConditions, fromPolicy, fromSettings, type WrittenRule } from "./rules.js";

export interface SettingsInput extends SettingsFile {
  readonly text: string;
  /** What a single leading slash means in its rules, where that is not the project root. */
  readonly base?: string;
}

export function settingsInput(text: string, file: string, source: Source, base = baseOf(source)): SettingsInput {
  return { ...readSettingsFile(text, { file, source }), text, base };
}

/** A policy with the files that it uses, or one settings file. */
export interface Layer {
  readonly source: Source;
  readonly documents: readonly Document[];
  readonly rules: readonly WrittenRule[];
  /** The values of its rules' conditions. */
  readonly conditions: readonly WrittenRule[];
  readonly keys: readonly WrittenKey[];
  /** What Claude Code takes from it: nothing from a voided file. */
  readonly loaded?: { readonly rules: readonly Rule[]; readonly settings: Settings };
  readonly readingFaults: readonly Diagnostic[];
  readonly compiled?: Compiled;
}

export function policyLayer(compiled: Compiled): Layer {
  const { files, policy, table } = compiled;
  const documents = files.map(({ source, tree, isStd, name }): Document => {
    return { text: source, tree, isOwn: !isStd && !name.startsWith("node_modules/"), voided: false };
  });
  const byFile = new Map(documents.map((document) => [document.text.file, document]));
  const rules = policy.rules.flatMap((rule) => {
    const document = byFile.get(rule.location.file);
    return document ? fromPolicy(rule, policy, document) : [];
  });
  const conditional = policy.rules.filter(({ when }) => when.length > 0);
  const conditions = distinct(conditional, ({ statement }) => `${statement.start} ${statement.file}`).flatMap(
    (rule) => {
      const document = byFile.get(rule.location.file);
      return document ? fromConditions(rule, policy, document) : [];
    },
  );
  const keys = documents.flatMap((document) => policyKeys(policy.scope, document, document === documents.at(-1)));
  return { source: policy.scope, documents, rules, conditions, keys, loaded: table, readingFaults: [], compiled };
}

/** What the policy `builtFrom` wrote to this file is left out, since it is checked where it was written. */
export function settingsLayer(file: SettingsInput, builtFrom: Layer | undefined): Layer {
  const { source, settings, voided, base } = file;
  const document: Document = { text: new SourceText(file.file, file.text), isOwn: true, voided };
  const builtRules = new Set(builtFrom?.loaded?.rules.map(identity));
  const builtKeys = new Set(builtFrom?.keys.map(({ name }) => name));
  const rules = file.rules.filter((rule) => !builtRules.has(identity(rule)));
  return {
    source,
    documents: [document],
    rules: rules.flatMap((rule) => fromSettings(rule, base, document)),
    conditions: [],
    keys: settingsKeys(file.tree, source, document).filter(({ name }) => !builtKeys.has(name)),
    loaded: voided ? undefined : { rules: rules.map((rule) => ({ ...rule, base })), settings },
    readingFaults: file.diagnostics,
  };
}

function identity({ effect, native }: Rule): string {
  return `${effect} ${native}`;
}
