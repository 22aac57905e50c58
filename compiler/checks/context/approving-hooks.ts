import { getNodeValue, type Node } from "jsonc-parser";
import type { Source } from "../../../runtime/core/index.js";
import type { Settings } from "../../../runtime/targets/claude/settings.js";
import { APPROVING_EVENTS, type ApprovingHook } from "../../analysis/approvals/approval.js";
import type { Location } from "../../diagnostics/diagnostic.js";
import { isHookRegistration } from "../../targets/claude/hook/registration.js";
import { members } from "../../targets/claude/settings/shape.js";
import type { CheckContext } from "./context.js";

export interface RegisteredHook extends ApprovingHook {
  readonly location: Pick<Location, "file" | "line">;
}

/** The hooks, other than permc's own, that Claude Code would run and let approve a call. */
export function approvingHooks({ keys, settings }: Pick<CheckContext, "keys" | "settings">): RegisteredHook[] {
  return keys
    .filter(
      ({ name, inPermissions, source, document }) =>
        name === "hooks" && !inPermissions && !document.voided && runsHooksOf(source, settings),
    )
    .flatMap(({ json, document }) =>
      APPROVING_EVENTS.flatMap((event) =>
        (members(json).get(event)?.children ?? []).filter(isForeign).map((entry) => ({
          event,
          matches: matcherOf(String(members(entry).get("matcher")?.value ?? "")),
          location: document.text.locate({ start: entry.offset, end: entry.offset + entry.length }),
        })),
      ),
    );
}

export function runsHooksOf(source: Source, settings: Settings): boolean {
  return source === "managed" || !(settings.disableAllHooks || settings.allowManagedHooksOnly);
}

function isForeign(entry: Node): boolean {
  return Boolean(members(entry).get("hooks")?.children?.length) && !isHookRegistration(getNodeValue(entry));
}

/** A matcher is a list of names or a regular expression. One that is neither is taken to match, like `*`. */
export function matcherOf(matcher: string): (tool: string) => boolean {
  if (/^[\w|, -]+$/.test(matcher)) return (tool) => matcher.split(/[|, ]/).includes(tool);
  try {
    const regex = new RegExp(matcher);
    return (tool) => regex.test(tool);
  } catch {
    return () => true;
  }
}
