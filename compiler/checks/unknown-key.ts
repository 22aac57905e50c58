import { suggest } from "../../grammar/suggest.js";
import { SANDBOX_KEYS } from "../targets/claude/settings/keys.js";
import { BLOCK_KEYS, topLevelKeys } from "../targets/claude/settings/schema.js";
import { members } from "../targets/claude/settings/shape.js";
import { at, type Check, type Fault } from "./check.js";
import type { WrittenKey } from "./context/documents.js";
import { code } from "./findings/spelling.js";

const IN_PERMISSIONS = [
  ..."allow ask deny defaultMode additionalDirectories disableBypassPermissionsMode disableAutoMode".split(" "),
  ..."blockReadsExemptPaths denyInsteadOfPrompting webFetchAllowRulesSkipAsk".split(" "),
  ...BLOCK_KEYS,
];

/** The top level has keys for all else that Claude Code does, and more with each release. These bear on permissions. */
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

/** Parts of the sandbox's settings whose keys are not all listed in `SANDBOX_KEYS`. */
const KNOWN_PARTS = /^sandbox\.(?:credentials|ignoreViolations|ripgrep|network\.tlsTerminate)\./;

export const unknownKey: Check = {
  slug: "unknown-key",
  summary: "Claude Code ignores a key that is misspelled or in the wrong place.",
  run({ keys }) {
    const taken = new Set(keys.map((key) => identity(key, key.name)));
    return keys.flatMap((key) => {
      const [here, elsewhere] = key.inPermissions ? [IN_PERMISSIONS, AT_TOP] : [AT_TOP, IN_PERMISSIONS];
      if (!key.document.isOwn || here.includes(key.name)) return [];
      const fault =
        key.json || key.inPermissions
          ? ((key.json ? undefined : deadSet(key)) ?? misplaced(key, elsewhere) ?? misspelled(key, here, taken))
          : deadPath(key);
      return fault ? [at(key.location, fault)] : [];
    });
  },
};

function identity({ inPermissions, location }: WrittenKey, name: string): string {
  return JSON.stringify([name, inPermissions, location.file]);
}

/** A `set` of a key that belongs elsewhere, or of a misspelled one. Any other may be a key of a newer Claude Code. */
function deadSet({ name }: WrittenKey): Fault | undefined {
  const message = `\`set\` writes ${code(name)} into \`permissions\`, where Claude Code ignores it`;
  const meant = topLevelKeys().includes(name) ? name : suggest(name, [...IN_PERMISSIONS, ...AT_TOP]);
  return meant === undefined ? undefined : { severity: "error", message, help: `did you mean ${code(meant)}?` };
}

/** A `set` of a dotted key that is misspelled, or that lacks a part of its path. */
function deadPath({ name }: WrittenKey): Fault | undefined {
  const [first = "", ...rest] = name.split(".");
  if (SANDBOX_KEYS.includes(name) || (first !== "sandbox" && topLevelKeys().includes(first))) return undefined;
  const top = first === "sandbox" ? undefined : suggest(first, topLevelKeys());
  const lastOf = (key: string) => key.slice(key.lastIndexOf(".") + 1);
  const parentOf = (key: string) => key.slice(0, key.lastIndexOf("."));
  const siblings = SANDBOX_KEYS.filter((key) => parentOf(key) === parentOf(name));
  const last = suggest(lastOf(name), siblings.map(lastOf));
  const meant =
    (top && [top, ...rest].join(".")) ??
    (last && `${parentOf(name)}.${last}`) ??
    SANDBOX_KEYS.find(
      (key) => lastOf(key) === lastOf(name) && /^sandbox\.|Domains$/.test(name) && !KNOWN_PARTS.test(name),
    );
  if (meant === undefined && first === "sandbox") return undefined;
  const message = `Claude Code has no setting ${code(name)}`;
  return meant === undefined
    ? { severity: "warning", message, help: "a dotted key is a path from the top of the settings file" }
    : { severity: "error", message, help: `did you mean ${code(meant)}?` };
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
  const message = `Claude Code ignores ${code(name)} ${inPermissions ? "in `permissions`" : "at the top level"}`;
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
