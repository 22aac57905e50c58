import { listsOf } from "../matcher.js";
import { isInside } from "../paths/access.js";
import { placeOfStart } from "../paths/anchored-start.js";
import type { Case } from "./case.js";
import { entriesOf, realPath } from "./line/glob.js";

const MOST_ENTRIES = 200;

/**
 * What a command also means when it takes a whole directory: `tar c ~/.aws` reads its entries, and `rm -r src` removes
 * the places in it that rules name. To stop every `grep -r` in the project for the sake of one `.env` would cost too much.
 */
export function contents(directory: string, writes: boolean, it: Case): string[] {
  const { workspace } = it.context;
  if (!writes && isInside([directory], it.context)) return [];
  const names = entriesOf(directory, workspace.host);
  if (!names) return [];
  if (!writes) return names.slice(0, MOST_ENTRIES).map((name) => workspace.resolve(`./${name}`, directory));
  return guardedPlaces(it).filter((path) => path.startsWith(`${directory}/`) && realPath(path, workspace.host));
}

function guardedPlaces({ context, rules }: Case): string[] {
  const { workspace } = context;
  return [...listsOf(context.rules).flat(), ...rules.all()].flatMap((rule) => {
    const isGuard = rule.effect !== "allow" && rule.native.startsWith("Edit(");
    return isGuard ? (placeOfStart(rule, workspace)?.path ?? []) : [];
  });
}
