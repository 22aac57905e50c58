import { resolve } from "node:path";
import type { Node } from "jsonc-parser";
import { formatPolicySync } from "../../../grammar/format/format.js";
import { EFFECTS, type Scope } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { Secrecy } from "../../checks/findings/secrecy.js";
import { type Diagnostic, type Problem, startOfFile } from "../../diagnostics/diagnostic.js";
import { LIMITS } from "../../limits.js";
import { projectRootOf } from "../../project-root.js";
import { SourceText } from "../../source-text.js";
import { readSettingsFile, type SettingsFile } from "../../targets/claude/settings/file.js";
import { members } from "../../targets/claude/settings/shape.js";
import { attachComments, commentLines, isComment } from "./comments.js";
import type { Importing, Paragraph } from "./importing.js";
import { writeLeftKeys, writeSettings } from "./keys.js";
import { entriesOf, writeList } from "./lists.js";
import { problems } from "./problems.js";
import { tryOut } from "./round-trip.js";

export interface ImportOptions {
  /** Whose settings these are, which decides what a single leading slash means. Defaults to `project`. */
  readonly scope?: Scope;
  /** The file's name in diagnostics. */
  readonly path?: string;
}

export interface ImportResult {
  /** A formatted policy. What has no place in one stands in it as a comment. */
  readonly source: string;
  /** About the settings file. With a `voided-file` among them, the policy holds what could be recovered. */
  readonly diagnostics: Diagnostic[];
}

/** Writes a policy that decides as a settings file does. */
export function importSettings(text: string, host: SystemHost, options: ImportOptions = {}): ImportResult {
  const { scope = "project", path = "settings.json" } = options;
  const ofWholeFile = (problem: Problem) => ({ ...problem, ...startOfFile(path) });
  if (text.length > LIMITS.sourceLength) return { source: "", diagnostics: [ofWholeFile(problems.tooLong())] };
  const file = readSettingsFile(text, { file: path, source: scope });
  const original = new SourceText(path, text);
  const { notes, closing } = attachComments(original, anchorsOf(file.tree));
  const diagnostics: Diagnostic[] = [];
  const report = (problem: Problem, { offset, length }: Node) =>
    diagnostics.push({ ...problem, ...original.locate({ start: offset, end: offset + length }) });
  const root = projectRootOf(resolve(host.cwd(), path)) ?? host.cwd();
  const source = joinParagraphs([
    ...writePolicy({ scope, root, host, file, text, notes, report }),
    commentLines(closing),
  ]);
  const { failure } = tryOut(source, scope);
  const found = stillTrue(file);
  const all = [...found, ...diagnostics, ...(failure ? [ofWholeFile(problems.doesNotCompile(failure))] : [])];
  const secrecy = new Secrecy([original]);
  return {
    source: failure ? source : formatPolicySync(source),
    diagnostics: all.sort((a, b) => a.start - b.start).map((it) => secrecy.censor(it)),
  };
}

/** The reader's findings, less those on a comment passed off as a rule, and on rules that are kept and marked as dead. */
function stillTrue({ rules, diagnostics }: SettingsFile): Diagnostic[] {
  const carried = rules.filter(({ native }) => isComment(native) || splitRule(native));
  const starts = new Set(carried.map(({ location }) => location.start));
  return diagnostics.filter(({ code, start }) => code !== "malformed-rule" || !starts.has(start));
}

function joinParagraphs(paragraphs: readonly Paragraph[]): string {
  const texts = paragraphs.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n")}\n`);
  return texts.join("\n");
}

function writePolicy(importing: Importing): Paragraph[] {
  const { tree } = importing.file;
  const permissions = members(tree).get("permissions");
  const notesOn = (node: Node | undefined) => commentLines((node && importing.notes.get(node)?.above) ?? []);
  return [
    notesOn(permissions?.parent),
    ...writeSettings(importing),
    ...EFFECTS.flatMap((effect) => {
      const list = members(permissions).get(effect);
      return [notesOn(list?.parent), ...writeList(effect, entriesOf(list), importing)];
    }),
    ...writeLeftKeys(importing),
  ];
}

/** What a comment can be about: the keys of the file and of its `permissions`, and the entries of the rule lists. */
function anchorsOf(tree: Node | undefined): Node[] {
  const permissions = members(members(tree).get("permissions"));
  const properties = [...members(tree).values(), ...permissions.values()].flatMap(({ parent }) => parent ?? []);
  return [...properties, ...EFFECTS.flatMap((effect) => entriesOf(permissions.get(effect)))];
}
