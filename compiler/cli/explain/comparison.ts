import type { Call, Decision } from "../../../runtime/call.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import { displayPath } from "../policy-file.js";
import { openSettings, type Session } from "../session.js";

/** How the settings that the client would load decide a call, where that is not as the policy does. */
export interface Difference extends Decision {
  readonly cause: string;
}

export function compareWithSettings(call: Call, byPolicy: Decision, session: Session): Difference | undefined {
  if (!session.compiled) return undefined;
  const settings = openSettings(session.options);
  const bySettings = settings.engine.decide(call, session.options);
  if (bySettings.decision === byPolicy.decision) return undefined;
  return { ...bySettings, cause: findCause(bySettings, session, settings) };
}

function findCause({ rule }: Decision, { table, compiled, options }: Session, settings: Session): string {
  const { scope } = table;
  const voided = settings.diagnostics.find((diagnostic) => hasErrors([diagnostic]));
  if (rule && rule.source !== scope) return `the ${rule.source} settings have \`${rule.native}\` (${placeOf(rule)})`;
  if ((scope === "project" || scope === "local") && compiled && compiled.root !== options.cwd) {
    return `started outside the project root, such as in this subdirectory, it loads no project settings; start it in \`${displayPath(compiled.root)}\``;
  }
  if (voided) return `it ignores \`${voided.file}\`: ${voided.message}`;
  const key = ({ effect, native }: { effect: string; native: string }) => `${effect} ${native}`;
  const loaded = new Set(settings.table.rules.map(key));
  if (!table.rules.every((it) => loaded.has(key(it)))) return "the settings are stale; run `permc build`";
  if (rule && !table.rules.some((it) => key(it) === key(rule))) {
    return `\`${rule.native}\` (${placeOf(rule)}) is not in the policy; if the settings are stale, run \`permc build\``;
  }
  return "the settings are stale, or another source sets the mode or the directories; run `permc build`";
}

export function placeOf({ file, line, source }: NonNullable<Decision["rule"]>): string {
  return file === undefined ? source : line === undefined ? file : `${file}:${line}`;
}
