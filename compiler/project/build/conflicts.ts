/* Files that a git merge has left with conflict markers. */
import { isDeepStrictEqual } from "node:util";
import { isNegation } from "../../targets/claude/lower/order.js";
import type { SettingsDocument } from "./settings-document.js";

const CONFLICT =
  /^<{7,}(?: .*)?\r?\n([^]*?)(?:^\|{7,}(?: .*)?\r?\n[^]*?)?^={7,}\r?\n([^]*?)^>{7,}(?: .*)?(?:\r?\n|$)/gm;

/** The text with our side of every conflict, and then with theirs. A text with no conflict is its only side. */
export function sidesOf(text: string): [string, ...string[]] {
  const ours = text.replaceAll(CONFLICT, "$1");
  return ours === text ? [text] : [ours, text.replaceAll(CONFLICT, "$2")];
}

/** Whether two sides of a settings file say the same. */
export function agree(ours: SettingsDocument, theirs: SettingsDocument): boolean {
  return isDeepStrictEqual(contentOf(ours), contentOf(theirs));
}

/** The settings as data, with the order of a list left out where it does not matter. */
function contentOf(document: SettingsDocument): unknown {
  const isUnordered = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((item) => typeof item === "string" && !isNegation(item));
  const permissions = Object.entries(document.get(["permissions"]) ?? {});
  return {
    ...(document.get([]) as object),
    permissions: new Map(permissions.map(([key, value]) => [key, isUnordered(value) ? new Set(value) : value])),
  };
}
