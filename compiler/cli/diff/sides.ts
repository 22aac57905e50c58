import { existsSync } from "node:fs";
import { devNull } from "node:os";
import type { Scope } from "../../../runtime/core/index.js";
import { nodeHost } from "../../../runtime/node.js";
import { readText } from "../../host.js";
import type { Revision, SideFile } from "../../project/diff/side-file.js";
import { defaultScope, scopeOfFile } from "../../project-root.js";
import { SourceText } from "../../source-text.js";
import { scopeOfSettings } from "../check/targets.js";
import { openRevision } from "./revision.js";

export function openSide(name: string): SideFile {
  const [, revision, inRevision] = /^([^:]*):(.+)$/s.exec(name) ?? [];
  const isFile = existsSync(name) || /^[a-z]:\\/i.test(name);
  const { path, host, git }: Revision =
    isFile || revision === undefined || inRevision === undefined
      ? { path: name, host: nodeHost }
      : openRevision(revision, inRevision);
  const text = name === devNull ? "" : readText(path, host);
  const isPolicy = /\.perm$/i.test(path) || !(/\.json$/i.test(path) || /^\s*(?:\{|\/[/*])/.test(text));
  return { name, path, host, git, source: new SourceText(name, text), isPolicy };
}

/** A policy that is compared with a settings file is taken to be for that file, unless its name says otherwise. */
export function scopeOf(side: SideFile, other: SideFile): Scope {
  if (side.isPolicy && (other.isPolicy || defaultScope(side.path) === "local")) return scopeOfFile(side.path, nodeHost);
  return scopeOfSettings(side.isPolicy ? other.path : side.path);
}
