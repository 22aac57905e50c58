import type { Node } from "jsonc-parser";
import type { Scope } from "../../../runtime/core/index.js";
import type { SystemHost } from "../../../runtime/host.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import type { SettingsFile } from "../../targets/claude/settings/file.js";
import type { Notes } from "./comments.js";

/** Lines of a policy that stand together. */
export type Paragraph = readonly string[];

/** What writing any part of one settings file needs. */
export interface Importing {
  readonly scope: Scope;
  /** The project root, absolute. */
  readonly root: string;
  readonly host: SystemHost;
  readonly file: SettingsFile;
  readonly text: string;
  readonly notes: ReadonlyMap<Node, Notes>;
  readonly report: (problem: Problem, at: Node) => void;
}

/** A node as it was written, on one line. */
export function writtenText({ offset, length }: Node, { text }: Importing): string {
  const lines = text.slice(offset, offset + length).split(/[\r\n]/);
  return lines.flatMap((line) => line.trim() || []).join(" ");
}
