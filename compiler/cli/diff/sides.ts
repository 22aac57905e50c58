import { existsSync } from "node:fs";
import { devNull } from "node:os";
import type { Scope } from "../../../runtime/table/format.js";
import { nodeCompilerHost } from "../../host.js";
import { defaultScope, scopeOfFile } from "../../project.js";
import { SourceText } from "../../source-text.js";
import { scopeOfSettings } from "../check/targets.js";
import { openRevision, type Revision } from "./revision.js";

/** One argument of `diff`, read but not yet understood. */
export interface SideFile extends Revision {
  /** As it was typed. */
  readonly name: string;
  readonly source: SourceText;
  readonly isPolicy: boolean;
}

export function openSide(name: string): SideFile {
  const [, revision, inRevision] = /^([^:]*):(.+)$/s.exec(name) ?? [];
  const isFile = existsSync(name) || /^[a-z]:\\/i.test(name);
  const { path, host } =
    isFile || revision === undefined || inRevision === undefined
      ? { path: name, host: nodeCompilerHost }
      : openRevision(revision, inRevision);
  const text = name === devNull ? "" : host.readFile(path);
  const isPolicy = /\.perm$/i.test(path) || !(/\.json$/i.test(path) || /^\s*(?:\{|\/[/*])/.test(text));
  return { name, path, host, source: new SourceText(name, text), isPolicy };
}

/** A policy that is compared with a settings file is taken to be for that file, unless its name says otherwise. */
export function scopeOf(side: SideFile, other: SideFile): Scope {
  if (side.isPolicy && (other.isPolicy || defaultScope(side.path) === "local")) return scopeOfFile(side.path);
  return scopeOfSettings(side.isPolicy ? other.path : side.path);
}
