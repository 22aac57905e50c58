/* Where a logged call was made, and under which policy. It reads git's own files, since to start git is slow. */
import { createHash } from "node:crypto";
import type { Workspace } from "../../runtime/core/index.js";
import { readSettings } from "../../runtime/git/config.js";
import { findRepository, readHead } from "../../runtime/git/repository.js";
import type { Table } from "../../runtime/table/format.js";

export interface Provenance {
  /** The remote, as `host/path`, or else the name of the checkout's folder. Absent outside a repository. */
  readonly repository?: string | undefined;
  /** Absent on a detached head. */
  readonly branch?: string | undefined;
  readonly policy_hash: string;
}

export function provenanceOf(table: Table, cwd: string, workspace: Workspace): Provenance {
  const found = findRepository(workspace.resolve(cwd, workspace.cwd), workspace);
  if (!found) return { policy_hash: policyHash(table) };
  const remotes = readSettings(found, workspace).filter(({ key }) => /^remote\..+\.url$/s.test(key));
  const url = (remotes.find(({ key }) => key === "remote.origin.url") ?? remotes[0])?.value;
  const folder = found.commonDir
    .replace(/\/?\.git$/, "")
    .split("/")
    .at(-1);
  return {
    repository: (url && remoteName(url)) || folder,
    branch: readHead(found, workspace) || undefined,
    policy_hash: policyHash(table),
  };
}

/**
 * One name for the HTTPS and SSH forms of a remote. It is built from the host and the path alone, so a user, a password
 * or a query never gets into it. Undefined for a local path, and for a URL that cannot be told apart safely.
 */
export function remoteName(url: string): string | undefined {
  const isUrl = url.includes("://");
  const address = url.replace(/^[a-z][\w+.-]*:\/\//i, "");
  // A password may hold any character, so all goes up to the last `@`. If that is in a query, nothing fits below.
  const rest = address.slice(address.lastIndexOf("@") + 1);
  const form = isUrl ? /^([\w.-]+)(?::\d+)?\/([\w.~%/-]+)(?:[?#].*)?$/ : /^([\w.-]{2,}):\/?([\w.~%/-]+)$/;
  const [, host, path] = (!/\/.*[?#].*@/.test(address) && form.exec(rest)) || [];
  return host && path && `${host.toLowerCase()}/${path.replace(/(?:\.git)?\/?$/, "")}`;
}

/** What only says where a rule was written, or why. */
const INCIDENTAL = new Set(["file", "line", "reason"]);

/** The same for two builds that hold the same rules and settings, on any machine. */
export function policyHash({ rules, settings, hook }: Table): string {
  const text = JSON.stringify([rules, settings, hook], (key, value: unknown) =>
    INCIDENTAL.has(key) ? undefined : value,
  );
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
