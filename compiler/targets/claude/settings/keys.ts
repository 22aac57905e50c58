/* The keys outside `permissions`, which a policy names by their dotted path from the top of the settings file. */
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../../runtime/call.js";
import { BLOCK_KEYS } from "./schema.js";

/** Rules and hooks are lists of their own, which are merged and compared entry by entry. */
const NOT_KEYS = new Set(["permissions", "hooks", "allowManagedPermissionRulesOnly"]);

/** Every value of a settings file that is not an object, by its dotted key. */
export function dottedKeysOf(settings: unknown): Map<string, unknown> {
  const leaves = (key: string, value: unknown): [string, unknown][] =>
    isRecord(value) ? Object.entries(value).flatMap(([name, it]) => leaves(`${key}.${name}`, it)) : [[key, value]];
  const top = isRecord(settings) ? Object.entries(settings) : [];
  return new Map(top.flatMap(([key, value]) => (NOT_KEYS.has(key) || key.includes(".") ? [] : leaves(key, value))));
}

export function isSandboxKey(key: string): boolean {
  return key.startsWith("sandbox.");
}

const inSandbox = (names: string) => names.split(/\s+/).map((name) => `sandbox.${name}`);

/** Switches that hold calls back when on, and lists that hold back more as they grow. */
const RESTRICTING = new Set<string>([
  ...BLOCK_KEYS,
  ..."denyInsteadOfPrompting disableBypassPermissionsMode disableAutoMode".split(" "),
  ..."allowManagedPermissionRulesOnly allowManagedHooksOnly allowManagedMcpServersOnly".split(" "),
  ...inSandbox(`enabled failIfUnavailable network.deniedDomains network.strictAllowlist network.allowManagedDomainsOnly
    filesystem.denyRead filesystem.denyWrite filesystem.deny filesystem.allowManagedReadPathsOnly`),
]);

/** Switches that let more through when on, and lists that do so as they grow. */
const PERMITTING = new Set<string>([
  ..."disableAllHooks webFetchAllowRulesSkipAsk blockReadsExemptPaths".split(" "),
  ...inSandbox(`autoAllowBashIfSandboxed allowUnsandboxedCommands excludedCommands allowAppleEvents
    allowNewRepositories enableWeakerNestedSandbox enableWeakerNetworkIsolation filesystem.disabled
    filesystem.allowRead filesystem.allowWrite filesystem.allow network.allowedDomains network.allow
    network.allowUnixSockets network.allowAllUnixSockets network.allowLocalBinding network.allowLocalPorts
    network.allowMachLookup network.trustGitOverSsh`),
]);

const ON_BY_DEFAULT = new Set(["sandbox.allowUnsandboxedCommands"]);

/** The keys of the sandbox that bear on what a command can do. */
export const SANDBOX_KEYS = [...RESTRICTING, ...PERMITTING].filter(isSandboxKey);

/**
 * Whether changing a setting lets something through that it did not before. Undefined if the key is not known to work
 * in one direction. A key of `permissions` goes by its bare name.
 */
export function widens(key: string, before: unknown, after: unknown): boolean | undefined {
  const itemsOf = (value: unknown = ON_BY_DEFAULT.has(key)) => (value === false ? [] : [value].flat());
  const adds = (from: unknown, to: unknown) =>
    itemsOf(to).some((item) => !itemsOf(from).some((it) => isDeepStrictEqual(it, item)));
  if (RESTRICTING.has(key)) return adds(after, before);
  return PERMITTING.has(key) ? adds(before, after) : undefined;
}
