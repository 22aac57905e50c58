/* The files that an administrator deploys as managed settings, for each platform. None holds a path of this machine. */
import { join, posix, win32 } from "node:path";
import type { Compiled } from "../../compile.js";
import { policyHash } from "../../log/provenance.js";
import { renderHook } from "../../table/hook-file.js";
import { hookFileName, hookRegistration } from "../../targets/claude/hook/registration.js";
import { managedDirectoryOf } from "../../targets/claude/settings/sources.js";
import { toSettings } from "../../targets/claude/to-settings.js";
import { exactJson } from "../../text.js";

/** Each folder of a bundle, by Node's name for its platform. */
const FOLDERS = { linux: "linux", darwin: "macos", win32: "windows" };

const SETTINGS = "managed-settings.json";
const HOOK = hookFileName("managed");

export const README = "README.txt";
/** The README's first line, which marks a folder as a bundle. */
export const BUNDLE_MARK = "Managed settings for Claude Code, written by `permc build --bundle`.";

/** By path from the bundle's top. A file with no text is one that an earlier bundle may have and this one does not. */
export function bundleFiles(compiled: Compiled): Map<string, string | undefined> {
  const { table, host } = compiled;
  const hook = table.hook && renderHook(table, host.readFile(join(host.packageDirectory(), "dist", "hook.cjs")));
  const files = new Map<string, string | undefined>([[README, describeBundle(compiled)]]);
  for (const [platform, folder] of Object.entries(FOLDERS)) {
    const deployed = (platform === "win32" ? win32 : posix).join(managedDirectoryOf(platform), HOOK);
    const hooks = hook && { PreToolUse: [hookRegistration("managed", deployed)] };
    files.set(`${folder}/${HOOK}`, hook);
    files.set(`${folder}/${SETTINGS}`, `${exactJson({ ...toSettings(table, host), hooks }, 2)}\n`);
  }
  return files;
}

/** Where each folder's files go. */
export function destinations(): string[] {
  return Object.entries(FOLDERS).map(
    ([platform, folder]) => `${`${folder}/`.padEnd(9)} ${managedDirectoryOf(platform)}`,
  );
}

function describeBundle({ table }: Compiled): string {
  const aboutHook = `Copy ${HOOK} first. Each machine needs Node 18 or later on the PATH, since every
call is blocked while the hook cannot run.\n\n`;
  return `${BUNDLE_MARK}
Policy hash: ${policyHash(table)}

Copy the files of one folder to each machine. Everyone must be able to read them, and only
an administrator to change them.

${destinations()
  .map((line) => `  ${line}`)
  .join("\n")}

${table.hook ? aboutHook : ""}Claude Code ignores these files if it gets managed settings from its server, or from a macOS
profile or the Windows registry.
`;
}
