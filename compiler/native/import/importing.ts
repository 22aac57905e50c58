import type { Node } from "jsonc-parser";
import type { Effect } from "../../../runtime/call.js";
import type { Scope } from "../../../runtime/table/format.js";
import type { Problem } from "../../diagnostics/diagnostic.js";
import type { SettingsFile } from "../settings/file.js";
import type { Notes } from "./comments.js";

/** Lines of a policy that stand together. */
export type Paragraph = readonly string[];

/** What writing any part of one settings file needs. */
export interface Importing {
  readonly scope: Scope;
  readonly file: SettingsFile;
  readonly text: string;
  readonly notes: ReadonlyMap<Node, Notes>;
  readonly report: (problem: Problem, at: Node) => void;
}

/** Which list of which settings a rule is in. */
export interface Place {
  readonly effect: Effect;
  readonly scope: Scope;
}

/** A node as it was written, on one line. */
export function writtenText({ offset, length }: Node, { text }: Importing): string {
  const lines = text.slice(offset, offset + length).split(/[\r\n]/);
  return lines.flatMap((line) => line.trim() || []).join(" ");
}
