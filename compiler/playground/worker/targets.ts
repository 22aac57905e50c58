// The coding agents that the page offers, and the files that `permc build` would write for each in an empty project.
import { join, relative } from "node:path";
import type { TargetName } from "../../../runtime/targets/names.js";
import type { Compiled } from "../../compile.js";
import { openDocument } from "../../project/build/documents.js";
import { hookPath, settingsPath } from "../../targets/claude/places.js";
import { toSettings } from "../../targets/claude/to-settings.js";
import { TARGETS } from "../../targets/registry.js";
import type { Exporter, MergedFile } from "../../targets/target.js";
import { exactJson, plural } from "../../text.js";

export interface TargetChoice {
  readonly name: TargetName;
  readonly title: string;
}

export const TARGET_CHOICES: readonly TargetChoice[] = TARGETS.map(({ name, title }) => ({ name, title }));

export interface Exported {
  /** How the policy holds in this target, a sentence each. */
  readonly notes: readonly string[];
  readonly files: readonly { readonly path: string; readonly text: string }[];
}

/** The target must be among the policy's own, since naming one can turn the hook on. */
export function exportFor(name: TargetName, compiled: Compiled): Exported {
  const { exporter } = TARGETS.find((target) => target.name === name) ?? {};
  const { notes, files } = exporter ? exportWith(exporter, compiled) : exportSettings(compiled);
  return { notes, files: files.map(({ path, text }) => ({ path: shorten(path, compiled), text })) };
}

function exportSettings(compiled: Compiled): Exported {
  const { table, host, root, policy, lowering } = compiled;
  const settings = { path: settingsPath(policy.scope, root, host), text: exactJson(toSettings(table, host), 2) };
  const held = policy.hook
    ? `${holders(table.rules.length, lowering.hookOnly.length)} ${hookNote(compiled)}`
    : "Claude Code's own settings hold every rule, so no hook is needed.";
  return { notes: [held], files: [settings] };
}

function exportWith(exporter: Exporter, compiled: Compiled): Exported {
  const { table, host, root } = compiled;
  const { scope } = compiled.policy;
  if (scope !== "project" && scope !== "user") {
    return { notes: [`permc writes no ${scope} settings for this target.`], files: [] };
  }
  const rules = table.hook?.rules ?? [];
  const context = { scope, root, host, table, rules, hookFile: hookFileOf(compiled), read: () => undefined };
  const { files, native, nativeLimit, prompts, refuses, step } = exporter.export(context);
  const notes = [
    `${holders(native.length, rules.length - native.length)} ${hookNote(compiled)}`,
    nativeLimit && native.length > 0 && `Without the hook, its own rules hold ${nativeLimit}.`,
    prompts.length > 0 && `It asks even where the policy allows, for ${prompts.join("; ")}.`,
    refuses.length > 0 && `It denies where the policy only asks, for ${refuses.join("; ")}.`,
    step && `After a build, ${step}`,
  ];
  const folder = exporter.folder(scope, root, host);
  const written = files.map((it) => ({ path: join(folder, it.file), text: "text" in it ? it.text : textOf(it) }));
  return { notes: notes.flatMap((note) => note || []), files: written.filter(({ text }) => text !== "") };
}

function textOf({ file, entries }: MergedFile): string {
  const document = openDocument(file, "");
  for (const entry of entries) {
    if ("item" in entry) document.set([...entry.path, -1], entry.item);
    else document.set([...entry.path], entry.value);
  }
  return entries.length > 0 ? document.text : "";
}

function holders(native: number, hookOnly: number): string {
  return `Its own files hold ${plural(native, "rule")}, and the hook alone holds ${hookOnly}.`;
}

function hookNote(compiled: Compiled): string {
  return `A build also writes the hook, \`${shorten(hookFileOf(compiled), compiled)}\`.`;
}

function hookFileOf({ policy: { scope }, root, host }: Compiled): string {
  return hookPath(scope, root, settingsPath(scope, root, host));
}

function shorten(path: string, { root, host }: Compiled): string {
  return path.startsWith(`${root}/`) ? relative(root, path) : path.replace(`${host.home()}/`, "~/");
}
