/*
 * The other policies that build into a settings file. Those in its folder, or in this policy's, are found by their
 * names. A policy in any other place adds itself to a list beside the settings file, one line each: its key for that
 * file, a space, and its path.
 */
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { SCOPES } from "../../../runtime/core/index.js";
import { groupBy } from "../../collections.js";
import type { Compiled } from "../../compile.js";
import { toPosix } from "../../policy/locate.js";
import { projectRootOf } from "../../project-root.js";
import { sidesOf } from "./conflicts.js";
import type { Claim } from "./ownership.js";
import { readPreviousTable } from "./previous.js";
import { findTarget, tablePath, type Destination } from "./target.js";
import { type FileChange, followLinks, type Snapshot, takeSnapshot } from "./write-files.js";

export interface Neighbours {
  /** What they wrote to the settings file. */
  readonly claims: readonly Claim[];
  /** Whether one of them wrote the hook's file. */
  readonly hasHook: boolean;
  /** Adds this policy to the list, if it has to be there and is not. */
  readonly changes: readonly FileChange[];
  readonly basis: readonly Snapshot[];
}

export function readNeighbours({ files, policy: { scope }, root }: Compiled, target: Destination): Neighbours {
  const own = files.at(-1)?.path ?? "";
  const settings = followLinks(target.settings);
  const folder = dirname(settings);
  const list = takeSnapshot(join(folder, `.${basename(settings)}.permc`));
  const lines = list.text.split(/\r?\n/).filter((line) => /^[a-z][\w-]* ./.test(line));
  const listed = lines.map((line) => {
    const space = line.indexOf(" ");
    return { key: line.slice(0, space), path: resolve(folder, line.slice(space + 1)) };
  });
  const isOnlyUsed = (path: string) => files.some((file) => file.path === path) && !existsSync(tablePath(path));
  const found = [...new Set([folder, dirname(own)])]
    .flatMap(policiesIn)
    .filter((path) => !isOnlyUsed(path))
    .flatMap((path) => {
      const keys = SCOPES.map((it) => findTarget(path, it, projectRootOf(path) ?? root, target.settings).key);
      return keys.map((key) => ({ key, path }));
    });
  const others = [...listed, ...found].filter(({ path }) => existsSync(path) && placeOf(path) !== placeOf(own));
  const builds = [...groupBy(others, ({ path }) => placeOf(path))].map(([policy, entries]) => {
    const previous = readPreviousTable(tablePath(policy), true);
    const keys = entries.map(({ key }) => key);
    const claims = previous.claims.filter((claim) => keys.includes(claim.target));
    // A project has one hook file for each scope, whichever settings file registers it.
    const sharesHookFile =
      previous.scope === scope &&
      (scope === "project" || scope === "local") &&
      realPath(projectRootOf(policy) ?? root) === realPath(root);
    return {
      file: previous.file,
      claims,
      hasHook: (sharesHookFile ? previous.claims : claims).some(({ hook }) => hook),
    };
  });
  const line = `${target.key} ${toPosix(relative(folder, own))}`;
  const isKnown = lines.includes(line) || (own.endsWith(".perm") && realPath(dirname(own)) === realPath(folder));
  return {
    claims: builds.flatMap(({ claims }) => claims),
    hasHook: builds.some(({ hasHook }) => hasHook),
    changes:
      isKnown && sidesOf(list.text).length === 1
        ? []
        : [{ path: list.path, text: listText(isKnown ? lines : [...lines, line]) }],
    basis: [list, ...builds.map(({ file }) => file)],
  };
}

function listText(lines: readonly string[]): string {
  return [
    "# The policies that `permc build` writes to the settings file beside this one.",
    ...[...new Set(lines)].sort(),
    "",
  ].join("\n");
}

function policiesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".perm")).map((name) => join(folder, name));
}

/** One name for a policy, through whichever links its folder is reached. */
function placeOf(policy: string): string {
  return join(realPath(dirname(policy)), basename(policy));
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}
