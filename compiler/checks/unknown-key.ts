import { suggest } from "../../grammar/suggest.js";
import { BLOCK_KEYS } from "../native/settings/schema.js";
import { members } from "../native/settings/shape.js";
import { at, type Check, type Fault } from "./check.js";
import { code } from "./findings/spelling.js";
import type { WrittenKey } from "./scene/documents.js";

const IN_PERMISSIONS = [
  ..."allow ask deny defaultMode additionalDirectories disableBypassPermissionsMode disableAutoMode".split(" "),
  ..."blockReadsExemptPaths denyInsteadOfPrompting webFetchAllowRulesSkipAsk".split(" "),
  ...BLOCK_KEYS,
];

/** The top level has keys for all else that the client does, and more with each release. These bear on permissions. */
const AT_TOP =
  "permissions sandbox hooks disableAllHooks disableAutoMode allowManagedHooksOnly allowManagedPermissionRulesOnly".split(
    " ",
  );

/** The names that the SDK and the command line have for these settings. */
const OPTION_NAMES = new Map([
  ["allowedTools", "allow"],
  ["disallowedTools", "deny"],
  ["deniedTools", "deny"],
  ["permissionMode", "defaultMode"],
]);

export const unknownKey: Check = {
  slug: "unknown-key",
  summary: "The client ignores a key that is misspelled or in the wrong place.",
  run({ keys }) {
    const taken = new Set(keys.map((key) => identity(key, key.name)));
    return keys.flatMap((key) => {
      const [here, elsewhere] = key.inPermissions ? [IN_PERMISSIONS, AT_TOP] : [AT_TOP, IN_PERMISSIONS];
      if (!key.document.isOwn || here.includes(key.name)) return [];
      const fault = misplaced(key, elsewhere) ?? misspelled(key, here, taken);
      return fault ? [at(key.location, fault)] : [];
    });
  },
};

function identity({ inPermissions, location }: WrittenKey, name: string): string {
  return JSON.stringify([name, inPermissions, location.file]);
}

function misplaced(key: WrittenKey, elsewhere: readonly string[]): Fault | undefined {
  const option = OPTION_NAMES.get(key.name);
  if (option) return ignored(key, option, `in settings this is ${code(`permissions.${option}`)}`);
  if (!elsewhere.includes(key.name)) return undefined;
  return ignored(key, key.name, `move it ${key.inPermissions ? "out of" : "into"} \`permissions\``);
}

function misspelled(key: WrittenKey, known: readonly string[], taken: ReadonlySet<string>): Fault | undefined {
  const meant = suggest(key.name, known);
  if (meant) {
    const fix = taken.has(identity(key, meant)) ? undefined : renaming(key, meant);
    return { ...ignored(key, meant, `did you mean ${code(meant)}?`), fix };
  }
  const help = `the keys of \`permissions\` include ${IN_PERMISSIONS.slice(0, 5).map(code).join(", ")}`;
  return key.inPermissions ? ignored(key, key.name, help) : undefined;
}

function ignored({ name, inPermissions, json }: WrittenKey, meant: string, help: string): Fault {
  const holdsGuards = isGuardList(meant) ? json?.children?.length !== 0 : [...members(json).keys()].some(isGuardList);
  const message = `the client ignores ${code(name)} ${inPermissions ? "in `permissions`" : "at the top level"}`;
  if (!holdsGuards) return { severity: "warning", message, help };
  return { severity: "error", message: `${message}, so the rules in it stop nothing`, help };
}

function isGuardList(name: string): boolean {
  return name === "deny" || name === "ask";
}

function renaming({ name, json, location: { start, end }, document }: WrittenKey, meant: string): Fault["fix"] {
  const isSafe = isGuardList(meant) && json?.type === "array";
  if (!isSafe || document.voided) return undefined;
  return { title: `rename ${code(name)} to ${code(meant)}`, edits: [{ start, end, text: JSON.stringify(meant) }] };
}
